//! The hashes that a search keeps.
//!
//! Hashes are sampled, so a cycle that closed just before the limit can be missed. Ruling that out
//! takes a scan, and a scan with full hashes can cost many times as much as the run. So two cheaper
//! hashes are tried first: the square hash is enough for a busy board, and the summary hash for a
//! growing pattern.

use std::hash::BuildHasher;

use life_core::{Board, Edges, Engine, Rect, Result, Simulation, View};

use super::compare::{full_hash, middle_of, square_hash, summary_hash, tree_hash};
use super::history::HashHistory;
use crate::dense::Dense;

pub(super) struct CycleDetector<H> {
    hasher: H,
    /// Whether the board was a tree when it was first seen. That decides which full hash is used.
    is_tree: Option<bool>,
    pub full: HashHistory,
    /// The cheaper hashes, which only a search with a limit needs.
    pub hints: Option<Hints>,
}

pub(super) struct Hints {
    square: Rect,
    squares: HashHistory,
    pub summaries: HashHistory,
    /// Whether a summary hash has recurred.
    pub summary_matched: bool,
}

impl<H: BuildHasher> CycleDetector<H> {
    pub fn new(start: &Board, interval: u64, limit: Option<u64>, hasher: H) -> Self {
        const MIN_INTERVAL: u64 = 64;
        let origin = start.generation();
        let hints = limit.map(|limit| {
            // The square root balances the cost of the samples with that of the final scan.
            let interval = limit.isqrt().max(MIN_INTERVAL.min(interval));
            let [squares, summaries] =
                [(); 2].map(|()| HashHistory::new(origin, interval).without_scans());
            Hints { square: middle_of(start.extent()), squares, summaries, summary_matched: false }
        });
        Self { hasher, is_tree: None, full: HashHistory::new(origin, interval), hints }
    }

    pub fn next_due(&self) -> u64 {
        let hint_due = self.hints.as_ref().map_or(u64::MAX, |hints| hints.summaries.next_due());
        hint_due.min(self.full.next_due())
    }

    /// Records the hashes that are due. If the full hash has recurred, returns the gap.
    pub fn observe(&mut self, sim: &dyn Simulation) -> Result<Option<u64>> {
        let now = sim.generation();
        if let Some(hints) = &mut self.hints {
            if hints.squares.next_due() == now {
                hints.squares.record(now, square_hash(sim, hints.square, &self.hasher)?);
            }
            if hints.summaries.next_due() == now {
                hints.summary_matched |=
                    hints.summaries.record(now, summary_hash(sim, &self.hasher)?).is_some();
            }
        }
        if self.full.next_due() != now {
            return Ok(None);
        }
        let is_tree = *self.is_tree.get_or_insert_with(|| sim.quadtree().is_some());
        let hash = if is_tree { tree_hash } else { full_hash };
        Ok(self.full.record(now, hash(sim, &self.hasher)?))
    }

    /// Whether a scan of square hashes proves that the board has not repeated in the last `longest`
    /// generations. The scan steps a copy of only the cells that can affect the square, not `sim`.
    pub fn square_rules_out_cycle(&mut self, sim: &dyn Simulation, longest: u64) -> Result<bool> {
        const MAX_REACH: u64 = 1024;
        let Some(Hints { square, squares, .. }) = &mut self.hints else { return Ok(false) };
        let (first, reach) = (sim.generation(), squares.interval().min(longest));
        if reach > MAX_REACH {
            return Ok(false);
        }
        let (x, y) = (square.x - reach as i64, square.y - reach as i64);
        let cone = Rect::new(x, y, square.width + 2 * reach, square.height + 2 * reach);
        if !sim.edges().limit(sim.bounds(), Rect::PLANE).covers(cone) {
            return Ok(false);
        }
        let blank = Board::blank(cone)?.with_settings_of(sim).with_edges(Edges::Dead);
        let mut copy = Dense::new().load(blank)?;
        View::from(sim).copy_to(&mut *copy, [cone])?;

        for generation in first..=squares.scan(first, longest)? {
            if squares.record(generation, square_hash(&*copy, *square, &self.hasher)?).is_some() {
                return Ok(false);
            }
            copy.advance(1)?;
        }
        Ok(true)
    }
}
