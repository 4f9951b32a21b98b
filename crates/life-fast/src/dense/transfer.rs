//! Copying cells between a window and a tile.
//!
//! Cells are copied one [`RowBatch`] at a time, which passes through three forms:
//!
//! ```text
//!   rows          each row's plain words, one after the other, as a window has them
//!   plain         the same words, with each segment in a lane of its own
//!   interleaved   a vector for each column, as the tile has them
//! ```

use life_core::{Rect, RowsMut, Window};

use super::layout::Layout;
use super::row_batch::{RowBatch, RowBatches};
use super::tile::{Columns, Tile};
use super::transpose::{MAX_COLUMNS, Transpose, Vectors};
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
        let mut buffers = Buffers::<V>::new(cpu, layout);
        let (x, owned) =
            (shape.row_start(bounds), shape.owned().start as u64..shape.owned().end as u64);
        for batch in RowBatches::new(shape, bounds, window.area()) {
            buffers.fetch(cpu, columns, batch);
            for (y, words) in batch.ys(shape, bounds).zip(buffers.rows()) {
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
        let mut buffers = Buffers::<V>::new(cpu, layout);
        let (x, owned) = (shape.row_start(bounds), shape.area_of(shape.first_slab(), bounds));
        let covers_rows =
            window.area().covers(Rect { x: owned.x, width: owned.width, ..window.area() });
        for batch in RowBatches::new(shape, bounds, window.area()) {
            if !covers_rows {
                buffers.fetch(cpu, columns, batch);
            }
            for (y, words) in batch.ys(shape, bounds).zip(buffers.rows()) {
                window.read_row(x, y, words);
            }
            buffers.store(cpu, columns, batch);
        }
    }
}

#[repr(C, align(64))]
struct Buffers<'a, V> {
    /// Whole vectors of this are loaded and stored, so it has room for one more.
    rows: [u64; (MAX_COLUMNS + 1) * MAX_LANES],
    plain: Vectors<V>,
    interleaved: [u64; MAX_COLUMNS * MAX_LANES],
    layout: &'a Layout,
    transpose: Transpose,
}

impl<'a, V: Vector> Buffers<'a, V> {
    #[inline(always)]
    fn new(cpu: V::Cpu, layout: &'a Layout) -> Self {
        let (plain, transpose) = ([V::splat(cpu, 0); _], Transpose::new(layout.columns));
        Self { rows: [0; _], plain, interleaved: [0; _], layout, transpose }
    }

    #[inline(always)]
    fn rows(&mut self) -> impl Iterator<Item = &mut [u64]> {
        self.rows.chunks_mut(self.layout.columns * self.layout.slab_lanes)
    }

    /// Fills `rows` from a batch of the tile.
    #[inline(always)]
    fn fetch(&mut self, cpu: V::Cpu, columns: &Columns, batch: RowBatch) {
        let (width, rows) = (self.layout.columns, batch.tile_rows(self.layout));
        let vectors = columns.iter().zip(self.interleaved.chunks_exact_mut(V::LANES)).take(width);
        if let Some((words, used)) = batch.scattered_words(self.layout) {
            for (column, interleaved) in vectors {
                rows.clone().for_each(|row| prefetch_ahead::<V>(column, row));
                for (interleaved, &word) in interleaved.iter_mut().zip(&words[..used]) {
                    *interleaved = column[word];
                }
            }
        } else {
            for (column, interleaved) in vectors {
                prefetch_ahead::<V>(column, rows.start);
                V::load(cpu, column, rows.start).store(interleaved, 0);
            }
        }
        self.transpose.deinterleave(cpu, vectors_of(cpu, &mut self.interleaved), &mut self.plain);
        // The last square may spill into the next segment, so store it before the first.
        for square in (0..width.div_ceil(V::LANES)).rev() {
            let segments = transpose_lanes(&self.plain[square * V::LANES..]);
            for (lane, segment) in segments[..V::LANES].iter().enumerate() {
                segment.store(&mut self.rows[lane * width..], square);
            }
        }
    }

    /// Writes `rows` to a batch of the tile.
    #[inline(always)]
    fn store(&mut self, cpu: V::Cpu, columns: &mut Columns, batch: RowBatch) {
        let (width, rows) = (self.layout.columns, batch.tile_rows(self.layout));
        for square in 0..width.div_ceil(V::LANES) {
            let mut segments = [V::splat(cpu, 0); MAX_LANES];
            for (lane, segment) in segments[..V::LANES].iter_mut().enumerate() {
                *segment = V::load(cpu, &self.rows[lane * width..], square);
            }
            let plain = &mut self.plain[square * V::LANES..][..V::LANES];
            plain.copy_from_slice(&transpose_lanes(&segments)[..V::LANES]);
        }
        self.transpose.interleave(cpu, &self.plain, vectors_of(cpu, &mut self.interleaved));
        let vectors = columns.iter_mut().zip(self.interleaved.chunks_exact(V::LANES)).take(width);
        if let Some((words, used)) = batch.scattered_words(self.layout) {
            for (column, interleaved) in vectors {
                rows.clone().for_each(|row| prefetch_ahead::<V>(column, row));
                for (&interleaved, &word) in interleaved.iter().zip(&words[..used]) {
                    column[word] = interleaved;
                }
            }
        } else {
            for (column, interleaved) in vectors {
                prefetch_ahead::<V>(column, rows.start);
                V::load(cpu, interleaved, 0).store(column, rows.start);
            }
        }
    }
}

#[inline(always)]
fn vectors_of<V: Vector>(cpu: V::Cpu, words: &mut [u64]) -> &mut Vectors<V> {
    V::view_mut(cpu, words).first_chunk_mut().expect("a buffer has room for the longest row")
}

/// Transposes a square of words: lane `i` of vector `j` becomes lane `j` of vector `i`.
#[inline(always)]
fn transpose_lanes<V: Vector>(square: &[V]) -> [V; MAX_LANES] {
    let mut vectors = [square[0]; MAX_LANES];
    vectors[..V::LANES].copy_from_slice(&square[..V::LANES]);
    for _ in 0..V::LANES.ilog2() {
        let old = vectors;
        for pair in 0..V::LANES / 2 {
            (vectors[2 * pair], vectors[2 * pair + 1]) = old[pair].zip(old[pair + V::LANES / 2]);
        }
    }
    vectors
}

/// Prefetches a later batch, since a tile has more columns than the CPU's prefetcher can track.
#[inline(always)]
fn prefetch_ahead<V: Vector>(column: &[u64], row: usize) {
    const LINES: usize = 8;
    if let Some(word) = column.get(row * V::LANES + LINES * MAX_LANES) {
        prefetch(word);
    }
}
