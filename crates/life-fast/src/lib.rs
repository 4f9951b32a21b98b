//! Fast engines for Conway's Game of Life and every other Life-like rule.
//!
//! Load a [`Board`] once, then step it and read it in the engine's own memory layout:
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
//! For rows of bools, [`step_board`] does all of this in one call. To find when a board starts to
//! repeat, use a [`CycleSearch`].
//!
//! # Threads
//!
//! Large boards are loaded and stepped on the current `rayon` pool; small ones stay on the calling
//! thread. A board is divided among the threads when it is loaded, so to use a pool of your own,
//! both load and step inside its `install`. The cells never depend on the number of threads.

mod auto;
mod circuit;
mod cycle;
mod dense;
mod engines;
mod sparse;
#[cfg(test)]
mod testing;
mod vector;

pub use auto::Auto;
pub use cycle::{Cycle, CycleSearch, SearchOutcome};
pub use dense::Dense;
pub use engines::{EngineInfo, engines};
use life_core::{Board, Engine, Result};
pub use sparse::Sparse;
pub use vector::Backend;

/// A board after this many generations of Conway's rule. Cells outside the board are dead.
///
/// A fast version of [`life_core::step_board`].
///
/// ```
/// let blinker = [[false, true, false]; 3];
/// assert_eq!(life_fast::step_board(&blinker, 1_000)?, blinker);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
/// [`RaggedRows`](life_core::Error::RaggedRows), which names the row, if the rows differ in length.
pub fn step_board<R: AsRef<[bool]>>(rows: &[R], generations: u64) -> Result<Vec<Vec<bool>>> {
    let mut sim = Auto::new().load(Board::from_rows(rows)?)?;
    sim.advance(generations)?;
    sim.snapshot()?.to_grid()?.to_rows()
}
