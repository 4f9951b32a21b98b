//! Cutting a run into sweeps, by how long the margins last.

use super::layout::Layout;

/// What all the tiles do in one sweep.
#[derive(Clone, Copy)]
pub(super) struct Orders {
    /// At least 1, and no more than the margins are good for.
    pub generations: usize,
    /// The rows of each margin that will still be good after the first generation.
    pub spare_rows: usize,
    /// The outboxes to refresh the margins from first, if they are spoilt.
    pub takes_from: Option<usize>,
    /// The outboxes to post to afterwards, if the next sweep will want fresh margins.
    pub posts_to: Option<usize>,
}

/// The state of the margins between sweeps. At first they are waiting in outboxes 0.
#[derive(Default)]
pub(super) struct Schedule {
    /// Which of its two outboxes each tile posted to last.
    posted: usize,
    /// The generations that the margins are good for, or `None` if fresh ones are waiting.
    good_for: Option<usize>,
}

impl Schedule {
    /// The outboxes that the next sweep will take all its margins from, if it takes any.
    pub fn waiting_in(&self) -> Option<usize> {
        self.good_for.is_none().then_some(self.posted)
    }

    /// The next sweep, through as many of the `wanted` generations as it can take.
    pub fn next(&mut self, layout: &Layout, wanted: u64) -> Orders {
        let takes_from = self.waiting_in();
        let good = self.good_for.unwrap_or(layout.depth);
        let generations = wanted.min(good as u64) as usize;
        // Margins outlast short sweeps. But refresh them early rather than cut the next one short.
        let posts_to = (good < 2 * generations).then_some(1 - self.posted);
        *self = match posts_to {
            Some(posted) => Self { posted, good_for: None },
            None => Self { good_for: Some(good - generations), ..*self },
        };
        Orders { generations, spare_rows: good.min(layout.margin_rows) - 1, takes_from, posts_to }
    }
}
