//! The cells of one tile, laid out for vectors.
//!
//! A tile is stored as the middle of a square of 32×32 bits, whose border is dead. Each row is half
//! a word. The rows are interleaved, so that a row's neighbours are in the same place in the
//! vectors on either side. With four lanes:
//!
//! ```text
//!            half lane  0   1   2   3   4   5   6   7
//!   vector 0            0   4   8  12  16  20  24  28
//!   vector 1            1   5   9  13  17  21  25  29
//!   vector 2            2   6  10  14  18  22  26  30
//!   vector 3            3   7  11  15  19  23  27  31
//! ```

use std::ops::Range;

/// The side of the square.
pub(super) const SQUARE: usize = 32;
/// The width of its border, which is also the most generations that one visit can step.
pub(super) const HALO: usize = 2;
/// The side of a tile.
pub(super) const SIDE: usize = SQUARE - 2 * HALO;
/// The rows, and the columns, of the square that are the tile's own.
pub(super) const OWN: Range<usize> = HALO..HALO + SIDE;
/// The bits of a row that are the tile's own.
pub(super) const OWN_BITS: u32 = ((1 << SIDE) - 1) << HALO;

pub(super) const WORDS: usize = SQUARE / 2;

#[derive(Clone, Copy, PartialEq, Eq)]
#[repr(align(64))]
pub(super) struct Rows(pub [u64; WORDS]);

impl Rows {
    pub const DEAD: Self = Self([0; WORDS]);

    /// A tile in which each of its own rows has these bits.
    pub const fn filled(bits: u32, lanes: usize) -> Self {
        let (mut rows, mut y) = (Self::DEAD, OWN.start);
        while y < OWN.end {
            rows.flip(y, lanes, bits);
            y += 1;
        }
        rows
    }

    /// Row `y` of the square, as laid out for vectors of this many `lanes`.
    #[inline(always)]
    pub fn get(&self, y: usize, lanes: usize) -> u32 {
        let (word, shift) = place_of(y, lanes);
        (self.0[word] >> shift) as u32
    }

    /// The columns that have a live cell.
    #[inline(always)]
    pub fn columns(&self) -> u32 {
        let any = self.0.iter().fold(0, |any, word| any | word);
        (any | any >> SQUARE) as u32
    }

    /// Inverts the `bits` of row `y`.
    #[inline(always)]
    pub const fn flip(&mut self, y: usize, lanes: usize, bits: u32) {
        let (word, shift) = place_of(y, lanes);
        self.0[word] ^= (bits as u64) << shift;
    }
}

/// The word that holds row `y`, and the bit at which the row begins. `lanes` is a power of two.
#[inline(always)]
pub(super) const fn place_of(y: usize, lanes: usize) -> (usize, usize) {
    let vector_bits = WORDS.trailing_zeros() - lanes.trailing_zeros();
    let (vector, half_lane) = (y & ((1 << vector_bits) - 1), y >> vector_bits);
    (vector * lanes + half_lane / 2, half_lane % 2 * SQUARE)
}

/// The columns in which a tile has changed: in its top rows, anywhere, and in its bottom rows.
#[derive(Clone, Copy)]
pub(super) struct Changes(pub [u32; 3]);

impl Changes {
    /// A change of each live cell of `rows`, which are in these `columns`.
    #[inline(always)]
    pub fn of(rows: &Rows, columns: u32, lanes: usize) -> Self {
        let two_from = |y: usize| rows.get(y, lanes) | rows.get(y + 1, lanes);
        Self([two_from(OWN.start), columns, two_from(OWN.end - HALO)])
    }

    /// A change of the `bits` of row `y`.
    #[inline(always)]
    pub fn in_row(y: usize, bits: u32) -> Self {
        let only_if = |is_near: bool| if is_near { bits } else { 0 };
        Self([only_if(y < OWN.start + HALO), bits, only_if(y >= OWN.end - HALO)])
    }

    /// Whether the changes show in the square of one of the 3×3 tiles around, counted in reading order.
    #[inline(always)]
    pub fn show_in(self, direction: usize) -> bool {
        const EDGE: u32 = (1 << HALO) - 1;
        const COLUMNS: [u32; 3] = [EDGE << HALO, u32::MAX, EDGE << SIDE];
        self.0[direction / 3] & COLUMNS[direction % 3] != 0
    }
}
