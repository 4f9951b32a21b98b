//! Choosing the rows of a tile that a [`transfer`](super::transfer) converts together.

use std::ops::Range;

use life_core::Rect;

use super::layout::{Layout, overlap};
use super::tile::{Shape, Slab};
use crate::vector::MAX_LANES;

/// As many rows as fit in the lanes of a vector, or fewer. `row` counts from the top of a slab.
#[derive(Clone, Copy)]
pub(super) enum RowBatch<'a> {
    /// The same row of every slab. This is the faster kind, since it is whole vectors of the tile.
    Across { row: usize },
    /// `count` rows of one slab.
    Down { slab: &'a Slab, row: usize, count: usize },
}

impl RowBatch<'_> {
    /// Where the rows lie on the plane, in the order of their lanes.
    #[inline(always)]
    pub fn ys(self, shape: &Shape, bounds: Rect) -> impl Iterator<Item = i64> {
        let count = match self {
            Self::Across { .. } => shape.slabs.len(),
            Self::Down { count, .. } => count,
        };
        let y = move |index: usize| match self {
            Self::Across { row } => shape.slabs[index].ys.start + row,
            Self::Down { slab, row, .. } => slab.ys.start + row + index,
        };
        (0..count).map(move |index| bounds.y + y(index) as i64)
    }

    /// The rows of the tile's columns that the batch is in.
    #[inline(always)]
    pub fn tile_rows(self, layout: &Layout) -> Range<usize> {
        let (row, count) = match self {
            Self::Across { row } => (row, 1),
            Self::Down { row, count, .. } => (row, count),
        };
        layout.halo_rows + row..layout.halo_rows + row + count
    }

    /// The index in a column of each lane's word, and the number of lanes that the batch fills.
    /// `None` if the words are one whole vector.
    #[inline(always)]
    pub fn scattered_words(self, layout: &Layout) -> Option<([usize; MAX_LANES], usize)> {
        let Self::Down { slab, count, .. } = self else { return None };
        let start = self.tile_rows(layout).start * layout.lanes + slab.lanes.start;
        let (shift, mask) = (layout.slab_lanes.trailing_zeros(), layout.slab_lanes - 1);
        let word = |lane: usize| start + (lane >> shift) * layout.lanes + (lane & mask);
        Some((std::array::from_fn(word), count * layout.slab_lanes))
    }
}

/// The batches of a tile that own cells of an area: first the rows that are wanted in every slab,
/// and then the rest, slab by slab.
pub(super) struct RowBatches<'a> {
    slabs: &'a [Slab],
    across: Range<usize>,
    /// For each slab, its wanted rows above and below `across`.
    down: [[Range<usize>; 2]; MAX_LANES],
    /// The first of those ranges that may still have rows.
    next_down: usize,
}

impl<'a> RowBatches<'a> {
    pub fn new(shape: &'a Shape, bounds: Rect, area: Rect) -> Self {
        let wanted_rows = |slab: &Slab| {
            let owned = shape.area_of(slab, bounds);
            let common = owned.intersection(area);
            let first = if common.is_empty() { 0 } else { (common.y - owned.y) as usize };
            first..first + common.height as usize
        };
        let wanted: [_; MAX_LANES] =
            std::array::from_fn(|slab| shape.slabs.get(slab).map_or(0..0, wanted_rows));
        let in_all = wanted[..shape.slabs.len()].iter().fold(0..usize::MAX, overlap);
        let across = if in_all.is_empty() { 0..0 } else { in_all };
        let down =
            wanted.map(|rows| [rows.start..across.start, across.end.max(rows.start)..rows.end]);
        Self { slabs: &shape.slabs, across, down, next_down: 0 }
    }
}

impl<'a> Iterator for RowBatches<'a> {
    type Item = RowBatch<'a>;

    #[inline(always)]
    fn next(&mut self) -> Option<RowBatch<'a>> {
        if let Some(row) = self.across.next() {
            return Some(RowBatch::Across { row });
        }
        loop {
            let slab = self.slabs.get(self.next_down / 2)?;
            let rows = &mut self.down.as_flattened_mut()[self.next_down];
            let (row, count) = (rows.start, rows.len().min(self.slabs.len()));
            if count > 0 {
                rows.start += count;
                return Some(RowBatch::Down { slab, row, count });
            }
            self.next_down += 1;
        }
    }
}
