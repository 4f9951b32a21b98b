//! A block of rows, and the row sums that it passes to the block below.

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

    /// Steps the block by one generation.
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
    pub seen: Range<usize>,
    /// Room for one ghost column.
    pub ghost: Column<'a, V>,
    /// Stepping in place overwrites the last row, which the next block needs as its row above. So
    /// each column saves that row's sum here. Empty if the tile is a single block.
    pub carries: &'a mut [[V; 2]],
    /// Whether to use the carries of the block above in place of the first `seen` row.
    pub resumes: bool,
}

impl<'a, V: Vector> Block<'a, V> {
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.seen.end - self.seen.start
    }

    /// The `seen` rows of a stored column. `index` counts the spare column too.
    #[inline(always)]
    pub fn stored(&self, index: usize) -> Column<'a, V> {
        &self.cells[index * self.stride + self.seen.start..][..self.rows()]
    }

    /// Steps the group that follows `done` columns, reading and updating its carries.
    #[inline(always)]
    pub fn walk<const N: usize>(
        &mut self,
        group: &impl ColumnGroup<V, N>,
        circuit: &impl Circuit<V>,
        done: usize,
    ) {
        let carries = self.carries.get_mut(done..).and_then(<[_]>::first_chunk_mut::<N>);
        let above = match &carries {
            Some(carries) if self.resumes => Some(carries.map(|[ones, twos]| Sum { ones, twos })),
            _ => None,
        };
        let sums = walk(group, circuit, above);
        if let Some(carries) = carries {
            *carries = sums.map(|sum| [sum.ones, sum.twos]);
        }
    }
}
