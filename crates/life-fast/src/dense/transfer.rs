//! Copying cells between a window and a tile.
//!
//! Cells are copied one [`RowBatch`] at a time, which passes through three forms:
//!
//! ```text
//!   rows          each row's plain words, one after the other, as a window has them
//!   plain         the same words, with each segment in a lane of its own
//!   interleaved   a vector for each column, as the tile has them
//! ```

use std::ops::Range;

use life_core::{Rect, RowsMut, Window};

use super::layout::Layout;
use super::tile::{Columns, Shape, Slab, Tile};
use super::transpose::{MAX_COLUMNS, Transpose};
use crate::vector::{MAX_LANES, Task, Vector, prefetch};

/// Copies the cells that a tile owns into some rows of a window.
pub(super) struct Read<'a, 'w> {
    pub tile: &'a Tile,
    pub layout: &'a Layout,
    /// Where the board lies on the plane.
    pub bounds: Rect,
    pub window: &'a mut RowsMut<'w>,
}

impl Task for Read<'_, '_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Self { tile: Tile { shape, columns }, layout, bounds, window } = self;
        let mut buffers = Buffers::new(layout);
        let (x, owned) =
            (shape.row_start(bounds), shape.owned().start as u64..shape.owned().end as u64);
        for batch in batches(layout, shape, bounds, window.area()) {
            buffers.fetch::<V>(cpu, columns, &batch);
            for (y, words) in batch.ys.zip(buffers.rows()) {
                window.write_row(x, y, words, owned.clone());
            }
        }
    }
}

/// Overwrites the cells that a tile owns with those of a window. It may invalidate the halos.
pub(super) struct Write<'a> {
    pub tile: &'a mut Tile,
    pub layout: &'a Layout,
    /// Where the board lies on the plane.
    pub bounds: Rect,
    pub window: &'a Window,
}

impl Task for Write<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Self { tile: Tile { shape, columns }, layout, bounds, window } = self;
        let mut buffers = Buffers::new(layout);
        let (x, owned) = (shape.row_start(bounds), shape.area_of(shape.first_slab(), bounds));
        let covers_rows =
            window.area().covers(Rect { x: owned.x, width: owned.width, ..window.area() });
        for batch in batches(layout, shape, bounds, window.area()) {
            if !covers_rows {
                buffers.fetch::<V>(cpu, columns, &batch);
            }
            for (y, words) in batch.ys.clone().zip(buffers.rows()) {
                window.read_row(x, y, words);
            }
            buffers.store::<V>(cpu, columns, &batch);
        }
    }
}

/// As many rows of one slab as fit in the lanes of a vector, or fewer.
struct RowBatch {
    /// Where they lie on the plane.
    ys: Range<i64>,
    /// The word of a column where the first of them begins.
    start: usize,
}

/// The batches that own cells of `area`.
fn batches(
    layout: &Layout,
    shape: &Shape,
    bounds: Rect,
    area: Rect,
) -> impl Iterator<Item = RowBatch> {
    let slabs_per_tile = layout.slabs_per_tile();
    shape.slabs.iter().flat_map(move |slab: &Slab| {
        let owned = shape.area_of(slab, bounds);
        let ys = owned.intersection(area).rows();
        ys.clone().step_by(slabs_per_tile).map(move |y| RowBatch {
            ys: y..ys.end.min(y + slabs_per_tile as i64),
            start: (layout.halo_rows + (y - owned.y) as usize) * layout.lanes + slab.lanes.start,
        })
    })
}

/// The most words in a batch. Taking an index modulo this removes its bounds check.
const WORDS: usize = MAX_COLUMNS * MAX_LANES;

#[repr(C, align(64))]
struct Buffers {
    rows: [u64; WORDS],
    plain: [u64; WORDS],
    interleaved: [u64; WORDS],
    columns: usize,
    slab_lanes: usize,
    transpose: Transpose,
}

impl Buffers {
    #[inline(always)]
    fn new(&Layout { columns, slab_lanes, .. }: &Layout) -> Self {
        let transpose = Transpose::new(columns);
        Self { rows: [0; _], plain: [0; _], interleaved: [0; _], columns, slab_lanes, transpose }
    }

    #[inline(always)]
    fn rows(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.rows.chunks_mut(self.columns * self.slab_lanes)
    }

    /// The index in a column of each lane's word, and the number of lanes that the batch fills.
    #[inline(always)]
    fn words<V: Vector>(&self, batch: &RowBatch) -> ([usize; MAX_LANES], usize) {
        let used = (batch.ys.end - batch.ys.start) as usize * self.slab_lanes;
        let (shift, mask) = (self.slab_lanes.trailing_zeros(), self.slab_lanes - 1);
        (std::array::from_fn(|lane| batch.start + (lane >> shift) * V::LANES + (lane & mask)), used)
    }

    /// Fills `rows` from a batch of the tile.
    #[inline(always)]
    fn fetch<V: Vector>(&mut self, cpu: V::Cpu, columns: &Columns, batch: &RowBatch) {
        let (words, used) = self.words::<V>(batch);
        let vectors = self.interleaved.chunks_exact_mut(V::LANES).take(self.columns);
        for (column, interleaved) in vectors.enumerate() {
            let column = columns.get(column);
            prefetch_ahead::<V>(column, batch);
            if self.slab_lanes == V::LANES {
                interleaved.copy_from_slice(&column[batch.start..][..V::LANES]);
            } else {
                for (interleaved, &word) in interleaved.iter_mut().zip(&words[..used]) {
                    *interleaved = column[word];
                }
            }
        }
        let interleaved = V::view_mut(cpu, &mut self.interleaved);
        self.transpose.deinterleave(cpu, interleaved, V::view_mut(cpu, &mut self.plain));
        for (index, plain) in self.plain.chunks_exact(V::LANES).take(self.columns).enumerate() {
            for (lane, &word) in plain.iter().enumerate() {
                self.rows[(lane * self.columns + index) % WORDS] = word;
            }
        }
    }

    /// Writes `rows` to a batch of the tile.
    #[inline(always)]
    fn store<V: Vector>(&mut self, cpu: V::Cpu, columns: &mut Columns, batch: &RowBatch) {
        for (index, plain) in self.plain.chunks_exact_mut(V::LANES).take(self.columns).enumerate() {
            for (lane, word) in plain.iter_mut().enumerate() {
                *word = self.rows[(lane * self.columns + index) % WORDS];
            }
        }
        let interleaved = V::view_mut(cpu, &mut self.interleaved);
        self.transpose.interleave(cpu, V::view(cpu, &self.plain), interleaved);
        let (words, used) = self.words::<V>(batch);
        let vectors = self.interleaved.chunks_exact(V::LANES).take(self.columns);
        for (column, interleaved) in vectors.enumerate() {
            let column = columns.get_mut(column);
            prefetch_ahead::<V>(column, batch);
            if self.slab_lanes == V::LANES {
                column[batch.start..][..V::LANES].copy_from_slice(interleaved);
            } else {
                for (&interleaved, &word) in interleaved.iter().zip(&words[..used]) {
                    column[word] = interleaved;
                }
            }
        }
    }
}

/// Prefetches a later batch, since a tile has more columns than the CPU's prefetcher can track.
#[inline(always)]
fn prefetch_ahead<V: Vector>(column: &[u64], batch: &RowBatch) {
    const LINES: usize = 8;
    for row in 0..(batch.ys.end - batch.ys.start) as usize {
        if let Some(word) = column.get(batch.start + LINES * MAX_LANES + row * V::LANES) {
            prefetch(word);
        }
    }
}
