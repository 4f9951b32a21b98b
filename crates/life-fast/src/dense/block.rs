//! A block of rows, and what its strips pass on to the block below.

use std::cell::Cell;
use std::ops::Range;

use super::kernel::{ColumnGroup, walk};
use super::layout::Layout;
use super::row_ends::RowEnds;
use crate::circuit::{Circuit, Sum};
use crate::vector::Vector;

/// Some rows of a column. They are `Cell`s because a walk writes columns that it also reads.
pub(super) type Column<'a, V> = &'a [Cell<V>];

/// A way to cut rows into strips: [`Wide`](super::wide::Wide) or [`Narrow`](super::narrow::Narrow).
pub(super) trait Width {
    /// The number of columns, if it is always the same. Otherwise there is a spare one too.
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
    /// Stepping in place overwrites the row that the next block down must see above it. So each
    /// column leaves that row's sum here. Empty if there is no other block.
    pub carries: &'a mut [[V; 2]],
    /// Whether to take the carries of the block above in place of the first `seen` row.
    pub resumes: bool,
}

impl<'a, V: Vector> Block<'a, V> {
    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.seen.end - self.seen.start
    }

    /// The `seen` rows of a column, counting the spare one.
    #[inline(always)]
    pub fn stored(&self, index: usize) -> Column<'a, V> {
        &self.cells[index * self.stride + self.seen.start..][..self.rows()]
    }

    /// Walks a strip that comes after `done` columns, from and to its carries.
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
