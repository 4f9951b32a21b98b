//! Estimates of the time that each path takes, to choose between them. They affect speed, never
//! cells.
//!
//! The unit is the time that the dense kernel takes for one vector, a nanosecond or two. Packing
//! and unpacking the bytes is the same on every path, so it counts only toward using threads.

use life_core::Edges;

use super::group::Group;
use super::plain::PlainShape;
use super::setup::Setup;

/// A group larger than this does not stay in cache.
const MAX_GROUP_BYTES: f64 = (1 << 20) as f64;

/// About the generation at which a small soup settles.
pub(super) const TYPICAL_LIFESPAN: u64 = 1000;

/// By about this generation, the engine has found a board's period and jumps to the end.
///
/// If the boards never repeat, this guess makes a long run some ten times as slow as in a group.
/// The opposite guess could make it endless, since a group never jumps.
const GENERATIONS_TO_JUMP: u64 = 8192;

/// What a `CycleSearch` costs even on a board that settles at once, in generations.
const MIN_SEARCH_GENERATIONS: f64 = 4000.0;

/// Less work than this would be finished before a second thread had woken up.
const WORTH_THREADS: f64 = 100_000.0;

#[derive(Clone, Copy)]
struct Cost {
    /// Converting to the path's layout and back.
    fixed: f64,
    generation: f64,
}

impl Cost {
    fn of(self, generations: u64) -> f64 {
        self.fixed + self.generation * generations as f64
    }
}

/// The costs for the boards of one batch.
pub(super) struct Costs {
    /// For one board. Infinite unless the rule is Life-like, and the edges dead or wrapped.
    plain: Cost,
    engine: Cost,
    /// For a group, however many boards it has. Infinite for large boards, and on a surface.
    group: Cost,
    /// Packing and unpacking one board.
    bytes: f64,
}

impl Costs {
    pub fn new(setup: &Setup) -> Self {
        let shape @ PlainShape { lanes, columns, strips } = PlainShape::of(setup);
        let (width, height) = (setup.width as f64, setup.height as f64);
        let (lanes, columns, strips) = (lanes as f64, columns as f64, strips as f64);
        let (cells, words) = (width * height, columns * height);
        // For a board of a few long rows, plain rows need many times its own memory.
        let extra_words = shape.words() as f64 - words;
        // Slicing a cell takes longer as the group takes more of the cache.
        let cache_share = cells * lanes * 8.0 / MAX_GROUP_BYTES;
        let needs_engine = matches!(setup.edges, Edges::Surface(_));
        let fits_group = cache_share <= 1.0 && !needs_engine;
        let slicing = if fits_group { 7.0 + 24.0 * cache_share } else { f64::INFINITY };
        let fits_rows = setup.rule.is_life_like() && !needs_engine;
        let packing = 40.0 + 2.0 * height + 0.5 * extra_words;
        Self {
            plain: Cost {
                fixed: if fits_rows { packing } else { f64::INFINITY },
                generation: 8.0 + strips * (2.0 + 3.0 * columns),
            },
            engine: Cost {
                fixed: 4000.0 + 30.0 * height + 4.0 * words,
                generation: 10.0 + 1.2 * words / lanes,
            },
            group: Cost {
                fixed: 200.0 + slicing * cells,
                generation: 10.0 + width * (height + 3.0),
            },
            bytes: 6.0 + cells / 16.0,
        }
    }

    /// Whether one board is stepped faster as plain rows than by an engine.
    pub fn is_plain_faster(&self, generations: u64) -> bool {
        self.plain.of(generations) <= self.engine_with_jumps(generations)
    }

    /// Whether this many boards, whose counts of generations have this `median` and this `most`,
    /// are stepped faster as one group than one by one.
    pub fn is_group_faster_to_step(&self, boards: usize, median: u64, most: u64) -> bool {
        self.group.of(most) < boards as f64 * self.one_board(median)
    }

    /// Whether the populations of this many boards are found faster in one group than with an
    /// engine for each board.
    pub fn is_group_faster_to_count(&self, boards: usize, generations: u64) -> bool {
        // Calling an engine for one generation at a time.
        const CALLS: f64 = 200.0;
        let engine = Cost { generation: self.engine.generation + CALLS, ..self.engine };
        self.group.of(generations) < boards as f64 * engine.of(generations)
    }

    /// Whether to go on searching a group that still has this many unsettled boards after this many
    /// generations. The estimate is that the group needs as many generations again, whereas a
    /// `CycleSearch` for each board would start from the beginning.
    pub fn is_group_faster_to_search(&self, boards: usize, generations: u64) -> bool {
        let searched = MIN_SEARCH_GENERATIONS + 2.0 * generations as f64;
        let one_board = 4.0 * self.engine.fixed + searched * self.engine.generation;
        self.group.of(generations) < boards as f64 * one_board
    }

    /// Whether to use the thread pool for this many boards, with this many generations each.
    pub fn is_worth_threads(&self, boards: usize, generations: u64, setup: &Setup) -> bool {
        let groups = boards.div_ceil(Group::capacity(setup)) as f64;
        let (boards, in_groups) = (boards as f64, groups * self.group.of(generations));
        boards * self.bytes + in_groups.min(boards * self.one_board(generations)) > WORTH_THREADS
            && crate::threads::available() > 1
    }

    fn one_board(&self, generations: u64) -> f64 {
        self.plain.of(generations).min(self.engine_with_jumps(generations))
    }

    fn engine_with_jumps(&self, generations: u64) -> f64 {
        self.engine.of(generations.min(GENERATIONS_TO_JUMP))
    }
}
