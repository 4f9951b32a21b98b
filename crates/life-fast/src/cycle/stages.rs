//! The stages of a search: a matching hash, the least period, and the start of the cycle.

use std::hash::BuildHasher;
use std::ops::ControlFlow;

use life_core::{Board, Engine, Error, LoadOptions, Result, Simulation};

use super::compare::{divisors, is_same};
use super::detector::CycleDetector;
use super::outcome::{Cycle, SearchOutcome};
use crate::sparse::snapshot_within;

pub(super) enum Found {
    /// The present board has the hash of the board this many generations ago.
    Gap(u64),
    /// No cycle closes within the limit, and the simulation is at the limit.
    Nothing,
    /// No cycle closes within the limit, but the simulation has passed it. This holds the board at
    /// the limit, if there was room to keep it.
    NothingButOvershot(Option<Board>),
}

pub(super) type NextStop<'a> = Box<dyn Fn(u64) -> u64 + Send + Sync + 'a>;

/// A search under way.
pub(super) struct Search<'a> {
    pub engine: &'a dyn Engine,
    pub options: LoadOptions,
    pub report: &'a mut dyn FnMut(&dyn Simulation) -> ControlFlow<()>,
    /// The generation of the limit.
    pub end: Option<u64>,
    pub next_stop: Option<NextStop<'a>>,
    /// The latest generation reached so far. The stops up to it have been reported.
    pub furthest: u64,
}

impl Search<'_> {
    /// Steps until a full hash recurs, or until it is certain that none does within the limit.
    pub fn find_gap(
        &mut self,
        sim: &mut dyn Simulation,
        detector: &mut CycleDetector<impl BuildHasher>,
    ) -> Result<Found> {
        let first = sim.generation();
        if let Some(gap) = self.hash_until(sim, detector, self.end.unwrap_or(u64::MAX))? {
            return Ok(Found::Gap(gap));
        }
        let longest = sim.generation() - first;
        if detector.square_rules_out_cycle(sim, longest)? {
            return Ok(Found::Nothing);
        }
        let at_the_limit = self.copy(sim).ok();
        match self.scan_past_the_limit(sim, detector, longest) {
            Ok(Some(gap)) => Ok(Found::Gap(gap)),
            // Reaching the end of the plane rules out a cycle.
            Ok(None) | Err(Error::BeyondPlane) => Ok(Found::NothingButOvershot(at_the_limit)),
            Err(error) => Err(error),
        }
    }

    fn scan_past_the_limit(
        &mut self,
        sim: &mut dyn Simulation,
        detector: &mut CycleDetector<impl BuildHasher>,
        longest: u64,
    ) -> Result<Option<u64>> {
        let hints = detector.hints.as_mut().ok_or(Error::GenerationOverflow)?;
        let last = hints.summaries.scan(sim.generation(), longest)?;
        hints.summary_matched = false;
        let gap = self.hash_until(sim, detector, last)?;
        if gap.is_some() || detector.hints.as_ref().is_some_and(|hints| !hints.summary_matched) {
            return Ok(gap);
        }
        let last = detector.full.scan(sim.generation(), longest)?;
        self.hash_until(sim, detector, last)
    }

    fn hash_until(
        &mut self,
        sim: &mut dyn Simulation,
        detector: &mut CycleDetector<impl BuildHasher>,
        last: u64,
    ) -> Result<Option<u64>> {
        loop {
            let gap = detector.observe(sim)?;
            if gap.is_some() || sim.generation() == last {
                return Ok(gap);
            }
            self.advance_to(sim, detector.next_due().min(last))?;
        }
    }

    /// The least period of the present board, or `None` if the match after `gap` generations was
    /// false.
    pub fn least_period(&mut self, sim: &mut dyn Simulation, gap: u64) -> Result<Option<u64>> {
        let first = self.copy(sim)?;
        for period in divisors(gap) {
            let later = first.generation().checked_add(period).ok_or(Error::GenerationOverflow)?;
            self.advance_to(sim, later)?;
            if is_same(sim, &first) {
                return Ok(Some(period));
            }
        }
        Ok(None)
    }

    /// Bisects for the first generation that equals the one a period later.
    pub fn find_beginning(
        &mut self,
        start: Board,
        in_cycle: u64,
        period: u64,
    ) -> Result<SearchOutcome> {
        let latest = self.end.map_or(Some(u64::MAX), |end| end.checked_sub(period));
        let Some(latest) = latest.filter(|&latest| latest >= start.generation()) else {
            return self.give_up(start);
        };
        let mut sim = self.replay(start.clone(), 0)?;
        let early = self.copy(&*sim)?;
        drop(start);
        self.advance_to(&mut *sim, early.generation() + period)?;
        if is_same(&*sim, &early) {
            let cycle = Cycle { stable_since: early.generation(), period };
            return Ok(SearchOutcome { cycle: Some(cycle), simulation: sim });
        }

        // `early` and `late` are a period apart and differ. `since` is in the cycle, or too late
        // for the limit.
        let (mut early, mut late) = (early, self.copy(&*sim)?);
        let mut since = in_cycle.min(latest.saturating_add(1));
        while since - early.generation() > 1 {
            let half = (since - early.generation()) / 2;
            drop(sim);
            sim = self.replay(early.clone(), half)?;
            let middle = self.copy(&*sim)?;
            if period > half {
                drop(sim);
                sim = self.replay(late.clone(), 0)?;
            }
            self.advance_to(&mut *sim, middle.generation() + period)?;
            if is_same(&*sim, &middle) {
                since = middle.generation();
            } else {
                early = middle;
                late = self.copy(&*sim)?;
            }
        }
        drop(sim);
        if since > latest {
            return self.give_up(late);
        }
        let cycle = Cycle { stable_since: since, period };
        Ok(SearchOutcome { cycle: Some(cycle), simulation: self.replay(late, 1)? })
    }

    /// Ends with no cycle, by stepping `board` up to the limit.
    pub fn give_up(&mut self, board: Board) -> Result<SearchOutcome> {
        let generations = self.end.map_or(0, |end| end - board.generation());
        Ok(SearchOutcome { cycle: None, simulation: self.replay(board, generations)? })
    }

    pub fn replay(&mut self, board: Board, generations: u64) -> Result<Box<dyn Simulation>> {
        let generation = board.generation() + generations;
        let mut sim = self.engine.load_with(board, &self.options)?;
        self.advance_to(&mut *sim, generation)?;
        Ok(sim)
    }

    fn advance_to(&mut self, sim: &mut dyn Simulation, generation: u64) -> Result<()> {
        while sim.generation() < generation {
            let stop = self.next_stop.as_ref().map_or(u64::MAX, |after| after(self.furthest));
            let remaining = generation.min(stop).saturating_sub(sim.generation()).max(1);
            let outcome = sim.advance(sim.generations_per_report(remaining).clamp(1, remaining));
            self.furthest = self.furthest.max(sim.generation());
            let flow = (self.report)(sim);
            outcome?;
            if flow.is_break() {
                return Err(Error::Cancelled { generation: sim.generation() });
            }
        }
        Ok(())
    }

    fn copy(&self, sim: &dyn Simulation) -> Result<Board> {
        snapshot_within(sim, self.options.memory.divided_by(3))
    }
}
