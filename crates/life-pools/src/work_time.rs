//! Estimating how long some work will take. That affects speed, never cells.

pub(crate) const UPDATES_PER_NANOSECOND: u64 = 100;

/// How long some work is expected to take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WorkTime {
    /// Microseconds: too little to be worth releasing a lock for.
    Tiny,
    /// Well under a millisecond, so that handing it to other threads would not pay.
    Short,
    /// Anything more.
    Long,
}

impl WorkTime {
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

    pub(crate) fn of_nanoseconds(nanoseconds: u64) -> Self {
        match nanoseconds {
            ..5_000 => Self::Tiny,
            5_000..250_000 => Self::Short,
            _ => Self::Long,
        }
    }
}
