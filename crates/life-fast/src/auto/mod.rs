//! The engine that uses dense, sparse or HashLife, whichever is fastest for the board and the run.
//!
//! The [`simulation`] steps the [`active`] engine. At intervals it checks whether the caller's
//! [`usage`] would be faster on the other tile engine, and hashes the board in search of a
//! [`period`] to jump over. A long advance may begin a [`trial`] of HashLife.

mod active;
mod period;
mod simulation;
#[cfg(test)]
mod tests;
mod trial;
mod trial_steps;
mod tuning;
mod usage;

use life_core::{Board, CellStorage, Engine, Features, LoadOptions, Result, Simulation};
use simulation::AutoSim;
use tuning::Tuning;

use crate::vector::Backend;

/// The best engine for the board and the CPU. Use this one unless you are measuring another.
///
/// It starts as [`Dense`](crate::Dense) or [`Sparse`](crate::Sparse), and switches in either
/// direction as the board becomes busier or settles, if both fit in the memory budget during the
/// switch. It also weighs how many windows, bytes and pixels are copied, and how short the advances
/// are. If advances are long it tries [`HashLife`](crate::HashLife), and stays there for as long as
/// that is faster. Once it has proved that the board repeats, it jumps over whole periods:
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
    backend: Backend,
    tuning: Tuning,
}

impl Auto {
    /// The engine that chooses for you.
    pub fn new() -> Self {
        Self::on(Backend::widest())
    }

    pub(crate) fn on(backend: Backend) -> Self {
        Self { backend, tuning: Tuning::DEFAULT }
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

    fn features(&self) -> Features {
        Features::TWO_STATE_RULES | Features::GOLLY_B0 | Features::SURFACES
    }

    fn cell_storage(&self) -> CellStorage {
        CellStorage::Adaptive
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        board.validate_for(self.features())?;
        let tuning = self.tuning.for_rule(board.rule());
        Ok(Box::new(AutoSim::load(tuning, self.backend, board, options.memory)?))
    }
}
