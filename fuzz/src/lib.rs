//! What the fuzz targets share. Each check panics when it finds a fault.

#![forbid(unsafe_code)]

mod batch;
mod choose;
mod engines;
mod reading;
mod round_trip;
mod spec;
mod threads;

pub use batch::check_batch;
pub use engines::{Target, check_engine};
pub use reading::{check_any_file, check_reader};
pub use round_trip::check_writer;
