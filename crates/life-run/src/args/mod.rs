//! The command line: the flags, their values, and the checks that turn them into options.

mod check;
mod choice;
mod entry;
mod flags;
pub mod values;

pub use choice::OneOf;
pub use entry::main;
pub use flags::{BoardArgs, EngineArgs, RunArgs};
