//! Helpers that the tests and benchmarks of several packages share.
//!
//! This crate is never published, so it may only be a dev-dependency, and one with no version. It
//! depends on no other crate of the workspace, so that any of them can use it.

#![forbid(unsafe_code)]

mod built;
#[cfg(unix)]
pub mod mpi;
#[cfg(target_os = "linux")]
mod terminal;
mod wait;

pub use built::built;
#[cfg(target_os = "linux")]
pub use terminal::Terminal;
pub use wait::eventually;
