//! Checks the readers on arbitrary bytes, and the writers on arbitrary boards.

mod reading;
mod round_trip;
mod writing;

pub use reading::{check_any_file, check_reader};
pub use writing::check_writer;
