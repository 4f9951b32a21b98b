use life_render::PictureFormat;

use crate::checkpoint::CheckpointOptions;
use crate::engine::EngineOptions;
use crate::goal::Goal;
use crate::input::BoardOptions;
use crate::output::{OutputFile, PictureOptions};
use crate::stats::StatsOptions;

/// The flags of `life run`, after they have been checked against each other.
pub struct RunOptions {
    pub(crate) board: BoardOptions,
    pub goal: Goal,
    pub engine: EngineOptions,
    /// Where the last board or a picture goes, if anywhere.
    pub output: Option<OutputOptions>,
    pub(crate) stats: Option<StatsOptions>,
    pub(crate) checkpoint: Option<CheckpointOptions>,
    /// Whether the summary is JSON on standard output, in place of a line on standard error.
    pub(crate) json: bool,
    /// Whether to leave out the progress bar and the summary line.
    pub(crate) quiet: bool,
}

/// What `-o`, `--to` and the picture flags ask for.
pub struct OutputOptions {
    pub file: OutputFile,
    /// Whether no flag asks for the board, which then goes to standard output.
    pub(crate) is_default: bool,
    /// Whether it replaces the input, and `--to` names no format.
    pub(crate) keeps_input_format: bool,
    pub(crate) picture: PictureOptions,
}

impl RunOptions {
    /// Whether there are neither statistics nor a GIF, which show the generations on the way.
    pub(super) fn shows_only_last_generation(&self) -> bool {
        let picture = self.output.as_ref().and_then(|output| output.file.picture_format());
        self.stats.is_none() && picture != Some(PictureFormat::Gif)
    }
}
