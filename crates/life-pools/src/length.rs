//! Estimating how long some work will take. That affects speed, never cells.

use std::time::{Duration, Instant};

/// How long some work is expected to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// Microseconds: too little to be worth releasing a lock for.
    Tiny,
    /// Well under a millisecond, so that handing it to other threads would not pay.
    Short,
    /// Anything more.
    Long,
}

impl Length {
    /// For converting this many cells from bytes, stepping them, and converting them back.
    pub fn of_cells(cells: u64, generations: u64) -> Self {
        const GENERATIONS_PER_CONVERSION: u64 = 16;
        // A generation of a smaller board is no faster.
        const FEWEST_CELLS: u64 = 1024;
        const UPDATES_PER_NANOSECOND: u64 = 100;
        let generations = generations.saturating_add(GENERATIONS_PER_CONVERSION);
        let updates = cells.max(FEWEST_CELLS).saturating_mul(generations);
        Self::of_nanoseconds(updates / UPDATES_PER_NANOSECOND)
    }

    fn of_nanoseconds(nanoseconds: u64) -> Self {
        match nanoseconds {
            ..5_000 => Self::Tiny,
            5_000..250_000 => Self::Short,
            _ => Self::Long,
        }
    }
}

/// Predicts how long a simulation will take to step from its last advance, since on the open
/// plane its size says little.
#[derive(Clone, Copy, Debug, Default)]
pub struct StepTimer {
    nanoseconds_per_generation: Option<u64>,
}

impl StepTimer {
    /// For this many generations. With no earlier advance, it is long.
    pub fn length(self, generations: u64) -> Length {
        // The last advance may have jumped over its generations, which the next need not do.
        const FASTEST: u64 = 200;
        self.nanoseconds_per_generation.map_or(Length::Long, |each| {
            Length::of_nanoseconds(each.max(FASTEST).saturating_mul(generations))
        })
    }

    /// Calls `advance`, which steps this many generations, and remembers how long that took.
    pub fn time<T>(&mut self, generations: u64, advance: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let outcome = advance();
        let nanoseconds = start.elapsed().min(Duration::from_secs(3600)).as_nanos() as u64;
        self.nanoseconds_per_generation = nanoseconds.checked_div(generations);
        outcome
    }

    /// Takes note of an edit of this length. After a large one, the board may be much busier.
    pub fn note_edit(&mut self, length: Length) {
        if length != Length::Tiny {
            self.nanoseconds_per_generation = None;
        }
    }
}
