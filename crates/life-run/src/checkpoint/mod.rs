//! `--checkpoint` and `--resume`.
//!
//! A checkpoint is an ordinary pattern file. One of its comments, the [`CheckpointNote`], says which run
//! saved it. [`resume`] finds out where a run stands, and the [`Saver`] saves as it goes on.

mod note;
mod resume;
mod saver;

use std::path::Path;

use anyhow::{Result, bail};
use life_core::{Edges, MemoryBudget};
use life_formats::{Format, WriteOptions};
pub(crate) use note::CheckpointNote;
pub(crate) use saver::Saver;

use crate::args::entry::bad_usage;
use crate::args::flags::RunArgs;
use crate::fs::destination::Destination;
use crate::goal::Goal;
use crate::host;
use crate::input::Input;
use crate::output::{Form, Output, extension};
use crate::picture::Kind;
use crate::run::driver::RunSpec;

/// The checkpoint that the flags name.
pub(crate) struct Checkpoint<'a> {
    args: &'a RunArgs,
    goal: Goal,
    path: &'a Path,
    is_the_input: bool,
    /// Whether `-o` replaces the input.
    is_input_replaced: bool,
    /// Whether `-o` is a GIF, which shows the run from its first board.
    is_filmed: bool,
}

impl<'a> Checkpoint<'a> {
    /// Checks the flags, and that the file can and may be written.
    pub fn plan(args: &'a RunArgs, goal: Goal, output: Option<&Output>) -> Result<Option<Self>> {
        let Some(path) = args.checkpoint.path.as_deref() else { return Ok(None) };
        let refuse = |why| Err(bad_usage(format!("--checkpoint {}: {why}", path.display())));
        let file = file_at(path)?;
        let is_the_input = file.destination.is_the_input(&args.board);
        let is_filmed = output.and_then(Output::picture) == Some(Kind::Gif);
        let is_stdout_used =
            args.output.json || output.is_some_and(|output| output.destination.is_stdout());

        if !matches!(file.format(), Some(Format::Rle | Format::Macrocell | Format::Pbm)) {
            return refuse("a checkpoint is .rle, .mc or .pbm, with or without .gz");
        } else if !matches!(file.destination, Destination::File(_)) {
            return refuse("a checkpoint is a file, and not a pipe or a device");
        } else if args.output.path.as_ref().is_some_and(|path| file.destination.is(path)) {
            return refuse("-o names the same file; the checkpoint has the last board too");
        } else if is_stdout_used && file.destination.is_stdout() {
            return refuse("standard output goes to the same file");
        } else if is_the_input && args.board.from.is_some_and(|from| Some(from) != file.format()) {
            return refuse("it would overwrite the input in a format other than that of --from");
        } else if is_the_input && args.checkpoint.resume && matches!(goal, Goal::Stable { .. }) {
            return refuse("to resume --until stable needs the first board, so name another file");
        } else if is_the_input && args.checkpoint.resume && is_filmed {
            return refuse("to resume a GIF needs the first board, so name another file");
        } else if path.exists() && !is_the_input && !args.checkpoint.resume {
            bail!("{} exists: add --resume to go on from it, or remove it", path.display());
        }
        let is_input_replaced =
            output.is_some_and(|output| output.destination.is_the_input(&args.board));
        Ok(Some(Self { args, goal, path, is_the_input, is_input_replaced, is_filmed }))
    }

    /// Whether the output must wait for the last checkpoint. Without that, the same command would
    /// take its own output for the start of the run.
    pub fn guards_the_output(&self) -> bool {
        self.is_input_replaced && self.args.checkpoint.resume
    }

    /// What is left of the run, and what saves it.
    pub fn begin(self, input: Input, memory: MemoryBudget) -> Result<(RunSpec, Saver)> {
        if let Some(part) = input.left_out.filter(|_| self.is_the_input) {
            bail!(
                "{}: saving over it would lose {part}; give --checkpoint another file",
                input.name
            );
        }
        let write_options = input.write_options.clone();
        let (spec, note) = self.find_start(input, memory)?;
        // A checkpoint that has outgrown the format of its name can be the input of a new run.
        let may_be_outgrown = self.is_the_input && spec.board.edges() == Edges::Open;
        let should_check = !may_be_outgrown && !spec.may_have_grown();
        let writer =
            file_at(self.path)?.settle_for(&spec, should_check, write_options, self.args)?;
        host::check_checkpoint(self.args, &spec.board, &writer)?;
        let saver = Saver::new(&self, writer, note, spec.board.generation());
        Ok((spec, saver))
    }

    fn how_to_go_on(&self) -> &'static str {
        let needs_the_first_board = self.is_filmed || matches!(self.goal, Goal::Stable { .. });
        if self.args.checkpoint.resume {
            "run the same command again"
        } else if self.is_the_input && needs_the_first_board {
            "begin a new run from that file"
        } else {
            "run the same command with --resume"
        }
    }
}

/// A name with no extension gets RLE.
fn file_at(path: &Path) -> Result<Output> {
    let file = Output::new(path, None)?;
    if file.format().is_some() || extension(path).is_some() {
        return Ok(file);
    }
    Output::new(path, Some(Form::Board(WriteOptions::new(Format::Rle))))
}
