//! The hashes that a search keeps.
//!
//! A watch notices a cycle late. So at a limit it takes a burst to tell whether one has just been
//! gone round, and a burst of fingerprints is dear. Two cheaper hashes can mostly rule that out:
//! a peek at one busy spot does for a hot board, and a glance for a pattern that grows.

use std::hash::BuildHasher;

use life_core::{Board, Edges, Engine, Rect, Result, Simulation, Window};

use super::Watch;
use super::compare::{fingerprint, glance, middle_of, peek};
use crate::Dense;

pub(super) struct Lookout<H> {
    hasher: H,
    pub fingerprints: Watch,
    /// Only under a limit.
    pub hints: Option<Hints>,
}

pub(super) struct Hints {
    spot: Rect,
    peeks: Watch,
    pub glances: Watch,
    /// Whether a glance has come again.
    pub has_glimpsed: bool,
}

impl<H: BuildHasher> Lookout<H> {
    pub fn new(start: &Board, stride: u64, limit: Option<u64>, hasher: H) -> Self {
        const LEAST_STRIDE: u64 = 64;
        let origin = start.generation();
        let hints = limit.map(|limit| {
            // At the square root, the looks on the way and the burst at the end cost the same.
            let stride = limit.isqrt().max(LEAST_STRIDE.min(stride));
            let [peeks, glances] = [(); 2].map(|()| Watch::new(origin, stride).without_bursts());
            Hints { spot: middle_of(start.extent()), peeks, glances, has_glimpsed: false }
        });
        Self { hasher, fingerprints: Watch::new(origin, stride), hints }
    }

    pub fn next_look(&self) -> u64 {
        let glance = self.hints.as_ref().map_or(u64::MAX, |hints| hints.glances.next_look());
        glance.min(self.fingerprints.next_look())
    }

    /// If the board's fingerprint has come before, how many generations ago.
    pub fn look(&mut self, sim: &dyn Simulation) -> Result<Option<u64>> {
        let now = sim.generation();
        if let Some(hints) = &mut self.hints {
            if hints.peeks.next_look() == now {
                hints.peeks.see(now, peek(sim, hints.spot, &self.hasher)?);
            }
            if hints.glances.next_look() == now {
                hints.has_glimpsed |= hints.glances.see(now, glance(sim, &self.hasher)?).is_some();
            }
        }
        if self.fingerprints.next_look() != now {
            return Ok(None);
        }
        Ok(self.fingerprints.see(now, fingerprint(sim, &self.hasher)?))
    }

    /// Whether a burst of peeks shows that the board has not repeated in the last `longest`
    /// generations. The burst is run on a copy of just the cells that can reach the spot in time.
    pub fn rules_out_a_repeat(&mut self, sim: &dyn Simulation, longest: u64) -> Result<bool> {
        const MOST_REACH: u64 = 1024;
        let Some(Hints { spot, peeks, .. }) = &mut self.hints else { return Ok(false) };
        let (first, reach) = (sim.generation(), peeks.stride().min(longest));
        if reach > MOST_REACH {
            return Ok(false);
        }
        let (x, y) = (spot.x - reach as i64, spot.y - reach as i64);
        let cone = Rect::new(x, y, spot.width + 2 * reach, spot.height + 2 * reach);
        let board = if sim.edges() == Edges::Open { Rect::PLANE } else { sim.bounds() };
        if !board.covers(cone) {
            return Ok(false);
        }
        let mut cells = Window::new(cone)?;
        sim.read_window(&mut cells);
        let blank = Board::from_cells([])?.with_bounds(cone)?.with_edges(Edges::Dead);
        let mut scout = Dense::new().load(blank.with_rule(sim.rule()))?;
        scout.write_window(&cells)?;

        for generation in first..=peeks.burst(first, longest)? {
            if peeks.see(generation, peek(&*scout, *spot, &self.hasher)?).is_some() {
                return Ok(false);
            }
            scout.advance(1)?;
        }
        Ok(true)
    }
}
