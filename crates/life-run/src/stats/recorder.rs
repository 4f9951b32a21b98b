//! Deciding which generations get a row, and what to do when a row cannot be written.

use anyhow::{Context, Result};
use life_core::View;

use super::table::{Row, Table};
use crate::error::is_closed_pipe;
use crate::fs::Destination;
use crate::goal::End;
use crate::term::warn;

/// What `--stats` and `--every` ask for.
pub struct StatsOptions {
    pub destination: Destination,
    pub schedule: SampleSchedule,
    /// Whether the run has other results to give, and so goes on if the reader of the rows exits.
    pub has_other_results: bool,
}

/// The generations that get a row, besides the first and the last.
#[derive(Clone, Copy)]
pub struct SampleSchedule {
    pub every: Option<u64>,
}

impl SampleSchedule {
    /// The first generation after this one that gets a row.
    pub fn after(self, generation: u64) -> u64 {
        // Each one to 1,000, each 10th to 10,000, and so on.
        let step = self.every.unwrap_or_else(|| 10_u64.pow(generation.max(100).ilog10() - 2));
        (generation / step).saturating_add(1).saturating_mul(step)
    }
}

pub struct Stats<'a> {
    options: &'a StatsOptions,
    /// `None` until the board has loaded, so that a run which cannot start changes no file; and
    /// again after a failure.
    table: Option<Table>,
    /// Rows that a failure has kept out of the file.
    pub unsaved_rows: Vec<Row>,
    /// The next generation that gets a row.
    pub next: u64,
    /// The latest generation that the run can end on, once it has begun. A search may look further.
    latest: Option<u64>,
}

impl<'a> Stats<'a> {
    /// `unsaved_rows` are those that an earlier failure left in the checkpoint. They come first.
    pub fn new(options: &'a StatsOptions, unsaved_rows: Vec<Row>) -> Self {
        Self { options, table: None, unsaved_rows, next: u64::MAX, latest: None }
    }

    /// Opens the table for a run that began at `start` and is now at `generation`. A later call,
    /// for a second pass over the same generations, does nothing.
    pub fn start(&mut self, start: u64, generation: u64, end: End) -> Result<()> {
        if self.latest.replace(end.latest()).is_some() {
            return Ok(());
        }
        let StatsOptions { destination, schedule, .. } = self.options;
        let mut restored = std::mem::take(&mut self.unsaved_rows);
        // A pipe gets only the new rows.
        let is_file = destination.file().is_some();
        restored.retain(|row| is_file && row.generation < generation);
        let first_new = restored.first().map_or(generation, |row| row.generation);
        let is_resumed = generation > start;

        let may_overshoot = matches!(end, End::Stable { .. });
        let table = match Table::open(destination, is_resumed.then_some(first_new), may_overshoot) {
            Ok(table) => self.table.insert(table),
            Err(error) => return self.handle_error(Err(error)),
        };
        self.next = if is_resumed { schedule.after(generation - 1) } else { generation };
        let missing = table.last_row().map_or(start, |last| schedule.after(last));
        if is_resumed && is_file && missing < first_new {
            warn(&format_args!(
                "--stats has no rows from generation {missing} up to {first_new}, \
                 where the run goes on"
            ));
        }
        self.with_table(|table| restored.into_iter().try_for_each(|row| table.add(row)))
    }

    /// Adds a row, if this generation is the next to get one.
    pub fn observe(&mut self, board: View) -> Result<()> {
        let generation = board.generation();
        if generation != self.next || Some(generation) > self.latest {
            return Ok(());
        }
        self.next = self.options.schedule.after(generation);
        let population = board.exact_population()?;
        self.with_table(|table| table.add(Row { generation, population }))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.with_table(Table::flush)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.with_table(Table::sync)
    }

    /// Ends the table with this board's row, and drops any rows that a search added beyond it.
    pub fn finish(&mut self, board: View) -> Result<()> {
        let population = board.exact_population()?;
        self.with_table(|table| table.end_with(Row { generation: board.generation(), population }))
    }

    /// After a failure, closes the table and keeps the rows that it could not save.
    fn with_table(&mut self, work: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        let outcome = self.table.as_mut().map_or(Ok(()), work);
        if let Some(table) = self.table.take_if(|_| outcome.is_err()) {
            (self.unsaved_rows, self.next) = (table.into_unsaved_rows(), u64::MAX);
        }
        self.handle_error(outcome)
    }

    fn handle_error(&self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if self.options.has_other_results && is_closed_pipe(&error) => {
                warn(&"the reader of --stats has gone; the run goes on without statistics");
                Ok(())
            }
            outcome => outcome.with_context(|| self.options.destination.error_context()),
        }
    }
}
