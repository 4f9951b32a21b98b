//! A tile's memory, and where each cell is in it.

use std::ops::{Deref, DerefMut, Range};

use life_core::{Error, Rect, Result};

use super::layout::Layout;
use super::sweep::Scratch;
use crate::vector::{Lanes, MAX_LANES, Task, Vector};

pub(super) struct Tile {
    pub shape: Shape,
    /// Column after column, each [`Layout::stride`] vectors long.
    pub cells: Words,
    pub scratch: Words,
}

/// Which part of the board a tile holds.
pub(super) struct Shape {
    /// The board's columns that the tile owns.
    pub xs: Range<usize>,
    /// The cells of a row before those: the left margin.
    pub left: usize,
    /// The cells of a row, with both margins. Any beyond them hold rubbish.
    pub width: usize,
    pub slabs: Vec<Slab>,
}

pub(super) struct Slab {
    /// The board's rows that the slab owns. They begin at the tile's row `margin_rows`.
    pub ys: Range<usize>,
    pub lanes: Range<usize>,
}

impl Tile {
    /// A tile of dead cells.
    pub fn new(layout: &Layout, band: usize, panel: usize) -> Result<Self> {
        let margin = |needed: bool| if needed || layout.wrap { layout.margin_cells() } else { 0 };
        let xs = layout.panels.part(panel);
        let left = margin(panel > 0);
        let width = left + xs.len() + margin(panel + 1 < layout.panels.parts);
        let slabs = (band * layout.folds()..layout.slabs.parts)
            .zip((0..layout.lanes).step_by(layout.slab_lanes))
            .map(|(slab, lane)| Slab {
                ys: layout.slabs.part(slab),
                lanes: lane..lane + layout.slab_lanes,
            })
            .collect();
        Ok(Self {
            shape: Shape { xs, left, width, slabs },
            cells: Words::zeros(layout.columns * layout.stride() * layout.lanes)?,
            scratch: Words::zeros(Scratch::<u64>::vectors(layout) * layout.lanes)?,
        })
    }

    /// The memory that a tile takes.
    pub fn bytes(layout: &Layout) -> u64 {
        let cells = layout.columns as u64 * layout.stride() as u64;
        (cells + Scratch::<u64>::vectors(layout) as u64 + 1) * layout.lanes as u64 * 8
    }
}

impl Shape {
    /// The cells that one of the slabs owns, on a board that lies at `bounds`.
    pub fn area_of(&self, slab: &Slab, bounds: Rect) -> Rect {
        let (x, y) = (bounds.x + self.xs.start as i64, bounds.y + slab.ys.start as i64);
        Rect::new(x, y, self.xs.len() as u64, slab.ys.len() as u64)
    }

    /// The bits of a column's vectors that are the tile's own cells, not margins or rubbish.
    fn owned_bits(&self, layout: &Layout, column: usize) -> Lanes {
        let places_before = |offset: usize| offset.saturating_sub(column).div_ceil(layout.columns);
        let owned = places_before(self.left)..places_before(self.left + self.xs.len());
        std::array::from_fn(|lane| {
            let first = lane % layout.slab_lanes * 64;
            let below = |place: usize| ((1_u128 << place.saturating_sub(first).min(64)) - 1) as u64;
            below(owned.end) & !below(owned.start)
        })
    }
}

/// Where a cell is in a row of a slab.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    pub column: usize,
    /// Counted from the slab's first lane.
    pub lane: usize,
    pub bit: u32,
}

impl Layout {
    /// The spot of the cell that is `offset` along a tile's row.
    pub fn spot(&self, offset: usize) -> Spot {
        let place = offset / self.columns;
        Spot { column: offset % self.columns, lane: place / 64, bit: place as u32 % 64 }
    }

    /// The index in [`Tile::cells`] of one lane of one vector.
    #[inline]
    pub fn word(&self, column: usize, row: usize, lane: usize) -> usize {
        (column * self.stride() + row) * self.lanes + lane
    }
}

/// Counts a tile's own live cells.
pub(super) struct Population<'a>(pub &'a Tile, pub &'a Layout);

impl Task for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, _: V::Cpu) -> u64 {
        let Self(Tile { shape, cells, .. }, layout) = self;
        let mut heights = [0; MAX_LANES];
        for slab in &shape.slabs {
            heights[slab.lanes.clone()].fill(slab.ys.len());
        }
        let mut count = 0;
        for column in 0..layout.columns {
            let owned = shape.owned_bits(layout, column);
            let rows = cells[layout.word(column, layout.margin_rows, 0)..].chunks_exact(V::LANES);
            for (row, words) in rows.take(layout.slabs.longest()).enumerate() {
                for lane in 0..V::LANES {
                    let word = if row < heights[lane] { words[lane] & owned[lane] } else { 0 };
                    count += u64::from(word.count_ones());
                }
            }
        }
        count
    }
}

/// Words that are aligned for any vector.
pub(super) struct Words {
    padded: Vec<u64>,
    aligned: Range<usize>,
}

impl Words {
    /// The system supplies large blocks page by page, as they are first written. So a tile takes
    /// memory only as fast as the board that fills it lets go.
    fn zeros(length: usize) -> Result<Self> {
        let padded: Vec<u64> = bytemuck::try_zeroed_vec(length + MAX_LANES - 1)
            .map_err(|()| Error::OutOfMemory { needed: length as u64 * 8, budget: None })?;
        let start = padded.as_ptr().addr().wrapping_neg() % size_of::<Lanes>() / 8;
        Ok(Self { padded, aligned: start..start + length })
    }
}

impl Deref for Words {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.padded[self.aligned.clone()]
    }
}

impl DerefMut for Words {
    #[inline]
    fn deref_mut(&mut self) -> &mut [u64] {
        &mut self.padded[self.aligned.clone()]
    }
}
