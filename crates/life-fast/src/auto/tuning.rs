use life_core::{Edges, Rule};

use crate::cycle::HASH_INTERVAL;

/// Figures that were found by measuring. Tests change them to force rare paths.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tuning {
    /// The initial number of generations between engine checks while dense. A switch costs about as
    /// many.
    pub dense_check_interval: u64,
    /// The same while sparse, where a late switch costs more.
    pub sparse_check_interval: u64,
    /// An interval is multiplied by this after each switch to dense or failed switch, so that a
    /// borderline board does not keep switching.
    pub backoff: u64,
    /// A dense board smaller than this many sparse tiles is checked less often.
    pub small_tiles: f64,
    /// The estimated speed-up that is needed for a switch to sparse.
    pub speedup_for_sparse: f64,
    /// The same for a switch to dense.
    pub speedup_for_dense: f64,
    /// The generations between hashes in the search for a period.
    pub hash_interval: u64,
    /// The share of the time on tiles that may be lost on trials of HashLife.
    pub share_for_trials: f64,
    /// The fewest generations in an advance for HashLife to be tried on it.
    pub generations_for_trial: u64,
    /// The generations after which HashLife is left, whether or not it pays.
    pub longest_trial: Option<u64>,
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
        share_for_trials: 0.06,
        generations_for_trial: 64,
        longest_trial: None,
    };

    /// Other rules have more gates than B3/S23, and HashLife's look-ups cost the same. So under
    /// them it wins more often, and its trials are worth more time.
    pub fn for_rule(self, rule: Rule) -> Self {
        let factor = if rule == Rule::LIFE { 1.0 } else { 5.0 };
        Self { share_for_trials: self.share_for_trials * factor, ..self }
    }

    /// On the open plane dense needs a larger speed-up: its board has to be resized, and patterns
    /// there are often regular enough for sparse's memo.
    pub fn speedup_for_dense(&self, edges: Edges) -> f64 {
        self.speedup_for_dense * if edges.is_finite() { 1.0 } else { 1.6 }
    }
}
