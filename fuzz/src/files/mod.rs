//! The readers on any bytes, and the writers on any board.

mod reading;
mod round_trip;
mod writing;

pub use reading::{check_any_file, check_reader};
pub use writing::check_writer;
