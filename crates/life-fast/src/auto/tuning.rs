//! The thresholds by which [`Auto`](crate::Auto) chooses.

use life_core::Edges;

use crate::cycle::HASH_INTERVAL;

/// Figures that were found by measuring. Tests change them, to force what is otherwise rare.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The generations between reviews of a dense board, at first. A change-over costs about as
    /// many.
    pub dense_check_interval: u64,
    /// The same for a sparse board, which has more to lose by waiting.
    pub sparse_check_interval: u64,
    /// How many times longer those get after each retreat or failure, so that a board on the
    /// borderline does not go to and fro.
    pub backoff: u64,
    /// A dense board of fewer sparse tiles than this is reviewed less often.
    pub small_tiles: f64,
    /// How many times cheaper sparse must seem, before dense gives way to it...
    pub speedup_for_sparse: f64,
    /// ...and dense, before sparse does.
    pub speedup_for_dense: f64,
    /// The generations between looks for a repeat.
    pub hash_interval: u64,
}

impl Tuning {
    pub const DEFAULT: Self = Self {
        dense_check_interval: 320,
        sparse_check_interval: 64,
        backoff: 2,
        small_tiles: 1000.0,
        speedup_for_sparse: 1.3,
        speedup_for_dense: 1.3,
        hash_interval: HASH_INTERVAL,
    };

    /// On the open plane dense must do better still: its frame has to be regrown, and patterns
    /// there are often regular enough for sparse to recall its visits.
    pub fn speedup_for_dense(&self, edges: Edges) -> f64 {
        self.speedup_for_dense * if edges == Edges::Open { 1.6 } else { 1.0 }
    }
}
