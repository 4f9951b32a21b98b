//! Netpbm bitmaps, in which 1, or black, is alive.
//!
//! ```text
//! P4
//! # life rule=B3/S23 edges=wrap generation=37 x=0 y=0
//! 640 480
//! ```
//!
//! In P4, one whitespace byte follows the height, and then the rows, each padded to whole bytes,
//! high bit first. In P1 the cells are the digits 0 and 1.

mod bits;
mod header;
#[cfg(unix)]
mod on_disk;
mod reader;
mod writer;

pub(crate) use reader::read;
pub(crate) use writer::write;
pub use writer::{digest, write_pbm_header, write_pbm_rows};
