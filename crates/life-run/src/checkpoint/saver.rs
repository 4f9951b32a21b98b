//! Saving the board as a run goes on.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::View;
use life_formats::{Error, Format};

use super::{Checkpoint, CheckpointNote};
use crate::args::entry::warn;
use crate::output::{BoardWriter, golly_caveat, rescue};
use crate::run::driver::RunResult;
use crate::stats::Row;
use crate::sys::shutdown::{self, ExitGuard};

pub(crate) struct Saver {
    writer: BoardWriter,
    note: CheckpointNote,
    pub every: Duration,
    /// The file, and how to go on from it.
    path: PathBuf,
    how_to_go_on: &'static str,
    /// The latest generation that there is no need to save.
    safe: u64,
    /// When stepping began, or went on after a save. Counted from there, slow saves cannot crowd
    /// the stepping out.
    since: Instant,
    /// What the last save failed with, if it did.
    failure: Option<String>,
    /// From when there is something to save, a signal waits for that.
    hold: Option<ExitGuard>,
}

impl Saver {
    pub(super) fn new(
        checkpoint: &Checkpoint,
        writer: BoardWriter,
        note: CheckpointNote,
        safe: u64,
    ) -> Self {
        let (path, how_to_go_on) = (checkpoint.path.to_owned(), checkpoint.how_to_go_on());
        let (every, since) = (checkpoint.args.checkpoint.every, Instant::now());
        let saver = Self {
            writer,
            note,
            every,
            path,
            how_to_go_on,
            safe,
            since,
            failure: None,
            hold: None,
        };
        if safe > saver.note.start {
            saver.advise(safe);
        } else {
            shutdown::advise(format!("nothing was saved in {}", saver.path.display()));
        }
        saver
    }

    pub fn start(&mut self) {
        (self.since, self.hold) = (Instant::now(), Some(ExitGuard::new()));
    }

    /// The rows of `--stats` that the checkpoint came with.
    pub fn unsaved_rows(&self) -> Vec<Row> {
        self.note.unsaved_rows.clone()
    }

    pub fn is_due(&self) -> bool {
        self.since.elapsed() >= self.every
    }

    /// Saves the board, if the run has come further than the checkpoint. A failure only warns, and
    /// only once for as long as its cause stays.
    pub fn save_progress(&mut self, board: View) {
        if board.generation() <= self.safe {
            return;
        }
        self.note.unsaved_rows.clear();
        let failure = self.save(board).err().map(|error| format!("{error:#}"));
        match &failure {
            None => self.safe = board.generation(),
            Some(why) if failure != self.failure => warn(&format_args!(
                "{why}; generation {} has no checkpoint, and the run goes on",
                board.generation()
            )),
            Some(_) => {}
        }
        (self.failure, self.since) = (failure, Instant::now());
    }

    /// Saves the board of a run that stops short of its end. There will be no later save, so if
    /// this one fails, the board is saved under another name.
    pub fn save_before_stopping(&mut self, board: View, unsaved_rows: Vec<Row>) {
        if board.generation() <= self.safe {
            return;
        }
        self.note.unsaved_rows = unsaved_rows;
        if let Err(error) = self.save(board) {
            warn(&rescue(error, &self.path, board, self.writer.options.metadata.clone()));
        }
    }

    pub fn save_last(mut self, result: &RunResult, unsaved_rows: Vec<Row>) -> Result<()> {
        (self.note.repeats, self.note.unsaved_rows) = (result.repeats, unsaved_rows);
        self.save(result.cells.view())?;
        golly_caveat(self.writer.options.format, result.cells.view()).inspect(warn);
        Ok(())
    }

    fn save(&mut self, board: View) -> Result<()> {
        self.note.put_in(&mut self.writer.options.metadata);
        while let Err(error) = self.writer.write(board) {
            let is_outgrown = matches!(error.downcast_ref(), Some(Error::Unwritable { .. }));
            if !is_outgrown || !self.change_to_a_roomier_format() {
                return Err(error);
            }
        }
        self.advise(board.generation());
        Ok(())
    }

    /// Changes to RLE, and then to RLE that is not gzipped, which holds any board. The file keeps
    /// its name, and resumes all the same, since a format is told from the content.
    fn change_to_a_roomier_format(&mut self) -> bool {
        let options = &mut self.writer.options;
        let (old, new) = match (options.format, options.style.gzip) {
            (Format::Rle, false) => return false,
            (Format::Rle, true) => ("gzip", "plain RLE"),
            (format, _) => (format.name(), "RLE"),
        };
        options.style.gzip &= options.format != Format::Rle;
        options.format = Format::Rle;
        let name = self.path.display();
        warn(&format!("the board has outgrown {old}, so {name} holds {new} from now on"));
        true
    }

    fn advise(&self, saved: u64) {
        let (name, how_to_go_on) = (self.path.display(), self.how_to_go_on);
        shutdown::advise(format!("{name} has generation {saved}; to go on, {how_to_go_on}"));
    }
}
