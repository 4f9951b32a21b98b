use std::ops::Range;

use super::layout::Layout;
use super::row_ends::RowEnds;
use crate::circuit::{Column, ColumnGroup, Stepper};
use crate::vector::Vector;

/// How rows are cut into column groups: [`Wide`](super::wide::Wide) or
/// [`Narrow`](super::narrow::Narrow).
pub(super) trait Width {
    /// The number of columns, if it is a constant. If not, the tile also has a spare column.
    const COLUMNS: Option<usize>;

    fn step<V: Vector>(block: Block<V>, stepper: &impl Stepper<V>);
}

/// Some rows of a tile, ready to be stepped.
pub(super) struct Block<'a, V> {
    pub layout: &'a Layout,
    /// The tile: column after column, each `stride` vectors long.
    pub cells: Column<'a, V>,
    pub stride: usize,
    pub spare_first: bool,
    pub ends: &'a RowEnds<V>,
    /// The rows to step, with one more above and below.
    pub rows_read: Range<usize>,
    pub ghost: Column<'a, V>,
    /// Stepping in place overwrites the last row, which the next block needs as its row above. So
    /// each column saves what is needed of that row here. Empty if the tile is a single block.
    pub saved: &'a mut [V],
    /// Whether to use what the block above has saved in place of reading the first row.
    pub resumes: bool,
    /// The parity of the rows' generation.
    pub parity: usize,
}

impl<'a, V: Vector> Block<'a, V> {
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows_read.end - self.rows_read.start
    }

    /// The `rows_read` of a stored column. `index` counts the spare column too.
    #[inline(always)]
    pub fn stored(&self, index: usize) -> Column<'a, V> {
        &self.cells[index * self.stride + self.rows_read.start..][..self.rows()]
    }

    /// Steps the group that follows `done` columns.
    #[inline(always)]
    pub fn walk<const N: usize, S: Stepper<V>>(
        &mut self,
        group: &impl ColumnGroup<V, N>,
        stepper: &S,
        done: usize,
    ) {
        let saved = self.saved.get_mut(done * S::SAVED..).unwrap_or_default();
        stepper.step_group(self.parity, group, saved, self.resumes);
    }
}
