//! What the fuzz targets share. Each check panics when it finds a fault.

#![forbid(unsafe_code)]

mod choose;
mod engines;
mod reading;
mod round_trip;
mod spec;

pub use engines::{Target, check_engine};
pub use reading::{check_any_file, check_reader};
pub use round_trip::check_writer;

/// Prints a decoded input, if the variable `SHOW_CASE` is set.
fn show(case: &impl std::fmt::Debug) {
    if std::env::var_os("SHOW_CASE").is_some() {
        eprintln!("{case:?}");
    }
}
