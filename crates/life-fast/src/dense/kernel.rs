//! The inner loop: one generation of a block of rows, in place.
//!
//! It walks down two columns at a time, two rows at a time, carrying the sums of the rows behind it in
//! registers, so that no sum is stored or worked out twice.

// The loops over `0..N` index several arrays in step, and unroll into registers.
#![allow(clippy::needless_range_loop)]

use std::ops::Range;

use crate::gates::{Circuit, Sum};
use crate::vector::Vector;

/// Some rows of a tile, ready to be stepped.
pub(super) struct Block<'a, V> {
    /// The tile: column after column, each `stride` vectors long.
    pub cells: &'a mut [V],
    pub stride: usize,
    /// The rows to step, with one more above and below.
    pub seen: Range<usize>,
    /// The ghost columns of the `seen` rows.
    pub left: &'a mut [V],
    pub right: &'a [V],
    /// Stepping in place overwrites the row that the next block down must see above it. So each
    /// column leaves that row's sum here.
    pub carries: &'a mut [[V; 2]],
    /// Whether to take the carries of the block above in place of the first `seen` row.
    pub resumes: bool,
}

impl<V: Vector> Block<'_, V> {
    #[inline(always)]
    pub fn step(mut self, circuit: &impl Circuit<V>) {
        let columns = self.carries.len();
        for pair in 0..columns / 2 {
            self.step_columns::<2>(circuit, 2 * pair);
        }
        if columns % 2 == 1 {
            self.step_columns::<1>(circuit, columns - 1);
        }
    }

    #[inline(always)]
    fn step_columns<const N: usize>(&mut self, circuit: &impl Circuit<V>, first: usize) {
        // With every slice cut to one length, the walk needs no bounds checks.
        let (top, rows) = (self.seen.start, self.left.len());
        let mut rest = &mut self.cells[first * self.stride..];
        let mut columns: [&mut [V]; N] = [(); N].map(|()| Default::default());
        for i in 0..N {
            (columns[i], rest) = rest.split_at_mut(self.stride);
            columns[i] = &mut std::mem::take(&mut columns[i])[top..][..rows];
        }
        let right = if rest.is_empty() { self.right } else { &rest[top..] };
        let strip = Strip { left: self.left, columns, right: &right[..rows] };
        strip.walk(circuit, &mut self.carries[first..][..N], self.resumes);
    }
}

/// `N` columns and the two beside them.
struct Strip<'a, V, const N: usize> {
    /// The column to the left, as it was before this generation. The walk replaces it with its own
    /// last column as that was, ready for the next walk.
    left: &'a mut [V],
    columns: [&'a mut [V]; N],
    right: &'a [V],
}

/// One row of a strip, before it is stepped.
struct Row<V, const N: usize> {
    cells: [V; N],
    sums: [Sum<V>; N],
}

impl<V: Vector, const N: usize> Strip<'_, V, N> {
    /// Steps every row but the first and the last.
    #[inline(always)]
    fn walk(mut self, circuit: &impl Circuit<V>, carries: &mut [[V; 2]], resumes: bool) {
        let rows = self.left.len();
        let mut above = self.read(0).sums;
        if resumes {
            for i in 0..N {
                [above[i].ones, above[i].twos] = carries[i];
            }
        }
        let (mut upper, mut y) = (self.read(1), 1);
        // Two pairs a turn, so that the carried values end in the registers where they began.
        while y < rows.saturating_sub(4) {
            (above, upper) = self.step_pair(circuit, y, above, upper);
            (above, upper) = self.step_pair(circuit, y + 2, above, upper);
            y += 4;
        }
        if y + 2 < rows {
            (above, upper) = self.step_pair(circuit, y, above, upper);
            y += 2;
        }
        if y + 1 < rows {
            // An odd row is the upper of a pair whose lower cell is thrown away.
            let below = self.read(y + 1);
            for i in 0..N {
                let sums = [above[i], upper.sums[i], below.sums[i], below.sums[i]];
                [self.columns[i][y], _] = circuit.next_pair(sums, [upper.cells[i]; 2]);
            }
            above = upper.sums;
        }
        for i in 0..N {
            carries[i] = [above[i].ones, above[i].twos];
        }
    }

    /// Steps rows `y` and `y + 1`, and returns the `above` and `upper` of the next pair.
    #[inline(always)]
    fn step_pair(
        &mut self,
        circuit: &impl Circuit<V>,
        y: usize,
        above: [Sum<V>; N],
        upper: Row<V, N>,
    ) -> ([Sum<V>; N], Row<V, N>) {
        let (lower, below) = (self.read(y + 1), self.read(y + 2));
        for i in 0..N {
            let sums = [above[i], upper.sums[i], lower.sums[i], below.sums[i]];
            [self.columns[i][y], self.columns[i][y + 1]] =
                circuit.next_pair(sums, [upper.cells[i], lower.cells[i]]);
        }
        (lower.sums, below)
    }

    #[inline(always)]
    fn read(&mut self, y: usize) -> Row<V, N> {
        let (left, right) = (self.left[y], self.right[y]);
        let mut row = Row { cells: [left; N], sums: [Sum { ones: left, twos: left }; N] };
        for i in 0..N {
            row.cells[i] = self.columns[i][y];
        }
        for i in 0..N {
            let before = if i == 0 { left } else { row.cells[i - 1] };
            let after = if i == N - 1 { right } else { row.cells[i + 1] };
            // Both columns of a pair add the pair's two cells first, and so share those gates.
            row.sums[i] = if i % 2 == 0 {
                Sum::of(row.cells[i], after, before)
            } else {
                Sum::of(before, row.cells[i], after)
            };
        }
        self.left[y] = row.cells[N - 1];
        row
    }
}
