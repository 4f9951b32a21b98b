//! Says what a Game of Life pattern is, how long it lives and what it leaves, and counts the objects
//! in millions of random soups. It takes any two-state rule of range 1 without B0.
//!
//! ```
//! use life_census::{Identity, SoupSearch, identify};
//! use life_core::Board;
//!
//! let glider = identify(&Board::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?)?;
//! let object = glider.object().unwrap();
//! assert_eq!((object.apgcode(), object.name()), ("xq4_153", Some("glider")));
//!
//! let r_pentomino = identify(&Board::from_cells([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])?)?;
//! assert!(matches!(r_pentomino, Identity::Settles { lifespan: 1103, .. }));
//! assert_eq!(r_pentomino.census().unwrap()["xq4_153"], 6);
//!
//! let census = SoupSearch::new("k_test").run(0..2)?;
//! assert_eq!(census.objects["xp2_7"], 32);
//! # Ok::<(), life_core::Error>(())
//! ```
//!
//! Objects are named by their *apgcodes*, as on Catagolue. `life-formats` reads those codes. What is
//! counted are *strict objects*: a bi-block is two blocks, but the halves of an aircraft carrier need
//! each other, and so are one object.

#![forbid(unsafe_code)]

// Lists of cells, and periodic patterns.
mod apgcode;
mod cell;
mod names;
mod near;
mod orientation;
mod phases;
mod separate;
mod sets;

// From a pattern to its ash.
mod cluster;
mod escape;
mod settle;
mod track;

// The answers.
mod growth;
mod identify;
mod identity;
mod lifespan;
mod object;
mod pattern;
mod search;
mod ships;

pub use identify::{IdentifyOptions, identify, identify_with};
pub use identity::Identity;
pub use names::common_name;
pub use object::Object;
pub use search::{Census, SoupSearch, Symmetry};
pub use ships::{has_escaping_ship, ships_in};
