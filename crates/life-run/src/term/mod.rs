//! The terminal.

pub mod print;
pub mod progress;
