//! The command line: the flags, their values, and the checks that turn them into options.

mod check;
mod choice;
mod entry;
mod flags;
mod grid;
pub mod values;

pub use choice::OneOf;
pub use entry::main;
pub use flags::{BoardArgs, EngineArgs, RunArgs};
pub use grid::edges_and_size;
