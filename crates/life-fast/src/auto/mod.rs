//! The engine that chooses: dense or sparse, whichever is cheaper for the board as it is now.
//!
//! The [`simulation`] steps one of them, and stops now and then to [`active`] the choice and to look
//! whether it can [`period`].

mod active;
mod period;
mod simulation;
#[cfg(test)]
mod tests;

use life_core::{Board, CellStorage, Edges, Engine, LoadOptions, Result, Simulation};
use simulation::AutoSim;

use crate::cycle::HASH_INTERVAL;

/// The best engine for the board and the CPU. Use this one unless you are measuring another.
///
/// It starts as [`Dense`](crate::Dense) or [`Sparse`](crate::Sparse), and changes over in either
/// direction as the board heats up or settles, if both fit in the memory budget for a moment. Once
/// it has proved that the board repeats, it jumps over whole periods:
///
/// ```
/// use life_core::{Board, Edges, Engine};
///
/// let soup = Board::soup(64, 64, 0.5, 1)?.with_edges(Edges::Wrap);
/// let mut sim = life_fast::Auto::new().load(soup)?;
/// sim.advance(1_000_000_000_000)?;
/// assert!(sim.generations_skipped() > 0);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// How it chooses may change from one release to the next; the cells will not.
#[derive(Clone, Debug)]
pub struct Auto {
    tuning: Tuning,
}

impl Auto {
    /// The engine that chooses for you.
    pub fn new() -> Self {
        Self { tuning: Tuning::DEFAULT }
    }
}

impl Default for Auto {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for Auto {
    fn name(&self) -> &str {
        "auto"
    }

    fn cell_storage(&self) -> CellStorage {
        CellStorage::Adaptive
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        Ok(Box::new(AutoSim::load(self.tuning, board, options.memory)?))
    }
}

/// Figures that were found by measuring. Tests change them, to force what is otherwise rare.
#[derive(Clone, Copy, Debug)]
struct Tuning {
    /// The generations between reviews of a dense board, at first. A change-over costs about as
    /// many.
    dense_check_interval: u64,
    /// The same for a sparse board, which has more to lose by waiting.
    sparse_check_interval: u64,
    /// How many times longer those get after each retreat or failure, so that a board on the
    /// borderline does not go to and fro.
    backoff: u64,
    /// A dense board of fewer sparse tiles than this is reviewed less often.
    small_tiles: f64,
    /// How many times cheaper sparse must seem, before dense gives way to it...
    speedup_for_sparse: f64,
    /// ...and dense, before sparse does.
    speedup_for_dense: f64,
    /// The generations between looks for a repeat.
    hash_interval: u64,
}

impl Tuning {
    const DEFAULT: Self = Self {
        dense_check_interval: 320,
        sparse_check_interval: 64,
        backoff: 2,
        small_tiles: 1000.0,
        speedup_for_sparse: 1.3,
        speedup_for_dense: 1.3,
        hash_interval: HASH_INTERVAL,
    };

    /// On the open plane dense must do better still: its frame has to be regrown, and patterns
    /// there are often regular enough for sparse to recall its visits.
    fn speedup_for_dense(&self, edges: Edges) -> f64 {
        self.speedup_for_dense * if edges == Edges::Open { 1.6 } else { 1.0 }
    }
}
