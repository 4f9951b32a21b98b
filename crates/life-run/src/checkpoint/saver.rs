//! Saving the board as a run goes on.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::View;

use super::Note;
use crate::exit::say;
use crate::output::BoardWriter;
use crate::trip::Arrival;

pub(crate) struct Saver {
    writer: BoardWriter,
    note: Note,
    every: Duration,
    /// The latest generation that there is no need to save.
    safe: u64,
    /// When stepping began, or went on after a save. Counted from there, slow saves cannot crowd
    /// the stepping out.
    since: Instant,
    time_saving: Duration,
    /// What the last save failed with, if it did.
    failure: Option<String>,
}

impl Saver {
    pub(super) fn new(writer: BoardWriter, note: Note, every: Duration, generation: u64) -> Self {
        let (since, time_saving) = (Instant::now(), Duration::ZERO);
        Self { writer, note, every, safe: generation, since, time_saving, failure: None }
    }

    pub fn start_clock(&mut self) {
        (self.since, self.time_saving) = (Instant::now(), Duration::ZERO);
    }

    pub fn time_saving(&self) -> Duration {
        self.time_saving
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
        let start = Instant::now();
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
        self.time_saving += self.since - start;
    }

    pub fn save_last(mut self, arrival: &Arrival) -> Result<()> {
        self.note.repeats = arrival.repeats;
        self.save(arrival.cells.view())
    }

    fn save(&mut self, board: View) -> Result<()> {
        self.note.put_in(&mut self.writer.options.metadata);
        self.writer.write(board)
    }
}
