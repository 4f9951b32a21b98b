//! Ways to tell whether two generations are the same, from a hint to a proof.

use std::hash::{BuildHasher, Hash, Hasher};

use life_core::{Board, BoardBuilder, MemoryBudget, Rect, Result, Simulation, Window};

use crate::pieces::pieces;
use crate::stepper::set_like;

/// The side of the square of cells that a cheap hash takes in.
const PATCH_SIDE: u64 = 128;

/// A few cells in the middle of `area`.
pub(super) fn middle_of(area: Rect) -> Rect {
    let start = |from: i64, length: u64| from + (length.saturating_sub(PATCH_SIDE) / 2) as i64;
    Rect::new(start(area.x, area.width), start(area.y, area.height), PATCH_SIDE, PATCH_SIDE)
        .intersection(area)
}

/// A hash of the cells in a small area.
pub(super) fn patch_hash(
    sim: &dyn Simulation,
    area: Rect,
    hasher: &impl BuildHasher,
) -> Result<u64> {
    let mut hash = hasher.build_hasher();
    hash_area(sim, area, &mut hash)?;
    Ok(hash.finish())
}

/// A hash of the population, the reach and a few cells. It costs about a generation or two.
pub(crate) fn summary_hash(sim: &dyn Simulation, hasher: &impl BuildHasher) -> Result<u64> {
    let live = sim.live_bounds();
    Ok(hasher.hash_one((sim.population(), live, patch_hash(sim, middle_of(live), hasher)?)))
}

/// A hash of every cell, whichever engine holds them.
pub(crate) fn full_hash(sim: &dyn Simulation, hasher: &impl BuildHasher) -> Result<u64> {
    /// A run costs about as much to find as this many cells do to read.
    const CELLS_PER_RUN: u64 = 512;
    let (mut hash, live) = (hasher.build_hasher(), sim.live_bounds());
    live.hash(&mut hash);
    if live.width.saturating_mul(live.height) / CELLS_PER_RUN < sim.population() {
        pieces(live).try_for_each(|area| hash_area(sim, area, &mut hash))?;
    } else {
        sim.runs().for_each(|run| run.hash(&mut hash));
    }
    Ok(hash.finish())
}

fn hash_area(sim: &dyn Simulation, area: Rect, hash: &mut impl Hasher) -> Result<()> {
    let mut window = Window::new(area)?;
    sim.read_window(&mut window);
    area.rows().for_each(|y| window.row(y).hash(hash));
    Ok(())
}

/// A snapshot within a budget, in memory that follows the live cells.
pub(crate) fn copy(sim: &dyn Simulation, memory: MemoryBudget) -> Result<Board> {
    let mut cells = BoardBuilder::new().with_memory(memory);
    sim.runs().try_for_each(|run| cells.add(run))?;
    set_like(cells.finish()?, sim)
}

/// Whether the same cells are alive as in a [`copy`].
pub(crate) fn is_same(sim: &dyn Simulation, copy: &Board) -> bool {
    sim.runs().map(Some).eq(copy.runs().map(Result::ok))
}
