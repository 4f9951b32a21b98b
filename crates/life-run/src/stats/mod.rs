//! `--stats`: the population as the run goes on.

mod courier;
mod table;

use std::path::Path;

use anyhow::{Context, Result};
use life_core::View;
use table::Table;

use crate::args::RunArgs;
use crate::destination::{Destination, complaint_about};
use crate::exit::{bad_usage, is_closed_pipe, say};
use crate::goal::End;
use crate::output::Output;

/// The generations that get a row, besides the first and the last.
#[derive(Clone, Copy)]
pub(crate) struct Picks {
    every: Option<u64>,
}

impl Picks {
    pub fn after(self, generation: u64) -> u64 {
        // Each one to 1,000, each 10th to 10,000, and so on.
        let step = self.every.unwrap_or_else(|| 10_u64.pow(generation.max(100).ilog10() - 2));
        (generation / step).saturating_add(1).saturating_mul(step)
    }
}

pub(crate) struct Stats {
    /// How an error begins.
    complaint: String,
    destination: Destination,
    pub picks: Picks,
    /// Whether the run has an output to make, and so goes on if the reader of the rows goes away.
    is_a_sideline: bool,
    /// `None` until the board has loaded, so that a run which cannot start changes no file; and
    /// again after a failure.
    table: Option<Table>,
    next: u64,
    /// The latest generation that the run can end on, once it has begun. A search may pass it.
    latest: Option<u64>,
}

impl Stats {
    /// Checks the flags, and that the file can and may be written.
    pub fn plan(args: &RunArgs, output: Option<&Output>) -> Result<Option<Self>> {
        let Some(path) = args.stats.path.as_deref() else { return Ok(None) };
        let refuse = |why| Err(bad_usage(format!("--stats {}: {why}", path.display())));
        let complaint = complaint_about(path);
        let destination = Destination::check(path).with_context(|| complaint.clone())?;
        let is = |other: Option<&Path>| other.is_some_and(|other| destination.is(other));
        let is_board_on_stdout = output.is_some_and(|output| output.destination.is_stdout());

        if destination.is_the_input(&args.board) {
            return refuse("it would overwrite the input");
        } else if is(args.output.path.as_deref()) {
            return refuse("-o names the same file");
        } else if is(args.checkpoint.path.as_deref()) {
            return refuse("--checkpoint names the same file");
        } else if destination.is_stdout() && (args.output.json || is_board_on_stdout) {
            let rival = if args.output.json { "--json" } else { "the board" };
            return refuse(&format!("{rival} wants standard output too; give --stats a FILE"));
        }
        let picks = Picks { every: args.stats.every };
        Ok(Some(Self {
            complaint,
            destination,
            picks,
            is_a_sideline: output.is_some(),
            table: None,
            next: u64::MAX,
            latest: None,
        }))
    }

    /// Opens the table, the first time, for the rows from `generation` on of a run that began at
    /// `start`.
    pub fn begin(&mut self, start: u64, generation: u64, end: End) -> Result<()> {
        if self.latest.replace(end.latest()).is_some() {
            return Ok(());
        }
        let resumed_at = (generation > start).then_some(generation);
        let table = Table::open(&self.destination, resumed_at, matches!(end, End::Stable { .. }));
        let table = match table {
            Ok(table) => self.table.insert(table),
            Err(error) => return self.judge(Err(error)),
        };
        self.next = resumed_at.map_or(generation, |generation| self.picks.after(generation - 1));
        if resumed_at.is_some() && table.is_file() {
            let missing = table.last_row().map_or(start, |last| self.picks.after(last));
            if missing < generation {
                say(format_args!(
                    "warning: --stats has no rows from generation {missing} up to {generation}, \
                     where the run goes on"
                ));
            }
        }
        Ok(())
    }

    pub fn next_stop(&self) -> u64 {
        self.next
    }

    /// Adds a row, if this generation is the next to get one.
    pub fn see(&mut self, board: View) -> Result<()> {
        let generation = board.generation();
        if generation != self.next || Some(generation) > self.latest {
            return Ok(());
        }
        self.next = self.picks.after(generation);
        let population = board.population()?;
        self.on_table(|table| table.add(generation, population))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.on_table(Table::flush)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.on_table(Table::sync)
    }

    /// Makes this board's row the last.
    pub fn finish(mut self, board: View) -> Result<()> {
        let population = board.population()?;
        self.on_table(|table| table.end_with(board.generation(), population))
    }

    fn on_table(&mut self, work: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        let outcome = self.table.as_mut().map_or(Ok(()), work);
        if outcome.is_err() {
            (self.table, self.next) = (None, u64::MAX);
        }
        self.judge(outcome)
    }

    fn judge(&self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if self.is_a_sideline && is_closed_pipe(&error) => Ok(()),
            outcome => outcome.with_context(|| self.complaint.clone()),
        }
    }
}
