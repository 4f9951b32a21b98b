//! The sparse engine: only the cells near a change.
//!
//! # Tiles
//!
//! A [`tiling`] cuts the board into tiles of 48×32 [`cells`]. Only the [`tiles`] that have live
//! cells, or are about to, exist. Each keeps its last two generations, its *phases*.
//!
//! A [`visit`] steps one tile by up to 8 generations ([`history`]). It first adds a *halo* of 8
//! cells from the surrounding tiles, which makes a [`patch`] of 64×48 that fits in registers:
//!
//! ```text
//!        8        48        8
//!      ┌───┬──────────────┬───┐
//!    8 │░░░│░░░░░░░░░░░░░░│░░░│
//!      ├───┼──────────────┼───┤
//!   32 │░░░│     tile     │░░░│
//!      ├───┼──────────────┼───┤
//!    8 │░░░│░░░░░░░░░░░░░░│░░░│
//!      └───┴──────────────┴───┘
//! ```
//!
//! # Sleep
//!
//! A cell *changes* if it differs from two generations ago. It can do so only if it or a neighbour
//! changed in the previous generation. So a tile in which nothing changes, and which no change
//! touches, can *sleep*: its two phases simply alternate.
//!
//! Each of the [`rounds`] visits the tiles that have changes. If a change reaches another tile
//! during a visit, that tile is woken and visited in the same round. Visits read the old cells and
//! write to spare memory, so their order does not matter, threads can share them, and a round that
//! fails has changed nothing.
//!
//! # Memoisation
//!
//! Where the same few patterns recur, as with ships and guns, a [`memo`] of earlier visits and an
//! [`interner`] of their cells replace the stepping.
//!
//! Cells go in and out by [`transfer`].

mod cells;
mod history;
mod interner;
mod memo;
mod outcome;
mod patch;
mod rounds;
mod sample;
mod setup;
mod simulation;
#[cfg(test)]
mod tests;
mod tiles;
mod tiling;
mod transfer;
mod visit;

pub(crate) use cells::{HEIGHT as TILE_HEIGHT, WIDTH as TILE_WIDTH};
use life_core::{
    B0, Board, CellStorage, Edges, Engine, Error, Features, LoadOptions, MemoryBudget, Rect,
    Result, Simulation, View,
};
use rounds::TILE_BYTES;
pub(crate) use rounds::{AWAKE_TILE_BYTES, SparseSim, TILES_IN_CACHE};
pub(crate) use sample::{Sample, tiles_if_crowded, tiles_in};
use setup::{Setup, Tuning};
pub(crate) use simulation::snapshot_within;
use tiling::Tiling;
pub(crate) use transfer::cache_chunks;

use crate::circuit::{CompiledRule, Sides};
use crate::vector::Backend;

/// The engine that steps only where the board changes, so that empty space and settled ash cost
/// no time, and empty space no memory.
///
/// It takes any size and any rule, but not a [literal](B0::Literal) B0, nor sides that are joined
/// with a shift or a twist. On a board that is busy all over it is slower than
/// [`Dense`](crate::Dense), and takes several times the memory.
#[derive(Clone, Debug)]
pub struct Sparse {
    backend: Backend,
    name: String,
    tuning: Tuning,
}

impl Sparse {
    /// The sparse engine on the widest back end that this CPU has. Its name is `sparse`.
    pub fn new() -> Self {
        Self { backend: Backend::widest(), name: "sparse".into(), tuning: Tuning::DEFAULT }
    }

    /// The engine pinned to one back end. Its name says which, as in `sparse:avx2`.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, name: format!("sparse:{}", backend.name()), ..self }
    }

    pub(crate) fn takes(board: View) -> bool {
        Self::tiling_for(board).is_ok()
    }

    /// Checks that the engine takes this rule and these edges.
    fn tiling_for(board: View) -> Result<Tiling> {
        let (edges, rule) = (board.edges(), board.rule());
        let refuse = |what| Error::Unsupported(format!("sparse does not take {what}"));
        if rule.has_b0() && board.b0() == B0::Literal {
            return Err(refuse(format!(
                "{rule}: under a literal B0 no part of a board is at rest"
            )));
        }
        // Finding the bounds of a simulation on the open plane would read every cell.
        let bounds = if edges == Edges::Open { Rect::EMPTY } else { board.bounds() };
        Tiling::new(edges, bounds).ok_or_else(|| refuse(format!("the grid {edges}")))
    }

    pub(crate) fn start(&self, board: Board, memory: MemoryBudget) -> Result<SparseSim> {
        board.validate_for(self.features())?;
        let tiling = Self::tiling_for((&board).into())?;
        let Self { name, backend, tuning } = self.clone().with_backend(self.backend);
        let rule = CompiledRule::new(board.rule(), board.b0(), Sides::InWord, backend);
        let setup = Setup { name, backend, tuning, memory };
        let mut sim = SparseSim::new(setup, tiling, rule, board.generation());

        // Fail early on a board that is far too large.
        if let Some(tiles) = tiles_if_crowded(&board)? {
            memory.check((tiles * TILE_BYTES as f64) as u64)?;
            sim.add_windows(&board)?;
        } else {
            let cells = board.quadtree().map_or(0, |tree| tree.exact_population());
            memory.check(
                (cells as f64 / (TILE_WIDTH * TILE_HEIGHT) as f64 * TILE_BYTES as f64) as u64,
            )?;
            sim.add_runs(&board)?;
        }
        Ok(sim)
    }
}

impl Default for Sparse {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for Sparse {
    fn name(&self) -> &str {
        &self.name
    }

    fn features(&self) -> Features {
        Features::TWO_STATE_RULES | Features::GOLLY_B0 | Features::SURFACES
    }

    fn cell_storage(&self) -> CellStorage {
        CellStorage::Sparse
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        Ok(Box::new(self.start(board, options.memory)?))
    }
}
