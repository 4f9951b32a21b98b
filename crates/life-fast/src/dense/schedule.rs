//! Cutting a run into sweeps, by how long the margins last.

use super::layout::Layout;

/// What all the tiles do in one sweep.
#[derive(Clone, Copy)]
pub(super) struct SweepSpec {
    /// At least 1, and no more than the margins are good for.
    pub generations: usize,
    /// The rows of each margin that will still be good after the first generation.
    pub valid_halo_rows: usize,
    /// The outboxes to refresh the margins from first, if they are spoilt.
    pub loads_from: Option<usize>,
    /// The outboxes to post to afterwards, if the next sweep will want fresh margins.
    pub saves_to: Option<usize>,
}

/// The state of the margins between sweeps. At first they are waiting in outboxes 0.
#[derive(Default)]
pub(super) struct Schedule {
    /// Which of its two outboxes each tile posted to last.
    saved: usize,
    /// The generations that the margins are good for, or `None` if fresh ones are waiting.
    valid_for: Option<usize>,
}

impl Schedule {
    /// The outboxes that the next sweep will take all its margins from, if it takes any.
    pub fn waiting_in(&self) -> Option<usize> {
        self.valid_for.is_none().then_some(self.saved)
    }

    /// The next sweep, through as many of the `wanted` generations as it can take.
    pub fn next(&mut self, layout: &Layout, wanted: u64) -> SweepSpec {
        let loads_from = self.waiting_in();
        let valid = self.valid_for.unwrap_or(layout.depth);
        let generations = wanted.min(valid as u64) as usize;
        // Margins outlast short sweeps. But refresh them early rather than cut the next one short.
        let saves_to = (valid < 2 * generations).then_some(1 - self.saved);
        *self = match saves_to {
            Some(saved) => Self { saved, valid_for: None },
            None => Self { valid_for: Some(valid - generations), ..*self },
        };
        SweepSpec {
            generations,
            valid_halo_rows: valid.min(layout.halo_rows) - 1,
            loads_from,
            saves_to,
        }
    }
}
