//! `--checkpoint` and `--resume`.
//!
//! A checkpoint is an ordinary pattern file. One of its comments, the
//! [`CheckpointNote`](crate::input::CheckpointNote), says which run saved it. [`CheckpointSetup`]
//! decides where a run starts, and [`Saver`] saves the board as the run goes on.

mod compare;
mod hashes;
mod options;
mod resume;
mod saver;

pub use options::CheckpointOptions;
pub use resume::CheckpointSetup;
pub use saver::Saver;
