//! Copying cells between a window and a tile.

use std::ops::Range;

use life_core::{Rect, Window};

use super::layout::Layout;
use super::tile::{Shape, Tile};
use super::transpose::{Batch, Collect, Deal, MAX_COLUMNS};
use crate::Backend;

/// Copies the cells of one board.
pub(super) struct Transfer<'a> {
    layout: &'a Layout,
    backend: Backend,
    /// Where the board lies on the plane.
    bounds: Rect,
    batch: Batch,
}

/// One lane of one row of a tile.
struct Segment {
    /// Its word in the first column.
    word: usize,
    /// Where its first cell lies on the plane.
    x: i64,
    y: i64,
    /// Which of its cells the tile owns.
    owned: Range<u64>,
}

impl<'a> Transfer<'a> {
    pub fn new(layout: &'a Layout, backend: Backend, bounds: Rect) -> Self {
        Self { layout, backend, bounds, batch: Batch::new(layout.columns) }
    }

    /// Copies the cells that the tile owns into the window.
    pub fn read(&mut self, tile: &Tile, window: &mut Window) {
        let mut words = [0; MAX_COLUMNS];
        let words = &mut words[..self.layout.columns];
        self.in_batches(&tile.shape, window.area(), |this, segments| {
            this.fetch(&tile.cells, segments);
            for (slot, segment) in segments.iter().enumerate() {
                this.copy_plain_out(slot, words);
                window.write_row(segment.x, segment.y, words, segment.owned.clone());
            }
        });
    }

    /// Overwrites the cells that the tile owns with those of the window.
    pub fn write(&mut self, tile: &mut Tile, window: &Window) {
        let (Layout { lanes, columns, .. }, area) = (*self.layout, window.area());
        let column_words = self.layout.word(1, 0, 0);
        let mut words = [0; MAX_COLUMNS];
        let words = &mut words[..columns];
        let cells = &mut *tile.cells;
        self.in_batches(&tile.shape, area, |this, segments| {
            if !segments.iter().all(|segment| segment.is_within(area)) {
                this.fetch(cells, segments);
            }
            for (slot, segment) in segments.iter().enumerate() {
                this.copy_plain_out(slot, words);
                window.read_row(segment.x, segment.y, words);
                for (index, &word) in words.iter().enumerate() {
                    this.batch.plain[index * lanes + slot] = word;
                }
            }
            this.backend.run(Deal(&mut this.batch));
            for (column, dealt) in this.batch.dealt.chunks(lanes).take(columns).enumerate() {
                for (segment, &word) in segments.iter().zip(dealt) {
                    cells[segment.word + column * column_words] = word;
                }
            }
        });
    }

    /// Makes the batch's plain form from these segments of a tile.
    fn fetch(&mut self, cells: &[u64], segments: &[Segment]) {
        let Layout { lanes, columns, .. } = *self.layout;
        let column_words = self.layout.word(1, 0, 0);
        for (column, dealt) in self.batch.dealt.chunks_mut(lanes).take(columns).enumerate() {
            for (segment, word) in segments.iter().zip(dealt) {
                *word = cells[segment.word + column * column_words];
            }
        }
        self.backend.run(Collect(&mut self.batch));
    }

    fn copy_plain_out(&self, slot: usize, words: &mut [u64]) {
        for (index, word) in words.iter_mut().enumerate() {
            *word = self.batch.plain[index * self.layout.lanes + slot];
        }
    }

    /// Calls `copy` with the segments that own cells of `area`, a batch at a time.
    fn in_batches(
        &mut self,
        shape: &Shape,
        area: Rect,
        mut copy: impl FnMut(&mut Self, &[Segment]),
    ) {
        let (layout, bounds) = (self.layout, self.bounds);
        let length = 64 * layout.columns;
        let row_start = bounds.x + shape.xs.start as i64 - shape.left as i64;
        let owned = shape.left..shape.left + shape.xs.len();

        let mut segments = Vec::with_capacity(layout.lanes);
        for slab in &shape.slabs {
            let slab_area = shape.area_of(slab, bounds);
            let common = slab_area.intersection(area);
            if common.is_empty() {
                continue;
            }
            let lane_of = |x: i64| (x - row_start) as usize / length;
            let lanes = lane_of(common.x)..lane_of(common.columns().end - 1) + 1;
            for y in common.rows() {
                let row = layout.margin_rows + (y - slab_area.y) as usize;
                for lane in lanes.clone() {
                    let inside =
                        |offset: usize| offset.saturating_sub(lane * length).min(length) as u64;
                    segments.push(Segment {
                        word: layout.word(0, row, slab.lanes.start + lane),
                        x: row_start + (lane * length) as i64,
                        y,
                        owned: inside(owned.start)..inside(owned.end),
                    });
                    if segments.len() == layout.lanes {
                        copy(self, &segments);
                        segments.clear();
                    }
                }
            }
        }
        if !segments.is_empty() {
            copy(self, &segments);
        }
    }
}

impl Segment {
    fn is_within(&self, area: Rect) -> bool {
        let columns = area.columns();
        columns.start <= self.x + self.owned.start as i64
            && self.x + self.owned.end as i64 <= columns.end
    }
}
