//! What the fast engines have in common, and what [`Auto`](crate::Auto) needs of them.

use life_core::{Board, Edges, MemoryBudget, Result, Simulation};

use crate::Backend;

/// A simulation of one of this crate's engines.
pub(crate) trait Stepper: Simulation {
    /// The memory that must be counted as in use while it lives.
    fn bytes(&self) -> u64;

    /// Changes the memory that it may grow to.
    fn set_memory(&mut self, memory: MemoryBudget);
}

/// What a simulation keeps of the call that loaded it.
#[derive(Clone)]
pub(crate) struct Setup<Tuning> {
    pub name: String,
    pub backend: Backend,
    pub tuning: Tuning,
    pub memory: MemoryBudget,
}

/// The name of an engine on one back end, such as `dense:avx2`.
pub(crate) fn pinned_name(engine: &str, backend: Backend) -> String {
    format!("{engine}:{}", backend.name())
}

/// These cells with the bounds, edges, rule and generation of a simulation.
pub(crate) fn set_like(cells: Board, sim: &dyn Simulation) -> Result<Board> {
    let board = if sim.edges() == Edges::Open { cells } else { cells.with_bounds(sim.bounds())? };
    Ok(board.with_edges(sim.edges()).with_rule(sim.rule()).with_generation(sim.generation()))
}
