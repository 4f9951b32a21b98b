use std::ops::Range;

use life_core::{Rect, Result};

use super::layout::{HALO_WIDTH, Layout};
use crate::vector::{Lanes, MAX_LANES};
use crate::words::{Pages, Words};

pub(super) struct Tile {
    pub shape: Shape,
    pub columns: Columns,
}

/// Which part of the board a tile holds.
pub(super) struct Shape {
    pub index: usize,
    /// The range of `x` that the tile owns.
    pub xs: Range<usize>,
    /// The width of the left halo.
    left: usize,
    /// The cells of a row, including both halos. The places after them hold arbitrary bits.
    pub width: usize,
    /// Top to bottom; at least one.
    pub slabs: Vec<Slab>,
}

pub(super) struct Slab {
    /// The board's rows that the slab owns. They begin at the tile's row `halo_rows`.
    pub ys: Range<usize>,
    pub lanes: Range<usize>,
}

/// The vectors of a tile, column after column.
pub(super) struct Columns {
    pub words: Words,
    /// The words from one column to the next.
    length: usize,
    /// Whether the spare column comes before the cells, not after them.
    pub spare_first: bool,
}

/// Where a cell is stored. It is packed small, since a [ring](super::ring) has many.
#[derive(Clone, Copy)]
pub(super) struct Address {
    tile: u32,
    /// Counted from the tile's first column of cells.
    word: u32,
    bit: u32,
}

impl Address {
    /// The address of the board's cell (`x`, `y`) in the tile that owns it.
    #[inline]
    pub fn of(layout: &Layout, tiles: &[Tile], x: usize, y: usize) -> Self {
        let (slab, per_tile) = (layout.slabs.part_of(y), layout.slabs_per_tile());
        let tile = slab / per_tile * layout.panels.parts + layout.panels.part_of(x);
        let Tile { shape, columns } = &tiles[tile];
        let slab = &shape.slabs[slab % per_tile];
        let cell = layout.position_of(shape.left + x - shape.xs.start);
        let row = layout.halo_rows + y - slab.ys.start;
        let word = cell.column * columns.length + row * layout.lanes + slab.lanes.start + cell.lane;
        Self { tile: tile as u32, word: word as u32, bit: cell.bit }
    }

    #[inline]
    pub fn get(self, tiles: &[Tile]) -> bool {
        let columns = &tiles[self.tile as usize].columns;
        columns.words[columns.start(0) + self.word as usize] >> self.bit & 1 == 1
    }

    #[inline]
    pub fn set(self, tiles: &mut [Tile], alive: bool) {
        let columns = &mut tiles[self.tile as usize].columns;
        let index = columns.start(0) + self.word as usize;
        let word = &mut columns.words[index];
        *word = *word & !(1 << self.bit) | u64::from(alive) << self.bit;
    }
}

impl Tile {
    /// A tile of dead cells.
    pub fn new(layout: &Layout, index: usize, pages: Pages) -> Result<Self> {
        let length = layout.stride() * layout.lanes;
        let words = Words::zeros_on(pages, layout.stored_columns() * length)?;
        Ok(Self {
            shape: Shape::new(layout, index),
            columns: Columns { words, length, spare_first: false },
        })
    }

    pub fn bytes(layout: &Layout) -> u64 {
        let cells = layout.stored_columns() as u64 * layout.stride() as u64;
        cells * layout.lanes as u64 * 8
    }
}

impl Shape {
    fn new(layout: &Layout, index: usize) -> Self {
        let (band, panel) = (index / layout.panels.parts, index % layout.panels.parts);
        let halo = |step| match layout.neighbor(index, (step, 0)) {
            Some(neighbor) if neighbor != index => HALO_WIDTH,
            _ => 0,
        };
        let (xs, left) = (layout.panels.part(panel), halo(-1));
        let slabs = (band * layout.slabs_per_tile()..)
            .zip((0..layout.lanes).step_by(layout.slab_lanes))
            .map(|(slab, lane)| Slab {
                ys: layout.slabs.part(slab),
                lanes: lane..lane + layout.slab_lanes,
            })
            .collect();
        Self { index, width: left + xs.len() + halo(1), xs, left, slabs }
    }

    /// The cells of a row that are the tile's own, between its halos.
    #[inline]
    pub fn owned(&self) -> Range<usize> {
        self.left..self.left + self.xs.len()
    }

    pub fn first_slab(&self) -> &Slab {
        &self.slabs[0]
    }

    pub fn last_slab(&self) -> &Slab {
        &self.slabs[self.slabs.len() - 1]
    }

    /// All ones in the lanes of the slabs that pass a test.
    pub fn lanes_of(&self, test: impl Fn(&Slab) -> bool) -> Lanes {
        let mut lanes = [0; MAX_LANES];
        for slab in self.slabs.iter().filter(|slab| test(slab)) {
            lanes[slab.lanes.clone()].fill(u64::MAX);
        }
        lanes
    }

    /// Where the first cell of the tile's rows lies, on a board at `bounds`.
    pub fn row_start(&self, bounds: Rect) -> i64 {
        bounds.x + self.xs.start as i64 - self.left as i64
    }

    /// The cells that one of the slabs owns, on a board that lies at `bounds`.
    pub fn area_of(&self, slab: &Slab, bounds: Rect) -> Rect {
        let (x, y) = (bounds.x + self.xs.start as i64, bounds.y + slab.ys.start as i64);
        Rect::new(x, y, self.xs.len() as u64, slab.ys.len() as u64)
    }
}

impl Slab {
    /// All ones in the slab's lanes.
    pub fn mask(&self) -> Lanes {
        let mut mask = [0; MAX_LANES];
        mask[self.lanes.clone()].fill(u64::MAX);
        mask
    }
}

impl Columns {
    /// One column of cells: each lane of its first row, then of its second, and so on.
    #[inline]
    pub fn get(&self, column: usize) -> &[u64] {
        &self.words[self.start(column)..][..self.length]
    }

    #[inline]
    pub fn get_mut(&mut self, column: usize) -> &mut [u64] {
        let start = self.start(column);
        &mut self.words[start..][..self.length]
    }

    /// The columns of cells, and then the spare one if it comes last.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = &[u64]> {
        self.words[self.start(0)..].chunks_exact(self.length)
    }

    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut [u64]> {
        let start = self.start(0);
        self.words[start..].chunks_exact_mut(self.length)
    }

    /// The first `count` columns of cells, one after the other.
    pub fn first_mut(&mut self, count: usize) -> &mut [u64] {
        let start = self.start(0);
        &mut self.words[start..][..count * self.length]
    }

    #[inline]
    fn start(&self, column: usize) -> usize {
        (column + usize::from(self.spare_first)) * self.length
    }
}
