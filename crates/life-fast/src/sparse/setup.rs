use life_core::MemoryBudget;

use crate::vector::Backend;

pub(super) struct Setup {
    pub name: String,
    pub backend: Backend,
    pub tuning: Tuning,
    pub memory: MemoryBudget,
}

/// Sizes that were found by measuring. Tests shrink them, so that small boards take the paths of
/// large ones.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The fewest visits that are worth waking other threads for.
    pub tiles_for_threads: usize,
    /// The visits that a thread takes at a time.
    pub tiles_per_job: usize,
    /// The rounds between two passes that free empty tiles.
    pub cleanup_interval: u32,
    /// The most memory for the memo.
    pub memo_bytes: u64,
    /// The fewest visits in a trial of the memo, or `None` to use the memo all the time.
    pub memo_trial: Option<usize>,
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        tiles_for_threads: 2048,
        tiles_per_job: 64,
        cleanup_interval: 64,
        memo_bytes: 10 << 20,
        memo_trial: Some(512),
    };
}
