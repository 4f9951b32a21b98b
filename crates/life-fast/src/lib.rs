//! Fast engines for Conway's Game of Life and every other two-state rule of range 1.
//!
//! Load a [`Board`](life_core::Board) once, then step it and read it in the engine's own memory
//! layout:
//!
//! ```
//! use life_core::{Board, Edges, Engine};
//! use life_fast::Auto;
//!
//! let board = Board::soup(2048, 2048, 0.5, 7)?.with_edges(Edges::Wrap);
//! let mut sim = Auto::new().load(board)?;
//! sim.advance(1_000)?;
//! println!("{}", sim.population());
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! For rows of bools, [`step_board`] does all of this in one call. A [`Batch`] steps one board of
//! bytes in place, or any number of them. To find when a board starts to repeat, use a
//! [`CycleSearch`].
//!
//! # Threads
//!
//! Large boards are loaded and stepped on the current `rayon` pool; small ones stay on the calling
//! thread. A board is divided among the threads when it is loaded, so to use a pool of your own,
//! both load and step inside its `install`. To use no pool, call [`single_threaded`]. The cells
//! never depend on the number of threads.
//!
//! # Generated code
//!
//! With the default feature `jit`, a rule other than B3/S23 becomes machine code at run time, on
//! CPUs with AVX-512 or AVX2. Without it, or where the system gives no executable memory, the same
//! rule runs more slowly and gives the same cells.

mod auto;
mod batch;
mod bulk;
mod circuit;
mod cycle;
mod dense;
mod engines;
mod hashlife;
#[cfg_attr(not(feature = "unstable-scratch-plane"), allow(dead_code))]
mod scratch;
mod sparse;
#[cfg(test)]
mod testing;
mod threads;
mod vector;
mod words;

pub use auto::Auto;
pub use batch::{Batch, step_board};
pub use cycle::{Cycle, CycleSearch, SearchOutcome};
pub use dense::Dense;
pub use engines::{EngineInfo, engines};
pub use hashlife::HashLife;
#[cfg(feature = "unstable-scratch-plane")]
pub use scratch::{PlaneSummary, ScratchPlane};
pub use sparse::Sparse;
pub use threads::single_threaded;
pub use vector::Backend;
