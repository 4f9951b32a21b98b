//! The flags, the run loop and the summary behind `life` and `life-mpi`.
//!
//! **This crate has no public API.** What it exports is for this project's binaries, and changes
//! without notice. The libraries are `life-core`, `life-fast`, `life-formats` and
//! `life-conformance`.

mod args;
mod checkpoint;
mod engine;
mod fs;
mod game;
mod goal;
mod host;
mod info;
mod input;
mod output;
mod picture;
mod run;
mod stats;
mod sys;
mod term;

pub use args::choice::OneOf;
pub use args::entry::{bad_usage, escape_control, main, mute, print_stderr, warn};
pub use args::flags::{BoardArgs, EngineArgs, InfoArgs, RunArgs};
pub use args::values;
pub use engine::{SharedEngine, all_engines, engine_choices, list_engines, on_pool};
pub use fs::atomic_file::private_temp_dir;
pub use game::{Game, Saved};
pub use host::{Cluster, SMALL_FILE, run_on};
pub use info::info;
pub use input::fingerprint::fingerprint;
pub use input::read_board;
pub use output::{save_board, write_band};
pub use picture::Canvas;
pub use run::driver::Origin;
pub use run::run;
pub use run::summary::pluralize;
pub use sys::cpu::{cpu_count, cpu_name};
pub use sys::memory::budget as memory_budget;
pub use sys::shutdown::stop_as_for;
pub use sys::signals::{exit_by_signal, not_ignored, stop_signals};
pub use term::print::print_stdout;
pub use term::progress::si_suffix;

/// Runs the Rust examples of the manual as tests; this crate sees every library that they use.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;

    #[doc = include_str!("../../../docs/library.md")]
    struct Library;
}
