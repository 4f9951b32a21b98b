//! Estimating how long some work will take. That affects speed, never cells.

use std::time::Instant;

const UPDATES_PER_NANOSECOND: u64 = 100;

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
        let generations = generations.saturating_add(GENERATIONS_PER_CONVERSION);
        let updates = cells.max(FEWEST_CELLS).saturating_mul(generations);
        Self::of_nanoseconds(updates / UPDATES_PER_NANOSECOND)
    }

    /// For loading a board with this many cells. An engine divides a board among threads as it
    /// loads, so this is long well before the size at which threads begin to pay.
    pub fn of_loading(cells: u64) -> Self {
        const GENERATIONS_TO_COME: u64 = 100;
        Self::of_cells(cells, GENERATIONS_TO_COME)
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
    nanoseconds_per_generation: u64,
}

impl StepTimer {
    /// Takes note that this many cells have been loaded or written, all of which may be busy.
    pub fn add_cells(&mut self, cells: u64) {
        let each = &mut self.nanoseconds_per_generation;
        *each = each.saturating_add(cells / UPDATES_PER_NANOSECOND);
    }

    /// For this many generations.
    pub fn length(self, generations: u64) -> Length {
        // The last advance may have jumped over its generations, which the next need not do.
        const FASTEST: u64 = 200;
        let each = self.nanoseconds_per_generation.max(FASTEST);
        Length::of_nanoseconds(each.saturating_mul(generations))
    }

    /// Calls `advance`, which steps this many generations, and remembers how long that took.
    pub fn time<T, E>(
        &mut self,
        generations: u64,
        advance: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        let start = Instant::now();
        let outcome = advance();
        // After an error, as little as one generation may have been stepped.
        let stepped = if outcome.is_ok() { generations } else { 1 };
        if let Some(each) = (start.elapsed().as_nanos() as u64).checked_div(stepped) {
            self.nanoseconds_per_generation = each;
        }
        outcome
    }
}
