use std::path::Path;
use std::time::Duration;

use crate::output::OutputFile;

/// What the checkpoint flags ask for.
pub struct CheckpointOptions {
    pub file: OutputFile,
    /// The time to step between two saves.
    pub interval: Duration,
    pub resume: bool,
    pub is_the_input: bool,
    /// Whether `-o` and the input are one file.
    pub output_is_the_input: bool,
    /// Whether the output is a GIF, which shows the run from its first board.
    pub output_is_gif: bool,
}

impl CheckpointOptions {
    pub fn path(&self) -> &Path {
        &self.file.destination.path
    }

    /// Whether the output may be written only after the last checkpoint has been saved. Otherwise
    /// a repeat of the command would mistake its own output for the first board.
    pub fn must_precede_output(&self) -> bool {
        self.output_is_the_input && self.resume
    }
}
