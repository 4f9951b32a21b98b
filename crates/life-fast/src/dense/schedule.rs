//! Cutting a run into sweeps, according to how long the halos stay valid.

use super::layout::Layout;

/// What all the tiles do in one sweep.
#[derive(Clone, Copy)]
pub(super) struct SweepSpec {
    /// At least 1, and no more than the halos are valid for.
    pub generations: usize,
    /// The parity of the generation that it steps from.
    pub parity: usize,
    /// The rows of each halo that will still be valid after the first generation.
    pub valid_halo_rows: usize,
    /// The set of border buffers to refresh the halos from first, if they need it.
    pub loads_from: Option<usize>,
    /// The set to save borders to afterwards, if the next sweep will need fresh halos.
    pub saves_to: Option<usize>,
}

/// The state of the halos between sweeps. At first, they must be loaded from set 0.
#[derive(Default)]
pub(super) struct Schedule {
    /// Which of the two sets of border buffers was saved to last.
    saved: usize,
    /// The generations that the halos are valid for, or `None` if they must be loaded.
    valid_for: Option<usize>,
}

impl Schedule {
    /// The set that the next sweep will load its halos from, if it loads them.
    pub fn pending_set(&self) -> Option<usize> {
        self.valid_for.is_none().then_some(self.saved)
    }

    /// The next sweep, which steps as many of the `wanted` generations from `generation` as it can.
    pub fn next(&mut self, layout: &Layout, generation: u64, wanted: u64) -> SweepSpec {
        let loads_from = self.pending_set();
        let valid = self.valid_for.unwrap_or(layout.depth);
        let generations = wanted.min(valid as u64) as usize;
        // A halo can last for several short sweeps. Refresh it early rather than shorten the next.
        let saves_to = (valid < 2 * generations).then_some(1 - self.saved);
        *self = match saves_to {
            Some(saved) => Self { saved, valid_for: None },
            None => Self { valid_for: Some(valid - generations), ..*self },
        };
        SweepSpec {
            generations,
            parity: (generation % 2) as usize,
            valid_halo_rows: valid.min(layout.halo_rows) - 1,
            loads_from,
            saves_to,
        }
    }
}
