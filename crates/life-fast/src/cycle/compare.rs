//! Comparing two generations: hashes, from the cheapest to the most thorough, and a proof.

use std::hash::{BuildHasher, Hash, Hasher};

use life_core::{Board, Error, MemoryBudget, Rect, Result, Simulation, Square, View};

use crate::sparse::cache_chunks;

/// The side of the square that the cheap hashes read.
const SQUARE_SIDE: u64 = 128;

/// A small square in the middle of `area`.
pub(super) fn middle_of(area: Rect) -> Rect {
    let start = |from: i64, length: u64| from + (length.saturating_sub(SQUARE_SIDE) / 2) as i64;
    Rect::new(start(area.x, area.width), start(area.y, area.height), SQUARE_SIDE, SQUARE_SIDE)
        .intersection(area)
}

/// The parity of the generation if the background alternates, and otherwise 0. Two boards with the
/// same stored cells are equal only if this is equal too.
fn phase(board: View) -> u64 {
    board.b0().is_odd_phase(board.rule(), board.generation()).into()
}

/// A hash of the cells in a small area.
pub(super) fn square_hash(
    sim: &dyn Simulation,
    area: Rect,
    hasher: &impl BuildHasher,
) -> Result<u64> {
    let mut hash = hasher.build_hasher();
    phase(sim.into()).hash(&mut hash);
    hash_area(sim, area, &mut hash)?;
    Ok(hash.finish())
}

/// A hash of the population, the live bounds and a small square. It costs a generation or two.
pub(crate) fn summary_hash(sim: &dyn Simulation, hasher: &impl BuildHasher) -> Result<u64> {
    let live = sim.live_bounds();
    Ok(hasher.hash_one((sim.population(), live, square_hash(sim, middle_of(live), hasher)?)))
}

/// A hash of every cell, whichever engine holds them.
pub(crate) fn full_hash(sim: &dyn Simulation, hasher: &impl BuildHasher) -> Result<u64> {
    /// Finding one run costs about as much as reading this many cells.
    const CELLS_PER_RUN: u64 = 512;
    let (mut hash, live) = (hasher.build_hasher(), sim.live_bounds());
    (phase(sim.into()), live).hash(&mut hash);
    if live.width.saturating_mul(live.height) / CELLS_PER_RUN < sim.population() {
        cache_chunks(live).try_for_each(|area| hash_area(sim, area, &mut hash))?;
    } else {
        sim.runs().for_each(|run| run.hash(&mut hash));
    }
    Ok(hash.finish())
}

/// Another hash of every cell, for a board that may be a tree with too many to read.
pub(super) fn tree_hash(sim: &dyn Simulation, mut hasher: &impl BuildHasher) -> Result<u64> {
    let live = sim.live_bounds();
    let tree = View::from(sim).to_quadtree(Square::at_corner_of(live), MemoryBudget::UNLIMITED)?;
    let root = tree.fold::<_, _, Error>(
        &mut hasher,
        |hasher, leaf| Ok(hasher.hash_one(leaf)),
        |hasher, _, quarters| Ok(hasher.hash_one(quarters)),
    )?;
    Ok(hasher.hash_one((phase(sim.into()), live, root)))
}

fn hash_area(sim: &dyn Simulation, area: Rect, hash: &mut impl Hasher) -> Result<()> {
    let window = View::from(sim).window(area)?;
    area.rows().for_each(|y| window.row(y).hash(hash));
    Ok(())
}

/// Whether `sim` has exactly the live cells of `snapshot`, on the same background.
pub(crate) fn is_same(sim: &dyn Simulation, snapshot: &Board) -> bool {
    if phase(sim.into()) != phase(snapshot.into()) {
        return false;
    } else if let Some((a, b)) = sim.quadtree().zip(snapshot.quadtree())
        && let Ok(is_same) = a.has_same_cells(&b, MemoryBudget::UNLIMITED)
    {
        return is_same;
    }
    sim.runs().map(Some).eq(snapshot.runs().map(Result::ok))
}

/// The periods to try when a hash repeats after `gap` generations: its divisors, smallest first.
pub(crate) fn divisors(gap: u64) -> Vec<u64> {
    let small = (1..=gap.isqrt()).filter(|&divisor| gap.is_multiple_of(divisor));
    let mut divisors: Vec<_> =
        small.clone().chain(small.rev().map(|divisor| gap / divisor)).collect();
    divisors.dedup();
    divisors
}
