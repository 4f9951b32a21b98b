//! Conway's Game of Life: boards, rules, the traits that every engine implements, and a simple
//! reference engine.
//!
//! To step a small board once, call [`step_board`]:
//!
//! ```
//! let next = life_core::step_board(&[[true, false, true], [false, true, false]])?;
//! assert_eq!(next, [[false, true, false], [false, true, false]]);
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! For more, an [`Engine`] loads a [`Board`] and returns a [`Simulation`] to step and read.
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
//! Everywhere, `x` grows to the right and `y` downward, and a size is width, then height. *Reading
//! order* is left to right within a row, with the rows from top to bottom.

#![forbid(unsafe_code)]

mod b0;
mod bits;
mod board;
mod buffer;
mod edges;
mod engine;
mod error;
mod features;
mod grid;
mod limits;
mod memory;
pub mod packing;
mod quadtree;
mod rect;
mod reference;
mod reference_engine;
mod rule;
mod run;
mod scan;
mod simulation;
mod stop_flag;
mod view;
mod window;

pub use b0::B0;
pub use board::builder::BoardBuilder;
pub use board::{Board, RowSource};
pub use edges::{Edges, Surface};
pub use engine::{CellStorage, Engine, LoadOptions};
pub use error::{Error, ErrorKind, Result};
pub use features::Features;
pub use grid::Grid;
pub use memory::MemoryBudget;
pub use quadtree::{Leaf, NodeId, NodeSummary, Quadtree, QuadtreeBuilder, Square};
pub use rect::{MAX_SIDE, Rect};
pub use reference::step_board;
pub use reference_engine::Reference;
pub use rule::Rule;
pub use run::Run;
pub use simulation::{Progress, Simulation};
pub use stop_flag::StopFlag;
pub use view::View;
pub use window::{RowsMut, Window};
