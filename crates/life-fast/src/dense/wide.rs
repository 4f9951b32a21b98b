//! Stepping rows of many columns in place.
//!
//! A walk cannot overwrite its last column, because the next walk needs the old cells. So it writes
//! its results one column back, over cells that are no longer needed, and a tile keeps one spare
//! column. The next generation goes in the other direction, which moves the cells back and starts
//! with the columns that were used most recently:
//!
//! ```text
//!   start              ghost  0    1    2    3    (ghost)
//!   after walking →    0′     1′   2′   3′   ghost
//!   after walking ←    ghost  0″   1″   2″   3″
//! ```
//!
//! The spare column holds the ghost column on the starting side. The other is in scratch memory.

use std::iter::zip;

use super::block::{Block, Width};
use crate::circuit::{Column, ShiftedGroup, Stepper};
use crate::vector::Vector;

pub(super) struct Wide;

impl Width for Wide {
    const COLUMNS: Option<usize> = None;

    #[inline(always)]
    fn step<V: Vector>(mut block: Block<V>, stepper: &impl Stepper<V>) {
        match (block.layout.rows_wrap(), block.layout.slab_lanes > 1) {
            (false, false) => block.make_ghosts::<false, false>(),
            (false, true) => block.make_ghosts::<false, true>(),
            (true, false) => block.make_ghosts::<true, false>(),
            (true, true) => block.make_ghosts::<true, true>(),
        }
        let (columns, goes_right) = (block.layout.columns, block.spare_first);
        let (mut behind, mut first) = (block.in_walk_order(0), block.in_walk_order(1));
        for done in (0..columns - 1).step_by(2) {
            let (second, ahead) = (block.in_walk_order(done + 2), block.in_walk_order(done + 3));
            let group = ShiftedGroup { behind, columns: [first, second], ahead, goes_right };
            block.walk(&group, stepper, done);
            (behind, first) = (second, ahead);
        }
        if columns % 2 == 1 {
            let ahead = block.in_walk_order(columns + 1);
            let group = ShiftedGroup { behind, columns: [first], ahead, goes_right };
            block.walk(&group, stepper, columns - 1);
        }
    }
}

impl<'a, V: Vector> Block<'a, V> {
    /// Column number `count` in the order of the walks: the spare, the cells, the other ghost.
    #[inline(always)]
    fn in_walk_order(&self, count: usize) -> Column<'a, V> {
        match self.layout.columns.checked_sub(count) {
            Some(remaining) => self.stored(if self.spare_first { count } else { remaining }),
            None => &self.ghost[..self.rows()],
        }
    }

    #[inline(always)]
    fn make_ghosts<const WRAP: bool, const CROSS: bool>(&self) {
        // Skip the row that the block above has already stepped.
        let (top, columns, ends) = (usize::from(self.resumes), self.layout.columns, self.ends);
        let column = |index| &self.stored(index + usize::from(self.spare_first))[top..];
        let (first, last, end) = (column(0), column(columns - 1), column(ends.end.column));
        let (near, far) = (&self.in_walk_order(0)[top..], &self.in_walk_order(columns + 1)[top..]);
        let (left, right) = if self.spare_first { (near, far) } else { (far, near) };

        for ((left, right), (first, (last, end))) in
            zip(zip(left, right), zip(first, zip(last, end)))
        {
            left.set(ends.left_ghost::<WRAP, CROSS>(last.get(), end.get()));
            right.set(ends.right_ghost::<WRAP, CROSS>(first.get()));
        }
        if ends.end.column + 1 < columns {
            for (next, first) in column(ends.end.column + 1).iter().zip(first) {
                next.set(ends.terminate_row::<WRAP, CROSS>(next.get(), first.get()));
            }
        }
    }
}
