//! Golly's macrocell format: a quadtree, one node a line, numbered from 1. The last is the root.
//!
//! ```text
//! [M2] (golly 3.3)
//! #R B3/S23:T64,48    the rule
//! #G 44               the generation
//! .*$..*$***$         a leaf of 8x8 cells
//! 4 1 0 0 1           a square of side 2^4: its NW, NE, SW and SE quarters; 0 is empty
//! ```
//!
//! The top-left cell of the root's SE quarter is (0, 1).

mod reader;
mod tree;
mod writer;

pub(crate) use reader::read;
pub(crate) use writer::write;
