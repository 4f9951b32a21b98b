//! `--stats`: the population as the run goes on.

mod courier;
mod table;

use std::path::Path;

use anyhow::{Context, Result};
use life_core::View;
use life_formats::{Format, Separator};
pub(crate) use table::Row;
use table::Table;

use crate::args::entry::{bad_usage, is_closed_pipe, warn};
use crate::args::flags::RunArgs;
use crate::fs::destination::{Destination, complaint_about};
use crate::goal::End;
use crate::output::{Form, Output, extension, is_gzipped};

/// The generations that get a row, besides the first and the last.
#[derive(Clone, Copy)]
pub(crate) struct SampleSchedule {
    every: Option<u64>,
}

impl SampleSchedule {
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
    pub schedule: SampleSchedule,
    /// Whether the run has another result to give, and so goes on if the reader of the rows goes away.
    is_a_sideline: bool,
    /// `None` until the board has loaded, so that a run which cannot start changes no file; and
    /// again after a failure.
    table: Option<Table>,
    /// Rows that a failure has kept out of the file. Before `begin`, they are those that the
    /// checkpoint came with.
    unsaved_rows: Vec<Row>,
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
        let is =
            |other: Option<&Path>| other.is_some_and(|other| destination.shares_data_with(other));
        let is_board_on_stdout = output.is_some_and(|output| output.destination.is_stdout());

        if destination.is_the_input(&args.board) || is(args.board.path()) {
            return refuse("it would overwrite the input");
        } else if is(args.output.path.as_deref()) {
            return refuse("-o names the same file");
        } else if is(args.checkpoint.path.as_deref()) {
            return refuse("--checkpoint names the same file");
        } else if matches!(destination, Destination::File(_)) && promises_another_format(path) {
            return refuse(
                "the statistics are plain CSV; name a .csv file, or pipe --stats - onward",
            );
        } else if destination.is_stdout() && (args.output.json || is_board_on_stdout) {
            let rival = if args.output.json { "--json" } else { "the board" };
            return refuse(&format!("{rival} wants standard output too; give --stats a FILE"));
        }
        let schedule = SampleSchedule { every: args.stats.every };
        Ok(Some(Self {
            complaint,
            destination,
            schedule,
            is_a_sideline: output.is_some() || args.output.json || args.checkpoint.path.is_some(),
            unsaved_rows: Vec::new(),
            table: None,
            next: u64::MAX,
            latest: None,
        }))
    }

    /// Takes the rows that an earlier failure left in the checkpoint, to write them first.
    pub fn restore(&mut self, rows: Vec<Row>) {
        self.unsaved_rows = rows;
    }

    pub fn unsaved_rows(&self) -> Vec<Row> {
        self.unsaved_rows.clone()
    }

    /// Opens the table, the first time, for the rows from `generation` on of a run that began at
    /// `start`.
    pub fn begin(&mut self, start: u64, generation: u64, end: End) -> Result<()> {
        if self.latest.replace(end.latest()).is_some() {
            return Ok(());
        }
        let mut restored = std::mem::take(&mut self.unsaved_rows);
        // A pipe gets only the new rows.
        let is_file = matches!(self.destination, Destination::File(_));
        restored.retain(|row| is_file && row.generation < generation);
        let first_new = restored.first().map_or(generation, |row| row.generation);
        let is_resumed = generation > start;

        let may_overshoot = matches!(end, End::Stable { .. });
        let table =
            match Table::open(&self.destination, is_resumed.then_some(first_new), may_overshoot) {
                Ok(table) => self.table.insert(table),
                Err(error) => return self.judge(Err(error)),
            };
        self.next = if is_resumed { self.schedule.after(generation - 1) } else { generation };
        let missing = table.last_row().map_or(start, |last| self.schedule.after(last));
        if is_resumed && is_file && missing < first_new {
            warn(&format_args!(
                "--stats has no rows from generation {missing} up to {first_new}, \
                 where the run goes on"
            ));
        }
        self.on_table(|table| restored.into_iter().try_for_each(|row| table.add(row)))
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
        self.next = self.schedule.after(generation);
        let population = board.population()?;
        self.on_table(|table| table.add(Row { generation, population }))
    }

    pub fn flush(&mut self) -> Result<()> {
        self.on_table(Table::flush)
    }

    pub fn sync(&mut self) -> Result<()> {
        self.on_table(Table::sync)
    }

    /// Makes this board's row the last.
    pub fn finish(&mut self, board: View) -> Result<()> {
        let population = board.population()?;
        self.on_table(|table| table.end_with(Row { generation: board.generation(), population }))
    }

    fn on_table(&mut self, work: impl FnOnce(&mut Table) -> Result<()>) -> Result<()> {
        let outcome = self.table.as_mut().map_or(Ok(()), work);
        if let Some(table) = self.table.take_if(|_| outcome.is_err()) {
            (self.unsaved_rows, self.next) = (table.into_unsaved_rows(), u64::MAX);
        }
        self.judge(outcome)
    }

    fn judge(&self, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(error) if self.is_a_sideline && is_closed_pipe(&error) => {
                warn(&"the reader of --stats has gone; the run goes on without statistics");
                Ok(())
            }
            outcome => outcome.with_context(|| self.complaint.clone()),
        }
    }
}

/// Whether a file's name says that it is something other than plain CSV.
fn promises_another_format(path: &Path) -> bool {
    const OTHERS: [&str; 14] = [
        "bz2", "xz", "zip", "zst", "jpeg", "jpg", "pdf", "svg", "html", "jsonl", "npy", "parquet",
        "xls", "xlsx",
    ];
    let is_other = |name| extension(path).is_some_and(|found| found.eq_ignore_ascii_case(name));
    match Form::for_path(path) {
        _ if is_gzipped(path) => true,
        Some(Form::Board(options)) => !matches!(
            (options.format, options.style.separator),
            (Format::Text | Format::Csv, Separator::Comma)
        ),
        Some(Form::Picture(_)) => true,
        None => OTHERS.into_iter().any(is_other),
    }
}
