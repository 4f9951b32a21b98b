//! What the fuzz targets share. Each check panics when it finds a fault.

#![forbid(unsafe_code)]

mod choose;
pub mod engines;
pub mod files;
mod spec;

/// Prints a decoded input, if the variable `SHOW_CASE` is set.
fn show(case: &impl std::fmt::Debug) {
    if std::env::var_os("SHOW_CASE").is_some() {
        eprintln!("{case:?}");
    }
}
