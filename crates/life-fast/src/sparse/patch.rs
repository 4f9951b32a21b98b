//! A tile and its halo in registers, and one generation of them.
//!
//! A *patch* is 64 cells wide, so that a row is one word. Its rows are interleaved in two groups of
//! vectors, one for the tile's own rows and one for the halo's. With eight lanes:
//!
//! ```text
//!             lane  0   1   2   3   4   5   6   7
//!   own[0]          0   4   8  12  16  20  24  28
//!   own[1]          1   5   9  13  17  21  25  29
//!   own[2]          2   6  10  14  18  22  26  30
//!   own[3]          3   7  11  15  19  23  27  31
//!   halo[0]        32  34  36  38  -8  -6  -4  -2
//!   halo[1]        33  35  37  39  -7  -5  -3  -1
//! ```
//!
//! So a row's neighbours are in the same lane of the vectors on either side, and only the first and
//! last vector of a group need their lanes moved. The rows form a ring. Where it closes, and at the
//! ends of each word, cells get wrong neighbours, which invalidates one more layer of the halo each
//! generation.

use super::cells::{CENTRE, HALO, HEIGHT, Phase, WIDTH, columns, word_of};
use super::tiling::Shape;
use crate::circuit::Stepper;
use crate::vector::Vector;

/// The rows of a patch that are not the tile's own.
pub(super) const HALO_ROWS: usize = 2 * HALO;

pub(super) const PATCH_CELLS: u64 = 64 * (HEIGHT + HALO_ROWS) as u64;

/// `OWN` and `OUTER` count vectors: [`HEIGHT`] and [`HALO_ROWS`], divided by the number of lanes.
#[derive(Clone, Copy)]
pub(super) struct Patch<V, const OWN: usize, const OUTER: usize> {
    pub own: [V; OWN],
    pub halo: [V; OUTER],
}

/// The same generation of 3×3 tiles, in reading order.
pub(super) type Around<'a> = [&'a Phase; 9];

impl<V: Vector, const OWN: usize, const OUTER: usize> Patch<V, OWN, OUTER> {
    /// The patch of a tile of [`Shape::WHOLE`].
    #[inline(always)]
    pub fn gather(cpu: V::Cpu, tiles: &Around) -> Self {
        let mut patch = Self::dead(cpu);
        for index in 0..OWN {
            patch.own[index] = side_by_side(vectors_across(cpu, tiles, CENTRE, index));
        }
        if V::LANES == 1 {
            for row in 0..HALO {
                let (below, above) = (row, HEIGHT - HALO + row);
                patch.halo[row] = side_by_side(vectors_across(cpu, tiles, CENTRE + 3, below));
                patch.halo[HALO + row] =
                    side_by_side(vectors_across(cpu, tiles, CENTRE - 3, above));
            }
            return patch;
        }
        // The top rows of the tiles below and the bottom rows of those above are in different
        // lanes, so both can be joined to their side neighbours at once, and then reordered.
        let mut edges = patch.own;
        for (index, edge) in edges.iter_mut().enumerate() {
            let mut row: [V; 3] = vectors_across(cpu, tiles, CENTRE + 3, index);
            let above: [V; 3] = vectors_across(cpu, tiles, CENTRE - 3, index);
            for (below, above) in row.iter_mut().zip(above) {
                *below = below.join_halves(above);
            }
            *edge = side_by_side(row);
        }
        for index in 0..OUTER {
            patch.halo[index] = edges[index].zip_ends(edges[OUTER + index]);
        }
        patch
    }

    /// The patch of a tile of any shape. The halo begins right after the tile's last cell.
    #[inline(always)]
    pub fn gather_by_rows(cpu: V::Cpu, tiles: &Around, Shape { across, down }: Shape) -> Self {
        let row = |middle: usize, y: usize| {
            let word = |direction: usize| tiles[direction].0[word_of(y, HEIGHT, V::LANES)];
            word(middle - 1) >> across.before | word(middle) | word(middle + 1) << across.own
        };
        Self::from_rows(cpu, |y| match usize::try_from(y) {
            Ok(y) if y < down.own => row(CENTRE, y),
            Ok(y) if y < down.own + HALO => row(CENTRE + 3, y - down.own),
            Ok(_) => 0,
            Err(_) => down.before.checked_add_signed(y).map_or(0, |y| row(CENTRE - 3, y)),
        })
    }

    /// All ones where a patch is not beyond a dead edge.
    #[inline(always)]
    pub fn on_the_board(cpu: V::Cpu, Shape { across, down }: Shape) -> Self {
        let from = if across.before == 0 { u64::MAX << HALO } else { u64::MAX };
        let until = if across.after == 0 { (1 << (HALO + across.own)) - 1 } else { u64::MAX };
        let rows = -(down.before as isize)..(down.own + down.after) as isize;
        Self::from_rows(cpu, |y| if rows.contains(&y) { from & until } else { 0 })
    }

    /// All ones at the tile's own cells.
    #[inline(always)]
    pub fn owned(cpu: V::Cpu, Shape { across, down }: Shape) -> [V; OWN] {
        let rows = 0..down.own as isize;
        Self::from_rows(cpu, |y| if rows.contains(&y) { columns(across.own) } else { 0 }).own
    }

    #[inline(always)]
    fn dead(cpu: V::Cpu) -> Self {
        Self { own: [V::splat(cpu, 0); OWN], halo: [V::splat(cpu, 0); OUTER] }
    }

    /// Calls `row` for each row's word. Row 0 is the tile's first, and the upper halo is negative.
    #[inline(always)]
    fn from_rows(cpu: V::Cpu, row: impl Fn(isize) -> u64) -> Self {
        let (mut own, mut halo) = (Phase::DEAD, Phase::DEAD);
        for y in 0..HEIGHT {
            own.0[word_of(y, HEIGHT, V::LANES)] = row(y as isize);
        }
        for y in 0..HALO {
            halo.0[word_of(y, HALO_ROWS, V::LANES)] = row((HEIGHT + y) as isize);
            halo.0[word_of(HALO + y, HALO_ROWS, V::LANES)] = row(y as isize - HALO as isize);
        }
        Self { own: vectors(cpu, &own), halo: vectors(cpu, &halo) }
    }

    /// The next generation. `parity` is that of the present one. Cells where `board` has zeros stay
    /// dead.
    #[inline(always)]
    pub fn next(&self, stepper: &impl Stepper<V>, parity: usize, board: Option<&Self>) -> Self {
        let mut next = Self { own: self.next_own(stepper, parity), halo: self.halo };
        stepper.step_rows(parity, &mut next.halo, [self.own[0], self.own[OWN - 1]]);
        if let Some(board) = board {
            for index in 0..OWN {
                next.own[index] = next.own[index] & board.own[index];
            }
            for index in 0..OUTER {
                next.halo[index] = next.halo[index] & board.halo[index];
            }
        }
        next
    }

    /// The next generation of the tile's rows alone.
    #[inline(always)]
    pub fn next_own(&self, stepper: &impl Stepper<V>, parity: usize) -> [V; OWN] {
        let mut own = self.own;
        stepper.step_rows(parity, &mut own, [self.halo[0], self.halo[OUTER - 1]]);
        own
    }
}

/// The first `N` vectors of a phase.
#[inline(always)]
pub(super) fn vectors<V: Vector, const N: usize>(cpu: V::Cpu, phase: &Phase) -> [V; N] {
    let mut vectors = [V::splat(cpu, 0); N];
    for (index, vector) in vectors.iter_mut().enumerate() {
        *vector = V::load(cpu, &phase.0, index);
    }
    vectors
}

/// The same vector of a tile and of those to its left and right.
#[inline(always)]
fn vectors_across<V: Vector>(cpu: V::Cpu, tiles: &Around, middle: usize, index: usize) -> [V; 3] {
    let [left, middle, right] = [tiles[middle - 1], tiles[middle], tiles[middle + 1]];
    [V::load(cpu, &left.0, index), V::load(cpu, &middle.0, index), V::load(cpu, &right.0, index)]
}

#[inline(always)]
fn side_by_side<V: Vector>([left, middle, right]: [V; 3]) -> V {
    left.shift_down(WIDTH as u32) | middle | right.shift_up(WIDTH as u32)
}
