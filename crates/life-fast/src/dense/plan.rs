//! Choosing the fastest layout for a board.

use super::layout::{HALO_WIDTH, Layout, Split};
use super::store::Store;
use super::transpose::MAX_COLUMNS;

/// The sizes that decide a layout. They affect speed, never cells. Tests shrink them, so that a
/// small board has every kind of boundary.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The most vectors in a row, up to [`MAX_COLUMNS`].
    pub columns: usize,
    /// The rows in a block, which should fit in the L2 cache.
    pub block_rows: usize,
    /// A tile no larger than this stays in cache without being cut into blocks.
    pub cached_bytes: usize,
    /// No tile is much larger than this, so that loading never holds much of a board twice.
    pub tile_bytes: u64,
    /// The deepest halo, at most [`HALO_WIDTH`].
    pub depth: usize,
    /// Fewer cells than this are not worth a thread.
    pub cells_per_thread: u64,
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        columns: MAX_COLUMNS,
        block_rows: 64,
        cached_bytes: 384 << 10,
        tile_bytes: 64 << 20,
        depth: 64,
        cells_per_thread: 1 << 19,
    };

    /// How many threads of the current pool to use for a board of this many cells.
    pub fn threads_for(&self, cells: u64) -> usize {
        match cells / self.cells_per_thread {
            // Asking for the size of the global pool would start it.
            0 | 1 => 1,
            worth => crate::threads::available().min(worth.try_into().unwrap_or(usize::MAX)),
        }
    }
}

/// The board and the machine that a layout is chosen for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Plan {
    /// At least 1.
    pub width: usize,
    /// At least 1.
    pub height: usize,
    pub wrap: bool,
    pub lanes: usize,
    /// From [`Tuning::threads_for`].
    pub threads: usize,
    pub tuning: Tuning,
}

impl Plan {
    /// The layout that should step fastest.
    pub fn best(&self) -> Layout {
        let panels = self.fewest_panels();
        let panel_bytes = self.width.div_ceil(64 * panels) as u64 * 8 * self.height as u64;
        let bands = panel_bytes.div_ceil(self.tuning.tile_bytes) as usize;
        let alone = self.best_slabs(panels, bands);
        if self.threads == 1 {
            return alone;
        }
        // Try some cuts that give every thread about the same number of tiles. More tiles balance
        // better, but their halos cost time and memory.
        const CHOICES: usize = 8;
        const NEGLIGIBLE_BYTES: u64 = 32 << 20;
        let max_bytes =
            Store::bytes(&alone).saturating_add((self.cells() / 8 / 25).max(NEGLIGIBLE_BYTES));
        let min_each = alone.tiles().div_ceil(self.threads);
        let mut best = self.best_slabs(panels, min_each * self.threads / panels);
        for panels in panels..panels + panels.min(self.threads) {
            for tiles_each in min_each..min_each + CHOICES {
                let layout =
                    self.best_slabs(panels, (tiles_each * self.threads / panels).max(bands));
                if Store::bytes(&layout) <= max_bytes {
                    best = faster(best, layout);
                }
            }
        }
        best
    }

    /// The fastest way to cut the bands into slabs.
    fn best_slabs(&self, panels: usize, bands: usize) -> Layout {
        let (panels, bands) = (Split { length: self.width, parts: panels }, bands.min(self.height));
        (0..self.lanes.ilog2())
            .filter(|power| panels.parts == 1 && bands * (self.lanes >> power) <= self.height)
            .map(|power| self.layout(panels, bands, 1 << power))
            .filter(|layout| layout.columns <= self.max_columns())
            .fold(self.layout(panels, bands, self.lanes), faster)
    }

    fn cells(&self) -> u64 {
        self.width as u64 * self.height as u64
    }

    /// A row has room for at least 512 cells, so that any panel can fill its neighbour's halo.
    fn max_columns(&self) -> usize {
        self.tuning.columns.max(8 / self.lanes)
    }

    fn fewest_panels(&self) -> usize {
        let (most, places) = (self.max_columns(), 64 * self.lanes);
        if self.width <= most * places {
            return 1;
        }
        // A board with few rows is faster with narrower panels, if a whole panel then fits in
        // cache.
        let cached = self.tuning.cached_bytes / (8 * self.lanes) / self.height;
        let columns = if cached >= MAX_COLUMNS / 2 { cached.min(most) } else { most };
        self.width.div_ceil(columns * places - 2 * HALO_WIDTH)
    }

    fn layout(&self, panels: Split, bands: usize, slab_lanes: usize) -> Layout {
        let Self { height, wrap, lanes, threads, tuning, .. } = *self;
        let slabs = Split { length: height, parts: bands * lanes / slab_lanes };
        let halos = if panels.parts > 1 { 2 * HALO_WIDTH } else { 0 };
        let columns = (panels.longest() + halos).div_ceil(64 * slab_lanes);
        let is_cached = slabs.longest() <= tuning.cached_bytes / (8 * lanes * columns);
        let mut layout = Layout {
            wrap,
            lanes,
            slab_lanes,
            columns,
            panels,
            slabs,
            halo_rows: 1,
            block_rows: (!is_cached).then_some(tuning.block_rows),
            depth: tuning.depth,
            threads,
        };
        if layout.needs_row_halos() && !layout.refreshes_each_generation() {
            // Deep halos waste steps and memory, and shallow ones need many sweeps.
            layout.depth = slabs.shortest().isqrt().min(tuning.depth);
            layout.halo_rows = layout.depth;
        } else if layout.refreshes_each_generation() && panels.parts == 1 {
            // A single tile waits for no neighbour, and if it is small, starting a sweep is the
            // main cost.
            layout.depth *= 16;
        }
        layout
    }
}

fn faster(a: Layout, b: Layout) -> Layout {
    if generation_time(&a) <= generation_time(&b) { a } else { b }
}

/// The time that a generation takes, roughly, in vectors stepped by one thread.
fn generation_time(layout: &Layout) -> f64 {
    // Threads never run quite in step, so now and then one waits for part of a tile.
    const WAITING: f64 = 0.07;
    // Bringing a tile into cache for a sweep, in generations.
    const FETCHING: f64 = 2.0;
    // Starting a walk and copying halos, in rows.
    const FIXED_ROWS: usize = 3;

    let ghosts = if layout.is_narrow() { 0.4 } else { 1.0 };
    let rows = layout.slabs.longest() + layout.halo_rows + FIXED_ROWS;
    let stays_in_cache = layout.block_rows.is_none() && layout.tiles() <= layout.threads;
    let fetching = if stays_in_cache { 0.0 } else { FETCHING / layout.depth as f64 };
    let tile = (layout.columns as f64 + ghosts) * rows as f64 * (1.0 + fetching);
    (layout.tiles().div_ceil(layout.threads) as f64 + WAITING) * tile
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(width: usize, height: usize, lanes: usize, threads: usize) -> Layout {
        Plan { width, height, wrap: false, lanes, threads, tuning: Tuning::DEFAULT }.best()
    }

    /// Each number of lanes, with each number of threads.
    fn machines(max_threads: usize) -> impl Iterator<Item = (usize, usize)> {
        (1..=max_threads).flat_map(|threads| [1, 2, 4, 8].map(|lanes| (lanes, threads)))
    }

    #[test]
    fn large_boards_keep_every_thread_busy() {
        let shapes = [
            (16_384, 16_384),
            (131_072, 131_072),
            (100, 100_000_000),
            (30_000_000, 100),
            (4_013_720, 100),
        ];
        for (width, height) in shapes {
            for (lanes, threads) in machines(128) {
                let layout = plan(width, height, lanes, threads);
                let turns = layout.tiles().next_multiple_of(threads);
                assert!(layout.threads == threads && layout.tiles() * 8 >= turns * 7, "{layout:?}");
            }
        }
    }

    #[test]
    fn a_large_board_takes_little_more_than_its_bits_on_any_pool() {
        for side in [131_072, 140_001, 1_000_000] {
            for (lanes, threads) in machines(64) {
                let layout = plan(side, side, lanes, threads);
                let ratio = Store::bytes(&layout) as f64 / ((side as f64).powi(2) / 8.0);
                // The rows of the portable back end are short, so halos take a larger share.
                assert!(ratio <= if lanes == 1 { 1.22 } else { 1.14 }, "{layout:?}");
            }
        }
    }

    #[test]
    fn thin_boards_take_little_more_than_their_words() {
        for (width, height) in [(1, 1 << 31), (64, 1 << 28), (1 << 23, 193), (1 << 23, 256)] {
            let layout = plan(width, height, 8, 2);
            let (bytes, words) = (Store::bytes(&layout), (width.div_ceil(64) * height) as u64);
            assert!(bytes <= words * 8 * 5 / 4, "{layout:?}");
            assert!(bytes / layout.tiles() as u64 <= 2 * Tuning::DEFAULT.tile_bytes);
        }
    }

    /// With `--nocapture`, prints the figures that the docs give.
    #[test]
    fn little_work_is_repeated_at_borders() {
        for (side, most) in [(4096, 0.2), (16_384, 0.1), (131_072, 0.02)] {
            for threads in [2, 16, 64] {
                let layout = plan(side, side, 8, threads);
                // The rows that are stepped twice, by their own slab and in a halo.
                let repeated = (layout.halo_rows - 1) * layout.slabs.parts;
                let (share, tiles) = (repeated as f64 / side as f64, layout.tiles());
                println!("{side}², {threads} threads: {tiles} tiles, {:.1}%", 100.0 * share);
                assert!(share <= most, "{layout:?}");
            }
        }
    }

    #[test]
    fn small_boards_stay_on_one_thread() {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
        let threads = |side: u64| pool.install(|| Tuning::DEFAULT.threads_for(side * side));
        assert_eq!([512, 1024, 4096].map(threads), [1, 2, 5]);
    }
}
