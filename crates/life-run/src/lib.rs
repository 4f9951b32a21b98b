//! The flags, the run loop and the summary behind `life` and `life-mpi`.
//!
//! **This crate has no public API.** What it exports is for this project's binaries, and changes
//! without notice. The libraries are `life-core`, `life-fast`, `life-formats` and
//! `life-conformance`.

mod args;
mod checkpoint;
mod choice;
mod cluster;
mod destination;
mod draft;
mod engines;
mod escort;
mod exit;
mod fixes;
mod game;
mod goal;
mod info;
mod input;
mod interrupt;
mod machine;
mod memory;
mod output;
mod pace;
mod patterns;
mod permissions;
mod picture;
mod placement;
mod progress;
mod run;
mod signals;
mod spool;
mod stats;
mod stdout;
mod summary;
mod sys;
mod trip;
pub mod values;

pub use args::{BoardArgs, EngineArgs, InfoArgs, RunArgs};
pub use checkpoint::fingerprint;
pub use choice::OneOf;
pub use cluster::{Cluster, SMALL_FILE, run_on};
pub use draft::private_temp_dir;
pub use engines::{SharedEngine, all_engines, engine_choices, list_engines, on_pool};
pub use exit::{bad_usage, escape_control, main, mute, print_stderr, warn};
pub use game::{Game, Saved};
pub use info::info;
pub use input::read_board;
pub use interrupt::stop_as_for;
pub use machine::{cpu_count, cpu_name};
pub use memory::budget as memory_budget;
pub use output::{save_board, write_band};
pub use picture::Canvas;
pub use progress::si_suffix;
pub use run::run;
pub use signals::{exit_by_signal, not_ignored, stop_signals};
pub use stdout::print_stdout;
pub use summary::pluralize;
pub use trip::Origin;

/// Runs the Rust examples of the manual as tests; this crate sees every library that they use.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;

    #[doc = include_str!("../../../docs/library.md")]
    struct Library;
}
