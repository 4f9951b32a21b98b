//! What the programs `life` and `life-mpi` share: the flags, the run loop, and safe input and output.
//!
//! `life run` starts at [`RunArgs::check`], which turns the flags into [`RunOptions`], and goes on
//! in [`run()`]. Each module uses only those below it:
//!
//! | Module | Job |
//! |---|---|
//! | `args` | Declares the flags and checks them. Only this module uses `clap`. |
//! | `run` | Does a run: loads the board, steps it, and writes the results. |
//! | `checkpoint` | Saves a run as it goes on, and resumes it. |
//! | `output` | Writes a board or a picture. |
//! | `motion` | Finds how a ship moves, so that a view can follow it. |
//! | `error_hints` | Adds to an engine's error the flags that would avoid it. |
//! | `host` | The trait through which `life-mpi` holds the board. |
//! | `spec` | The board that a run starts from, and the generation that it ends at. |
//! | `input` | Reads or makes the first board. |
//! | `stats` | Records the population. |
//! | `engine`, `goal` | The engine and its limits, and how far to step. |
//! | `fs` | Replaces files whole or not at all. |
//! | `sys` | CPUs, memory, signals and shutting down. |
//! | `term`, `error` | Messages and the progress bar, and the kinds of error. |
//!
//! **This crate has no stable API.** It is for this project's programs, and changes without notice.
//! The libraries are `life-core`, `life-fast`, `life-formats`, `life-census` and `life-conformance`.

#![allow(missing_docs, reason = "the exports are internal, and get comments only where needed")]

mod args;
mod checkpoint;
mod engine;
mod error;
mod error_hints;
mod fs;
mod goal;
mod host;
mod input;
mod motion;
mod output;
mod run;
mod spec;
mod stats;
mod sys;
mod term;

pub use args::{BoardArgs, EngineArgs, OneOf, RunArgs, edges_and_size, main, values};
pub use engine::{EngineOptions, SharedEngine, all_engines, on_pool};
pub use error::bad_usage;
pub use error_hints::ErrorHints;
pub use fs::{AtomicFile, Destination, OnSignal, private_temp_dir, write_and_sync};
pub use goal::Goal;
pub use host::{Host, Ranks, ThisProcess};
pub use input::{BoardOptions, Input, InputInfo, PATTERNS, fingerprint, read_board, trimmed};
pub use motion::Motion;
pub use output::{BoardWriter, OutputFile, PictureOptions, PictureWriter, save_board};
pub use run::{BatchSizer, BoardSummary, OutputOptions, RunOptions, run};
pub use sys::{cpu_count, cpu_name, free_memory, is_signal_ignored, shutdown};
pub use term::{
    Progress, escape_control, mute, pluralize, print_stderr, print_stdout, si_suffix, suggestion,
    warn,
};

/// Runs the Rust examples of the manual as tests; this crate sees every library that they use.
#[cfg(doctest)]
mod manual {
    #[doc = include_str!("../../../README.md")]
    struct Readme;

    #[doc = include_str!("../../../docs/library.md")]
    struct Library;
}
