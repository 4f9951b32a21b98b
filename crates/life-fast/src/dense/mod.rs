//! The dense engine: every cell, every generation, in place.
//!
//! # Rows are interleaved
//!
//! With `W` vectors to a row, cell `x` is stored in vector `x % W`, at *place* `x / W`. The places
//! of a vector are its bits, numbered through all its lanes. The same vector of every row makes a
//! *column*. With `W = 4`:
//!
//! ```text
//!              ghost │ column 0   column 1   column 2   column 3 │ ghost
//!   place 0      ·   │    0          1          2          3     │   4
//!   place 1      3   │    4          5          6          7     │   8
//!   place 2      7   │    8          9         10         11     │   ·
//! ```
//!
//! A cell's neighbours are then the same bit of the adjacent vectors, so stepping needs no
//! shifts. Only the two *ghost columns* do: they are the row's own last column moved up a place,
//! and its first moved down. Dead and wrapped edges differ only at the dots ([`row_ends`]).
//!
//! # A board is cut into tiles
//!
//! ```text
//!              panel 0        panel 1                 a tile of a narrow board
//!           ┌────────────┬─────────────┐          lanes 0 1 │ 2 3 │ 4 5 │ 6 7
//!   band 0  │    tile    │    tile     │               ┌────┼─────┼─────┼────┐
//!           ├────────────┼─────────────┤          halo │░░░░│░░░░░│░░░░░│░░░░│
//!   band 1  │    tile    │    tile     │          slab │ 0  │  1  │  2  │ 3  │
//!           └────────────┴─────────────┘          halo │░░░░│░░░░░│░░░░░│░░░░│
//! ```
//!
//! *Bands* give each thread rows of its own. *Panels* keep a row short enough for many to fit in
//! cache. On a board too narrow to fill the vectors, each band is cut again into *slabs*, which are
//! stored side by side in different lanes. A [`plan`] chooses the [`layout`].
//!
//! # Tiles step independently
//!
//! Each slab has a [`halo`], a copy of the cells around it. Each generation invalidates one more
//! layer of the halo, so with a halo 64 deep a tile waits for its neighbours once in 64
//! generations. The loops, outermost first:
//!
//! | Module | Steps | Generations |
//! |---|---|---|
//! | [`simulation`] | the board, its tiles shared among [`workers`] | a [`schedule`] of sweeps |
//! | [`sweep`] | a tile, a [`block`] of rows at a time while that is in cache | as many as the halo lasts |
//! | [`wide`], [`narrow`] | a block, in place, a group of two columns at a time | one |
//! | [`circuit`](crate::circuit) | a column group, two rows at a time | one |
//!
//! The [`store`] holds the tiles. Cells go in and out by [`transfer`] and [`transpose`]. On the
//! open plane, the board keeps [`growing`] ahead of the pattern. Sides that are joined with a shift
//! or a twist are joined by a [`ring`] of copies.

mod block;
mod count;
mod growing;
mod halo;
mod layout;
mod locked;
mod narrow;
mod plan;
mod ring;
mod row_batch;
mod row_ends;
mod schedule;
mod simulation;
mod store;
mod sweep;
#[cfg(test)]
mod tests;
mod tile;
mod transfer;
mod transpose;
mod wide;
mod workers;

pub(crate) use growing::padded_bounds;
pub(crate) use layout::padded_stride;
use life_core::{
    Board, CellStorage, Engine, Features, LoadOptions, MemoryBudget, Result, Simulation,
};
use plan::Tuning;
pub(crate) use simulation::DenseSim;
use simulation::Setup;
pub(crate) use transpose::Transpose;

use crate::vector::Backend;

/// The engine that steps every cell in every generation, so that its speed does not depend on
/// what is alive.
///
/// It takes any size, rule and edges. A large board needs little more than a bit a cell, unless it
/// is only a few words wide or a few rows high. On the open plane it steps a rectangle that grows
/// with the pattern, which is slow for cells that lie far apart.
#[derive(Clone, Debug)]
pub struct Dense {
    backend: Backend,
    name: String,
    tuning: Tuning,
}

impl Dense {
    /// The dense engine on the widest back end that this CPU has. Its name is `dense`.
    pub fn new() -> Self {
        Self { backend: Backend::widest(), name: "dense".into(), tuning: Tuning::DEFAULT }
    }

    /// The engine pinned to one back end. Its name says which, as in `dense:avx2`.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, name: format!("dense:{}", backend.name()), ..self }
    }

    pub(crate) fn start(&self, board: Board, memory: MemoryBudget) -> Result<DenseSim> {
        board.validate_for(self.features())?;
        let Self { name, backend, tuning } = self.clone().with_backend(self.backend);
        let setup = Setup { name, backend, tuning, memory };
        DenseSim::load(board, setup)
    }
}

impl Default for Dense {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for Dense {
    fn name(&self) -> &str {
        &self.name
    }

    fn features(&self) -> Features {
        Features::TWO_STATE_RULES | Features::GOLLY_B0 | Features::SURFACES
    }

    fn cell_storage(&self) -> CellStorage {
        CellStorage::Dense
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        Ok(Box::new(self.start(board, options.memory)?))
    }
}
