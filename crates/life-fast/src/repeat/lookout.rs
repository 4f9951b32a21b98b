//! The hashes that a search keeps.

use std::hash::BuildHasher;

use life_core::{Result, Simulation};

use super::Watch;
use super::evidence::{fingerprint, glance};

pub(super) struct Lookout<H> {
    hasher: H,
    pub fingerprints: Watch,
    /// Kept only under a limit, to rule out cheaply that the board has only just repeated.
    pub glances: Option<Watch>,
    /// Whether a glance has come again.
    pub has_glimpsed: bool,
}

impl<H: BuildHasher> Lookout<H> {
    pub fn new(origin: u64, stride: u64, limit: Option<u64>, hasher: H) -> Self {
        // At this stride, the looks on the way and the burst at the end cost the same.
        let glances = limit.map(|limit| Watch::new(origin, limit.isqrt().max(1)).without_bursts());
        Self { hasher, fingerprints: Watch::new(origin, stride), glances, has_glimpsed: false }
    }

    pub fn next_look(&self) -> u64 {
        self.glances.iter().map(Watch::next_look).fold(self.fingerprints.next_look(), u64::min)
    }

    /// If the board's fingerprint has come before, how many generations ago.
    pub fn look(&mut self, sim: &dyn Simulation) -> Result<Option<u64>> {
        let now = sim.generation();
        if let Some(glances) = self.glances.as_mut().filter(|watch| watch.next_look() == now) {
            self.has_glimpsed |= glances.see(now, glance(sim, &self.hasher)?).is_some();
        }
        if self.fingerprints.next_look() != now {
            return Ok(None);
        }
        Ok(self.fingerprints.see(now, fingerprint(sim, &self.hasher)?))
    }
}
