//! Saving the board as a run goes on.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::View;

use super::{Checkpoint, Note};
use crate::exit::say;
use crate::interrupt::{self, Hold};
use crate::output::BoardWriter;
use crate::trip::Arrival;

pub(crate) struct Saver {
    writer: BoardWriter,
    note: Note,
    pub every: Duration,
    /// The file's name, and how to go on from it.
    name: String,
    how_to_go_on: &'static str,
    /// The latest generation that there is no need to save.
    safe: u64,
    /// When stepping began, or went on after a save. Counted from there, slow saves cannot crowd
    /// the stepping out.
    since: Instant,
    /// What the last save failed with, if it did.
    failure: Option<String>,
    /// From when there is something to save, a signal waits for that.
    hold: Option<Hold>,
}

impl Saver {
    pub(super) fn new(checkpoint: &Checkpoint, writer: BoardWriter, note: Note, safe: u64) -> Self {
        let (name, how_to_go_on) =
            (checkpoint.path.display().to_string(), checkpoint.how_to_go_on());
        let (every, since) = (checkpoint.args.checkpoint.every, Instant::now());
        let saver = Self {
            writer,
            note,
            every,
            name,
            how_to_go_on,
            safe,
            since,
            failure: None,
            hold: None,
        };
        if safe > saver.note.start {
            saver.advise(safe);
        } else {
            interrupt::advise(format!("nothing was saved in {}", saver.name));
        }
        saver
    }

    pub fn set_out(&mut self) {
        (self.since, self.hold) = (Instant::now(), Some(Hold::new()));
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
        let failure = self.save(board).err().map(|error| format!("{error:#}"));
        match &failure {
            None => self.safe = board.generation(),
            Some(why) if failure != self.failure => say(format_args!(
                "warning: {why}; generation {} has no checkpoint, and the run goes on",
                board.generation()
            )),
            Some(_) => {}
        }
        (self.failure, self.since) = (failure, Instant::now());
    }

    pub fn save_last(mut self, arrival: &Arrival) -> Result<()> {
        self.note.repeats = arrival.repeats;
        self.save(arrival.cells.view())
    }

    fn save(&mut self, board: View) -> Result<()> {
        self.note.put_in(&mut self.writer.options.metadata);
        self.writer.write(board)?;
        self.advise(board.generation());
        Ok(())
    }

    fn advise(&self, saved: u64) {
        let Self { name, how_to_go_on, .. } = self;
        interrupt::advise(format!("{name} has generation {saved}; to go on, {how_to_go_on}"));
    }
}
