//! The flags, the run loop and the summary behind the `life` command.
//!
//! **This crate has no public API.** What it exports is for this project's binaries, and changes
//! without notice. The libraries are `life-core`, `life-fast` and `life-formats`.

#![forbid(unsafe_code)]

mod args;
mod checkpoint;
mod choice;
mod destination;
mod draft;
mod engines;
mod exit;
mod goal;
mod info;
mod input;
mod memory;
mod output;
mod patterns;
mod placement;
mod run;
mod spool;
mod summary;
mod trip;
mod values;

pub use args::{InfoArgs, RunArgs};
pub use engines::list_engines;
pub use exit::main;
pub use info::info;
pub use run::run;

/// Runs the Rust examples of the manual as tests; this crate sees every library that they use.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;

    #[doc = include_str!("../../../docs/library.md")]
    struct Library;
}
