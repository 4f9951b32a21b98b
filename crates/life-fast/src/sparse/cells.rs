//! The cells of one tile, and where each row of them is.

use std::ops::BitOr;

use life_core::Rect;

/// The columns of a whole tile.
pub(crate) const WIDTH: usize = 48;

/// The rows of a whole tile.
pub(crate) const HEIGHT: usize = 32;

/// The depth of the halo on each side of a tile, and so the most generations in a visit.
pub(super) const HALO: usize = 8;

/// One generation of a tile, a word to a row. The cells begin at bit [`HALO`], and every other
/// bit is zero.
#[derive(Clone, Copy, PartialEq)]
#[repr(C, align(64))]
pub(super) struct Phase(pub [u64; HEIGHT]);

/// A tile's last even generation and its last odd one.
pub(super) type Phases = [Phase; 2];

impl Phase {
    pub const DEAD: Self = Self([0; HEIGHT]);

    /// The cells of row `y`, from bit 0, on a back end with this many lanes.
    #[inline]
    pub fn row(&self, y: usize, lanes: usize) -> u64 {
        self.0[word_of(y, HEIGHT, lanes)] >> HALO
    }

    /// Every [`row`](Self::row).
    #[inline]
    pub fn rows(&self, lanes: usize) -> [u64; HEIGHT] {
        let mut rows = [0; HEIGHT];
        for (row, &word) in rows.iter_mut().zip(&WORD_OF_ROW[lanes.ilog2() as usize]) {
            *row = self.0[usize::from(word) % HEIGHT] >> HALO;
        }
        rows
    }

    /// The inverse of [`rows`](Self::rows).
    #[inline]
    pub fn from_rows(rows: &[u64; HEIGHT], lanes: usize) -> Self {
        let mut phase = Self::DEAD;
        for (&word, row) in WORD_OF_ROW[lanes.ilog2() as usize].iter().zip(rows) {
            phase.0[usize::from(word) % HEIGHT] = row << HALO;
        }
        phase
    }

    /// The smallest rectangle that holds the live cells of a tile that lies at `area`.
    pub fn live_bounds(&self, area: Rect, lanes: usize) -> Rect {
        let columns = self.0.iter().fold(0, |any, word| any | word) >> HALO;
        let mut rows = (0..HEIGHT).filter(|&y| self.row(y, lanes) != 0);
        let Some(top) = rows.next() else { return Rect::EMPTY };
        let (left, bottom) = (columns.trailing_zeros(), rows.next_back().unwrap_or(top));
        let (width, height) = (columns.ilog2() - left + 1, bottom - top + 1);
        Rect::new(area.x + i64::from(left), area.y + top as i64, width.into(), height as u64)
    }
}

/// The word that holds row `y`, when `rows` rows are interleaved in vectors with this many lanes.
#[inline(always)]
pub(super) const fn word_of(y: usize, rows: usize, lanes: usize) -> usize {
    // Both are powers of two. A division would cost more than all the other work on a row.
    let vectors = rows >> lanes.trailing_zeros();
    (y & (vectors - 1)) * lanes + (y >> vectors.trailing_zeros())
}

/// [`word_of`] each row of a tile, with 1, 2, 4 and 8 lanes.
static WORD_OF_ROW: [[u8; HEIGHT]; 4] = {
    let (mut table, mut index) = ([[0; HEIGHT]; 4], 0);
    while index < 4 * HEIGHT {
        table[index / HEIGHT][index % HEIGHT] =
            word_of(index % HEIGHT, HEIGHT, 1 << (index / HEIGHT)) as u8;
        index += 1;
    }
    table
};

/// The bits of a word that are cells of a tile this wide.
#[inline(always)]
pub(super) const fn columns(width: usize) -> u64 {
    ((1 << width) - 1) << HALO
}

/// A tile or one of its neighbours, as an index into 3×3 tiles in reading order.
pub(super) type Direction = usize;

pub(super) const CENTRE: Direction = 4;

/// The offset of a direction, in tiles across and down.
pub(super) fn step_of(direction: Direction) -> (i64, i64) {
    (direction as i64 % 3 - 1, direction as i64 / 3 - 1)
}

pub(super) fn opposite(direction: Direction) -> Direction {
    8 - direction
}

/// The tiles that hold or touch some cells of a tile, a bit for each [`Direction`].
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Touched(u16);

impl Touched {
    /// Takes the cells in the tile's top row, those in any row, and those in its bottom row.
    #[inline(always)]
    pub fn by([top, any, bottom]: [u64; 3], width: usize) -> Self {
        let across = |row: u64| {
            let (west, east) = (row >> HALO & 1, row >> (HALO + width - 1) & 1);
            (west | u64::from(row & columns(width) != 0) << 1 | east << 2) as u16
        };
        Self(across(top) | across(any) << 3 | across(bottom) << 6)
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The directions of the touched tiles, other than the centre.
    pub fn neighbors(self) -> impl Iterator<Item = Direction> {
        let mut bits = self.0 & !(1 << CENTRE);
        std::iter::from_fn(move || {
            let direction = (bits != 0).then(|| bits.trailing_zeros() as Direction);
            bits &= bits.wrapping_sub(1);
            direction
        })
    }
}

impl BitOr for Touched {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}
