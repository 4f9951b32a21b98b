use std::cell::Cell;
use std::ops::Range;

use super::kernel::{ColumnGroup, walk};
use super::layout::Layout;
use super::row_ends::RowEnds;
use crate::circuit::{Circuit, Sum};
use crate::vector::Vector;

/// Some rows of a column. They are `Cell`s because a walk writes columns that it also reads.
pub(super) type Column<'a, V> = &'a [Cell<V>];

/// How rows are cut into column groups: [`Wide`](super::wide::Wide) or
/// [`Narrow`](super::narrow::Narrow).
pub(super) trait Width {
    /// The number of columns, if it is a constant. If not, the tile also has a spare column.
    const COLUMNS: Option<usize>;

    fn step<V: Vector>(block: Block<V>, circuit: &impl Circuit<V>);
}

/// Some rows of a tile, ready to be stepped.
pub(super) struct Block<'a, V> {
    pub layout: &'a Layout,
    /// The tile: column after column, each `stride` vectors long.
    pub cells: &'a [Cell<V>],
    pub stride: usize,
    pub spare_first: bool,
    pub ends: &'a RowEnds<V>,
    /// The rows to step, with one more above and below.
    pub rows_read: Range<usize>,
    pub ghost: Column<'a, V>,
    /// Stepping in place overwrites the last row, which the next block needs as its row above. So
    /// each column saves that row's sum here. Empty if the tile is a single block.
    pub saved_sums: &'a mut [[V; 2]],
    /// Whether to use the saved sums of the block above in place of reading the first row.
    pub resumes: bool,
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

    /// Steps the group that follows `done` columns, reading and updating its saved sums.
    #[inline(always)]
    pub fn walk<const N: usize>(
        &mut self,
        group: &impl ColumnGroup<V, N>,
        circuit: &impl Circuit<V>,
        done: usize,
    ) {
        let saved_sums = self.saved_sums.get_mut(done..).and_then(<[_]>::first_chunk_mut::<N>);
        let above = match &saved_sums {
            Some(saved_sums) if self.resumes => {
                Some(saved_sums.map(|[ones, twos]| Sum { ones, twos }))
            }
            _ => None,
        };
        let sums = walk(group, circuit, above);
        if let Some(saved_sums) = saved_sums {
            *saved_sums = sums.map(|sum| [sum.ones, sum.twos]);
        }
    }
}
