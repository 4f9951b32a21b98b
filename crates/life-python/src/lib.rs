//! `life_fast._native`, the extension module of the Python package.
//!
//! The package's own modules, in the `python` folder, hold the documentation, and turn whatever the
//! user passes into C-contiguous arrays of bytes. This crate passes those to the libraries, releases
//! the GIL, watches for Ctrl-C, and turns errors into exceptions.

#![forbid(unsafe_code)]

mod arguments;
mod batch;
mod census;
mod error;
mod files;
mod memory;
mod simulation;
mod testing;
mod work;

/// The compiled part of life_fast. It is private, and may change in any release.
#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{history, populations, settle, soup, step, step_each};
    #[pymodule_export]
    use crate::census::{census, identify};
    #[pymodule_export]
    use crate::files::{draw, dump, parse, pattern, read, save};
    #[pymodule_export]
    use crate::memory::check_memory;
    #[pymodule_export]
    use crate::simulation::Simulation;
    #[pymodule_export]
    use crate::testing::check;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
