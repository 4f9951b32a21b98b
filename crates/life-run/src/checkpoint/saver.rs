use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::View;
use life_formats::{Error, Format};

use crate::fs::OnSignal;
use crate::goal::Stability;
use crate::input::CheckpointNote;
use crate::output::{BoardWriter, format_for_any_size, rescue};
use crate::stats::Row;
use crate::sys::shutdown::ExitGuard;
use crate::term::{interrupt_message, warn};

/// Saving the board as a run goes on.
pub struct Saver<'a> {
    writer: BoardWriter<'a>,
    pub note: CheckpointNote,
    pub interval: Duration,
    /// The end of the message that says what a stopped run has saved.
    how_to_resume: &'static str,
    /// The latest generation that the input or the checkpoint already has.
    saved_generation: u64,
    /// When the interval began. That is after the last save, so slow saves leave time for stepping.
    since: Instant,
    /// The error of the last save, if it failed.
    last_error: Option<String>,
    /// Once stepping has begun, a signal waits for the board to be saved.
    exit_guard: Option<ExitGuard>,
}

impl<'a> Saver<'a> {
    /// A saver for a run that is now at `generation`.
    pub(super) fn new(
        writer: BoardWriter<'a>,
        note: CheckpointNote,
        interval: Duration,
        generation: u64,
        how_to_resume: &'static str,
    ) -> Self {
        let saver = Self {
            writer,
            note,
            interval,
            how_to_resume,
            saved_generation: generation,
            since: Instant::now(),
            last_error: None,
            exit_guard: None,
        };
        if generation > saver.note.start {
            saver.update_advice(generation);
        } else {
            interrupt_message::set_advice(format!("nothing was saved in {}", saver.name()));
        }
        saver
    }

    /// Call it when the stepping begins.
    pub fn start(&mut self) {
        (self.since, self.exit_guard) = (Instant::now(), Some(ExitGuard::new()));
    }

    pub fn is_due(&self) -> bool {
        self.since.elapsed() >= self.interval
    }

    /// Saves the board, if the run is past the checkpoint. A failure only gives a warning, which is
    /// not repeated while later saves fail in the same way.
    pub fn save_progress(&mut self, board: View) {
        if board.generation() <= self.saved_generation {
            return;
        }
        self.note.unsaved_rows.clear();
        let failure = self.save(board).err().map(|error| format!("{error:#}"));
        match &failure {
            None => self.saved_generation = board.generation(),
            Some(why) if failure != self.last_error => warn(&format_args!(
                "{why}; generation {} has no checkpoint, and the run goes on",
                board.generation()
            )),
            Some(_) => {}
        }
        (self.last_error, self.since) = (failure, Instant::now());
    }

    /// Saves the board of a run that stops short of its end. There will be no later save, so if
    /// this one fails, the board is saved under another name.
    pub fn save_before_stopping(&mut self, board: View, unsaved_rows: Vec<Row>) {
        if board.generation() <= self.saved_generation {
            return;
        }
        self.note.unsaved_rows = unsaved_rows;
        if let Err(error) = self.save(board) {
            let BoardWriter { destination, options, .. } = &self.writer;
            warn(&rescue(error, &destination.path, board, options.metadata.clone()));
        }
    }

    /// Saves the board of a run that has reached its end.
    pub fn save_last(
        mut self,
        board: View,
        stability: Stability,
        unsaved_rows: Vec<Row>,
    ) -> Result<()> {
        (self.note.stability, self.note.unsaved_rows) = (stability, unsaved_rows);
        self.save(board)?;
        self.writer.golly_caveat(board).inspect(warn);
        Ok(())
    }

    fn save(&mut self, board: View) -> Result<()> {
        self.note.put_in(&mut self.writer.options.metadata);
        while let Err(error) = self.writer.write(board, OnSignal::Continue) {
            let is_outgrown = matches!(error.downcast_ref(), Some(Error::Unwritable { .. }));
            if !is_outgrown || !self.switch_to_a_larger_format(board) {
                return Err(error);
            }
        }
        self.update_advice(board.generation());
        Ok(())
    }

    /// Switches to a format that can hold the board, or else leaves out gzip. The file keeps its
    /// name, and can still be resumed, because a reader detects the format from the content.
    fn switch_to_a_larger_format(&mut self, board: View) -> bool {
        let (options, format) = (&mut self.writer.options, format_for_any_size(board));
        let name = if format == Format::Rle { "RLE" } else { "macrocell" };
        let (old, new) = match (options.format, options.style.gzip) {
            (old, _) if old != format => (old.name(), name.into()),
            (_, true) => ("gzip", format!("plain {name}")),
            (_, false) => return false,
        };
        options.style.gzip &= options.format != format;
        options.format = format;
        warn(&format!("the board has outgrown {old}, so {} holds {new} from now on", self.name()));
        true
    }

    fn update_advice(&self, saved: u64) {
        let (name, how) = (self.name(), self.how_to_resume);
        interrupt_message::set_advice(format!("{name} has generation {saved}; to go on, {how}"));
    }

    fn name(&self) -> std::path::Display<'_> {
        self.writer.destination.path.display()
    }
}
