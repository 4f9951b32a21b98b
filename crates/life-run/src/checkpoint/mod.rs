//! `--checkpoint` and `--resume`.
//!
//! A checkpoint is an ordinary pattern file. One of its comments, the [`Note`], says which run
//! saved it. [`resume`] finds out where a run stands, and the [`Saver`] saves as it goes on.

mod note;
mod resume;
mod saver;

use std::path::Path;

use anyhow::{Result, bail};
use life_core::{Edges, MemoryBudget};
use life_formats::{Format, WriteOptions};
pub(crate) use note::Note;
pub(crate) use saver::Saver;

use crate::args::RunArgs;
use crate::destination::Destination;
use crate::exit::bad_usage;
use crate::goal::Goal;
use crate::input::Input;
use crate::output::{Output, has_extension};
use crate::trip::Leg;

/// The checkpoint that the flags name.
pub(crate) struct Checkpoint<'a> {
    args: &'a RunArgs,
    goal: Goal,
    path: &'a Path,
    file: Output,
    is_the_input: bool,
    /// Whether `-o` replaces the input.
    is_input_replaced: bool,
}

impl<'a> Checkpoint<'a> {
    /// Checks the flags, and that the file can and may be written.
    pub fn plan(args: &'a RunArgs, goal: Goal, output: Option<&Output>) -> Result<Option<Self>> {
        let Some(path) = args.checkpoint.path.as_deref() else { return Ok(None) };
        let refuse = |why| Err(bad_usage(format!("--checkpoint {}: {why}", path.display())));
        let format = match WriteOptions::for_path(path) {
            Some(options) if options.format.keeps_generation() => options,
            None if !has_extension(path) => WriteOptions::new(Format::Rle),
            _ => return refuse("a checkpoint is .rle, .mc or .pbm, with or without .gz"),
        };
        let file = Output::new(path, Some(format))?;
        let replaces = |output: &Output, path: Option<&Path>| {
            path.is_some_and(|path| output.destination.is(path))
        };
        let is_the_input = replaces(&file, args.board.path());

        if !matches!(file.destination, Destination::File(_)) {
            return refuse("a checkpoint is a file, and not a pipe or a device");
        } else if replaces(&file, args.output.path.as_deref()) {
            return refuse("-o names the same file; the checkpoint has the last board too");
        } else if is_the_input && args.checkpoint.resume && matches!(goal, Goal::Stable { .. }) {
            return refuse("to resume --until stable needs the first board, so name another file");
        } else if path.exists() && !is_the_input && !args.checkpoint.resume {
            bail!("{} exists: add --resume to go on from it, or remove it", path.display());
        }
        let is_input_replaced = output.is_some_and(|output| replaces(output, args.board.path()));
        Ok(Some(Self { args, goal, path, file, is_the_input, is_input_replaced }))
    }

    /// What is left of the run, and what saves it. `manner` is how the board is to be written.
    pub fn begin(
        self,
        input: Input,
        manner: &mut WriteOptions,
        memory: MemoryBudget,
    ) -> Result<(Leg, Saver)> {
        let (leg, note) = self.find_start(input, memory)?;
        // It was checked when the run began.
        manner.allow_mostly_dead |=
            leg.board.generation() > note.start && leg.board.edges() != Edges::Open;
        let mut noted = manner.clone();
        noted.metadata.comments.insert(0, note.to_string());
        let writer = self.file.writer(&leg.board, noted)?;
        let saver = Saver::new(writer, note, self.args.checkpoint.every, leg.board.generation());
        Ok((leg, saver))
    }
}
