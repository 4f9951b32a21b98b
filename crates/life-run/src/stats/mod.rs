//! `--stats`: a CSV of the population as the run goes on.

mod recorder;
mod table;

pub use recorder::{SampleSchedule, Stats, StatsOptions};
pub use table::Row;
