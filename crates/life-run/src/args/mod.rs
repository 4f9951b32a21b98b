//! The command line.

pub mod choice;
pub mod entry;
pub mod flags;
pub mod values;
