//! How a board is cut into panels, bands and slabs.

use std::ops::Range;

use super::transpose::MAX_COLUMNS;

/// The sizes that decide a layout. They change speed, never cells; tests shrink them to bring
/// every seam onto a small board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The longest row of a tile. A sweep keeps `block_rows + 3 * depth` rows in the L2 cache.
    pub row_bytes: usize,
    /// The rows that a sweep takes through its generations together.
    pub block_rows: usize,
    /// The most generations in a sweep.
    pub depth: usize,
    /// Fewer cells than this are not worth a thread.
    pub cells_per_thread: u64,
    /// A band this high loses so little to its margins that a thread can be given several.
    pub tall_band: usize,
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        row_bytes: 2048,
        block_rows: 64,
        depth: 64,
        cells_per_thread: 1 << 21,
        tall_band: 4096,
    };
}

/// A length cut into parts that differ by at most one.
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

    /// The parts that hold any of `range`, which must not be empty.
    pub fn parts_of(self, range: Range<usize>) -> Range<usize> {
        let part_of = |at: usize| ((at as u64 + 1) * self.parts as u64 - 1) / self.length as u64;
        part_of(range.start) as usize..part_of(range.end - 1) as usize + 1
    }

    fn shortest(self) -> usize {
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
    /// The board's height, cut into slabs.
    pub slabs: Split,
    /// The places in a panel's left or right margin; 0 if there is one panel.
    pub margin_places: usize,
    /// The rows in a slab's upper or lower margin. A lone slab with dead edges has one, which
    /// stays dead.
    pub margin_rows: usize,
    /// The rows that a sweep takes together.
    pub block_rows: usize,
    /// The most generations in a sweep.
    pub depth: usize,
    /// Whether the tiles are worth sharing among threads.
    pub parallel: bool,
}

impl Layout {
    /// The fastest layout for a board that has cells.
    pub fn plan(width: usize, height: usize, wrap: bool, lanes: usize, tuning: Tuning) -> Self {
        let threads = match width as u64 * height as u64 / tuning.cells_per_thread {
            0 | 1 => 1,
            worth => rayon::current_num_threads().min(worth.try_into().unwrap_or(usize::MAX)),
        };
        let most_columns = (tuning.row_bytes / (8 * lanes)).clamp(1, MAX_COLUMNS);
        let (panels, margin_places) = cut_panels(width, most_columns, lanes);
        let bands = count_bands(height, panels.parts, threads, tuning);

        let folded = |slab_lanes: usize| {
            let slabs = Split { length: height, parts: height.min(bands * lanes / slab_lanes) };
            let columns = panels.longest().div_ceil(64 * slab_lanes - 2 * margin_places);
            let mut layout = Self {
                wrap,
                lanes,
                slab_lanes,
                columns,
                panels,
                slabs,
                margin_places,
                margin_rows: 1,
                block_rows: tuning.block_rows,
                depth: tuning.depth,
                parallel: threads > 1,
            };
            if layout.has_row_seams() {
                // Deep margins waste steps and memory, and shallow ones make for many sweeps.
                layout.depth = slabs.shortest().isqrt().min(tuning.depth);
                layout.margin_rows = layout.depth;
            }
            layout
        };
        let narrower = (0..lanes.ilog2()).map(|power| folded(1 << power));
        let narrower =
            narrower.filter(|layout| panels.parts == 1 && layout.columns <= most_columns);
        narrower.fold(folded(lanes), |a, b| if a.cost() <= b.cost() { a } else { b })
    }

    /// The work in a generation of one tile, roughly, in vectors stepped.
    fn cost(&self) -> u64 {
        const GHOSTS: u64 = 2;
        const COPYING_MARGINS: u64 = 4;
        let extra_rows = if self.has_row_seams() { self.depth as u64 + COPYING_MARGINS } else { 0 };
        (self.columns as u64 + GHOSTS) * (self.slabs.longest() as u64 + extra_rows)
    }

    /// Whether any slab has live cells above or below it.
    pub fn has_row_seams(&self) -> bool {
        self.wrap || self.slabs.parts > 1
    }

    /// The slabs that fit in a tile.
    pub fn folds(&self) -> usize {
        self.lanes / self.slab_lanes
    }

    pub fn bands(&self) -> usize {
        self.slabs.parts.div_ceil(self.folds())
    }

    /// The board's rows that a band owns.
    pub fn band_rows(&self, band: usize) -> Range<usize> {
        let last = ((band + 1) * self.folds()).min(self.slabs.parts) - 1;
        self.slabs.part(band * self.folds()).start..self.slabs.part(last).end
    }

    /// The cells in a left or right margin.
    pub fn margin_cells(&self) -> usize {
        self.margin_places * self.columns
    }

    /// The rows of a tile, with its margins.
    pub fn rows(&self) -> usize {
        self.slabs.longest() + 2 * self.margin_rows
    }

    /// The vectors from one column to the next.
    pub fn stride(&self) -> usize {
        // Columns that start a whole number of pages apart compete for the same cache sets, and
        // their loads wait for each other's stores. So long ones are staggered by over a quarter.
        let page = 4096 / (8 * self.lanes);
        match self.rows() {
            rows if rows < 8 * page => rows,
            rows => (rows - page / 4).next_multiple_of(page) + page / 4 + 1,
        }
    }
}

/// Cuts the width into as few panels as will do, and gives the places in each of their margins.
fn cut_panels(width: usize, most_columns: usize, lanes: usize) -> (Split, usize) {
    let places = 64 * lanes;
    if width <= most_columns * places {
        return (Split { length: width, parts: 1 }, 0);
    }
    let margin = lanes.div_ceil(2);
    (Split { length: width, parts: width.div_ceil(most_columns * (places - 2 * margin)) }, margin)
}

/// Enough bands for every thread to have as many tiles as the others. With several each, a thread
/// that falls behind can be helped.
fn count_bands(height: usize, panels: usize, threads: usize, tuning: Tuning) -> usize {
    const TILES_PER_THREAD: usize = 4;
    if threads == 1 {
        return 1;
    }
    let wanted = (TILES_PER_THREAD * threads).div_ceil(panels);
    let even = (1..wanted).find(|bands| (bands * panels).is_multiple_of(threads)).unwrap_or(wanted);
    even * (wanted.min(height / tuning.tall_band) / even).max(1)
}
