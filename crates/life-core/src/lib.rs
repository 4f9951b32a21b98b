//! Conway's Game of Life in its plainest form, and the vocabulary that faster engines share.
//!
//! For one step of a small board, [`step_board`] is the whole job:
//!
//! ```
//! let next = life_core::step_board(&[[true, false, true], [false, true, false]])?;
//! assert_eq!(next, [[false, true, false], [false, true, false]]);
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! For more, an [`Engine`] loads a [`Board`] and gives back a [`Simulation`] to step and read.
//! The engine here is the naive [`Reference`]; the fast ones are in `life-fast`.
//!
//! ```
//! use life_core::{Board, Edges, Engine, Reference};
//!
//! let glider = Board::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
//! assert_eq!(glider.edges(), Edges::Open);
//!
//! let mut sim = Reference::new().load(glider)?;
//! sim.advance(40)?;
//! assert_eq!((sim.bounds().x, sim.bounds().y, sim.population()), (10, 10, 5));
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! Everywhere, `x` runs across and `y` down, and a size is width, then height.

#![forbid(unsafe_code)]

mod bits;
mod board;
mod edges;
mod engine;
mod error;
mod grid;
mod limits;
mod memory;
mod rect;
mod reference;
mod rule;
mod run;
mod scan;
mod simulation;
mod view;
mod window;

pub use board::{Board, BoardBuilder, RowSource};
pub use edges::Edges;
pub use engine::{CellStorage, Engine, LoadOptions};
pub use error::{Error, Result};
pub use grid::Grid;
pub use memory::MemoryBudget;
pub use rect::{MAX_SIDE, Rect};
pub use reference::{Reference, step_board};
pub use rule::Rule;
pub use run::Run;
pub use simulation::{Progress, Simulation};
pub use view::View;
pub use window::{RowsMut, Window};
