//! How a board is cut into panels, bands and slabs, and where each cell of a tile is.

use std::ops::Range;

/// The width of a left or right halo, in cells: one word for each row.
pub(super) const HALO_WIDTH: usize = 64;

/// A length cut into parts that differ by at most one. The last is one of the longest.
#[derive(Clone, Copy, Debug)]
pub(super) struct Split {
    pub length: usize,
    pub parts: usize,
}

impl Split {
    pub fn part(self, index: usize) -> Range<usize> {
        let start = |index: usize| (index as u64 * self.length as u64 / self.parts as u64) as usize;
        start(index)..start(index + 1)
    }

    #[inline]
    pub fn part_of(self, at: usize) -> usize {
        // Dividing would be much of the time that reading one cell takes.
        if self.parts == 1 {
            return 0;
        }
        (((at as u64 + 1) * self.parts as u64 - 1) / self.length as u64) as usize
    }

    /// The parts that hold any of `range`, which must not be empty.
    pub fn parts_of(self, range: Range<usize>) -> Range<usize> {
        self.part_of(range.start)..self.part_of(range.end - 1) + 1
    }

    pub fn shortest(self) -> usize {
        self.length / self.parts
    }

    pub fn longest(self) -> usize {
        self.length.div_ceil(self.parts)
    }
}

/// The shape that all the tiles of a board share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Layout {
    pub wrap: bool,
    /// Words in a vector.
    pub lanes: usize,
    /// Lanes in a slab.
    pub slab_lanes: usize,
    /// Vectors in a row.
    pub columns: usize,
    /// The board's width, cut into panels.
    pub panels: Split,
    /// The board's height, cut into slabs: [`slabs_per_tile`](Self::slabs_per_tile) for each band.
    pub slabs: Split,
    /// The height of a slab's upper or lower halo.
    pub halo_rows: usize,
    /// The rows in a block, or `None` if the whole tile fits in cache.
    pub block_rows: Option<usize>,
    /// The most generations in a sweep: as many as the halos last, if there are other tiles.
    pub depth: usize,
    /// The threads that the tiles are shared among.
    pub threads: usize,
}

/// Where a cell is in a row of a slab.
#[derive(Clone, Copy)]
pub(super) struct CellPosition {
    pub column: usize,
    /// Counted from the slab's first lane.
    pub lane: usize,
    pub bit: u32,
}

impl Layout {
    /// A power of two, as the lanes are.
    #[inline]
    pub fn slabs_per_tile(&self) -> usize {
        1 << (self.lanes.trailing_zeros() - self.slab_lanes.trailing_zeros())
    }

    pub fn bands(&self) -> usize {
        self.slabs.parts / self.slabs_per_tile()
    }

    /// Tiles are numbered in reading order.
    pub fn tiles(&self) -> usize {
        self.bands() * self.panels.parts
    }

    /// The tile that is `step.0` panels right of `tile` and `step.1` bands below it, if any.
    pub fn neighbor(&self, tile: usize, step: (isize, isize)) -> Option<usize> {
        let along = |at: usize, step: isize, count: usize| match at.checked_add_signed(step) {
            Some(next) if next < count => Some(next),
            Some(_) => self.wrap.then_some(0),
            None => self.wrap.then_some(count - 1),
        };
        let panels = self.panels.parts;
        let panel = along(tile % panels, step.0, panels)?;
        Some(along(tile / panels, step.1, self.bands())? * panels + panel)
    }

    /// The tiles that touch `tile`, at a side or a corner. On a small torus, some come twice.
    pub fn neighbors(&self, tile: usize) -> impl Iterator<Item = usize> {
        const STEPS: [(isize, isize); 8] =
            [(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)];
        STEPS.into_iter().filter_map(move |step| self.neighbor(tile, step))
    }

    /// The board's rows that a band owns.
    pub fn band_rows(&self, band: usize) -> Range<usize> {
        let last = (band + 1) * self.slabs_per_tile() - 1;
        self.slabs.part(band * self.slabs_per_tile()).start..self.slabs.part(last).end
    }

    /// Whether any slab has a neighbour above or below it.
    pub fn needs_row_halos(&self) -> bool {
        self.wrap || self.slabs.parts > 1
    }

    /// Whether a tile's row wraps onto itself. A torus of several panels wraps through its halos.
    #[inline]
    pub fn rows_wrap(&self) -> bool {
        self.wrap && self.panels.parts == 1
    }

    /// Whether a tile holds the board's whole height and fits in cache. Its upper and lower halos
    /// are then one row deep, and are refreshed from its own rows in every generation.
    pub fn refreshes_each_generation(&self) -> bool {
        self.block_rows.is_none() && self.bands() == 1
    }

    /// Whether a row is one or two words in one lane, so that a single walk steps all of it.
    pub fn is_narrow(&self) -> bool {
        self.slab_lanes == 1 && self.columns <= 2
    }

    /// The columns of a tile, including the spare one.
    pub fn stored_columns(&self) -> usize {
        self.columns + usize::from(!self.is_narrow())
    }

    /// The rows of a tile, including its halos.
    pub fn rows(&self) -> usize {
        self.slabs.longest() + 2 * self.halo_rows
    }

    pub fn row_words(&self) -> usize {
        self.columns * self.lanes
    }

    /// The vectors from one column to the next.
    pub fn stride(&self) -> usize {
        padded_stride(self.rows(), self.lanes)
    }

    /// The position of cell number `offset` of a tile's row.
    #[inline]
    pub fn position_of(&self, offset: usize) -> CellPosition {
        let place = offset / self.columns;
        CellPosition { column: offset % self.columns, lane: place / 64, bit: place as u32 % 64 }
    }
}

/// The vectors from one column of this many rows to the next.
///
/// Columns that start a multiple of half a page apart compete for the same cache sets, and their
/// loads stall on each other's stores. So they are padded; long columns can afford more.
pub(crate) fn padded_stride(rows: usize, lanes: usize) -> usize {
    let line = 8 / lanes;
    let mut lines = rows.div_ceil(line)..;
    let lines = match lines.start {
        ..56 => None,
        56..512 => lines.find(|lines| (4..=28).contains(&(lines % 32))),
        512.. => lines.find(|lines| lines % 64 == 17),
    };
    lines.map_or(rows, |lines| lines * line)
}

#[inline(always)]
pub(super) fn overlap(a: Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
}
