//! Stepping rows that are a single column group: up to 128 cells, in one lane.
//!
//! Storing ghost columns would be half of the work here, so the walk computes them in registers. No
//! other walk needs the old cells, so the results overwrite them.

use super::block::{Block, Width};
use super::row_ends::RowEnds;
use crate::circuit::{Column, ColumnGroup, Stepper};
use crate::vector::Vector;

pub(super) struct Narrow<const N: usize, const WRAP: bool>;

impl<const N: usize, const WRAP: bool> Width for Narrow<N, WRAP> {
    const COLUMNS: Option<usize> = Some(N);

    #[inline(always)]
    fn step<V: Vector>(mut block: Block<V>, stepper: &impl Stepper<V>) {
        let columns = std::array::from_fn(|index| block.stored(index));
        block.walk(&WholeRow::<V, N, WRAP> { columns, ends: block.ends }, stepper, 0);
    }
}

struct WholeRow<'a, V, const N: usize, const WRAP: bool> {
    columns: [Column<'a, V>; N],
    ends: &'a RowEnds<V>,
}

impl<V: Vector, const N: usize, const WRAP: bool> ColumnGroup<V, N> for WholeRow<'_, V, N, WRAP> {
    #[inline(always)]
    fn rows(&self) -> usize {
        self.columns[0].len()
    }

    #[inline(always)]
    fn skip(&self, rows: usize) -> Self {
        Self { columns: self.columns.map(|column| &column[rows..self.rows()]), ..*self }
    }

    #[inline(always)]
    fn read(&self, y: usize) -> (V, [V; N], V) {
        let (ends, mut cells) = (self.ends, self.columns.map(|column| column[y].get()));
        let (first, last) = (cells[0], cells[N - 1]);
        let mut end = last;
        if N == 2 {
            end = ends.end_of_two(first, last);
            cells[1] = ends.terminate_row::<WRAP, false>(last, first);
        }
        (ends.left_ghost::<WRAP, false>(last, end), cells, ends.right_ghost::<WRAP, false>(first))
    }

    #[inline(always)]
    fn write(&self, column: usize, y: usize, cells: V) {
        self.columns[column][y].set(cells);
    }
}
