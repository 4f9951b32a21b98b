//! Helpers that the tests and benchmarks of several packages share.
//!
//! This crate is never published, so it may only be a dev-dependency, and one with no version. It
//! depends on no other crate of the workspace, so that any of them can use it.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "the crate is never published")]

mod built;
#[cfg(unix)]
pub mod mpi;
mod outcome;
#[cfg(target_os = "linux")]
mod terminal;
mod test_dir;
mod wait;

pub use built::built;
pub use outcome::Outcome;
#[cfg(target_os = "linux")]
pub use terminal::Terminal;
pub use test_dir::TestDir;
pub use wait::eventually;
