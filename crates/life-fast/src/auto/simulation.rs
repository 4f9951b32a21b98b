//! The simulation that [`Auto`](super::Auto) gives out.

use life_core::{Board, Edges, Error, MemoryBudget, Rect, Result, Rule, Run, Simulation, Window};

use super::Tuning;
use super::active::Active;
use super::period::Repeats;
use crate::stepper::Stepper;

pub(super) struct Driver {
    tuning: Tuning,
    memory: MemoryBudget,
    active: Active,
    repeats: Repeats,
    /// How far the board is ahead of the active engine's count of generations.
    jumped: u64,
    /// What the engines before the active one skipped by themselves.
    skipped_before: u64,
    /// The generations still to step before the next review.
    until_review: u64,
}

impl Driver {
    pub fn load(tuning: Tuning, board: Board, memory: MemoryBudget) -> Result<Self> {
        let repeats = Repeats::unknown(board.generation(), tuning.stride);
        let active = Active::load(&tuning, board, memory)?;
        let until_review = active.time_to_review(&tuning);
        Ok(Self { tuning, memory, active, repeats, jumped: 0, skipped_before: 0, until_review })
    }

    /// Steps some or all of the `wanted` generations, up to the next review or look.
    fn step(&mut self, wanted: u64) -> Result<()> {
        let start = self.active.sim().generation();
        let batch = match &self.active {
            Active::Sparse(colony) if colony.awake_count() == 0 => {
                self.repeats = Repeats::Every(2);
                wanted
            }
            _ => wanted.min(self.until_review).min(self.repeats.next_look() - start),
        };
        let end = start + batch;
        self.on_either_engine(|sim| sim.advance(end - sim.generation()))?;

        if end == self.repeats.next_look() {
            self.repeats.look(&self.active, self.memory);
        } else if end > self.repeats.next_look() {
            // A watch that began in the middle of the batch has missed its first look.
            self.forget_repeats();
        }
        self.until_review = self.until_review.saturating_sub(batch);
        if self.until_review == 0 {
            self.review();
        }
        Ok(())
    }

    fn review(&mut self) {
        // While a period is being proved, the spare memory holds a copy.
        if !matches!(self.repeats, Repeats::Proving { .. })
            && self.active.should_change(&self.tuning, self.memory).unwrap_or(false)
        {
            let has_changed = self.change_over();
            let tuning = &mut self.tuning;
            let slowed = match self.active {
                Active::Dense(_) => Some(&mut tuning.review_dense_every),
                Active::Sparse(_) => (!has_changed).then_some(&mut tuning.review_sparse_every),
            };
            if let Some(interval) = slowed {
                *interval = interval.saturating_mul(tuning.patience);
            }
        }
        self.until_review = self.active.time_to_review(&self.tuning);
    }

    /// Whether there was room to.
    fn change_over(&mut self) -> bool {
        let Ok(other) = self.active.changed_over(self.memory) else { return false };
        self.skipped_before += self.active.sim().generations_skipped();
        self.until_review = other.time_to_review(&self.tuning);
        self.active = other;
        true
    }

    /// Does `work`. If the active engine has no room for it, the other gets a turn.
    fn on_either_engine(&mut self, work: impl Fn(&mut dyn Stepper) -> Result<()>) -> Result<()> {
        match work(self.active.sim_mut()) {
            Err(Error::OutOfMemory { .. } | Error::Unsupported(_) | Error::BeyondPlane) => {}
            outcome => return outcome,
        }
        if matches!(self.repeats, Repeats::Proving { .. }) {
            self.forget_repeats();
        }
        if !self.change_over() {
            // The room that was kept for a change-over is no use.
            self.active.sim_mut().set_memory(self.memory);
        }
        work(self.active.sim_mut())
    }

    fn forget_repeats(&mut self) {
        self.repeats = Repeats::unknown(self.active.sim().generation(), self.tuning.stride);
    }
}

impl Simulation for Driver {
    fn engine_name(&self) -> &str {
        self.active.sim().engine_name()
    }

    fn rule(&self) -> Rule {
        self.active.sim().rule()
    }

    fn edges(&self) -> Edges {
        self.active.sim().edges()
    }

    fn generation(&self) -> u64 {
        self.active.sim().generation() + self.jumped
    }

    fn bounds(&self) -> Rect {
        self.active.sim().bounds()
    }

    fn advance(&mut self, generations: u64) -> Result<()> {
        let end = self.generation().checked_add(generations).ok_or(Error::GenerationOverflow)?;
        loop {
            self.jumped += self.repeats.jumpable(end - self.generation());
            match end - self.generation() {
                0 => return Ok(()),
                remaining => self.step(remaining)?,
            }
        }
    }

    fn generations_per_report(&self, remaining: u64) -> u64 {
        match self.repeats.jumpable(remaining) {
            0 => self.active.sim().generations_per_report(remaining),
            jump => jump,
        }
    }

    fn generations_skipped(&self) -> u64 {
        self.jumped + self.skipped_before + self.active.sim().generations_skipped()
    }

    fn read_window(&self, window: &mut Window) {
        self.active.sim().read_window(window);
    }

    fn write_window(&mut self, window: &Window) -> Result<()> {
        self.forget_repeats();
        if self.active.is_far_from(window) {
            self.change_over();
        }
        self.on_either_engine(|sim| sim.write_window(window))
    }

    fn population(&self) -> u64 {
        self.active.sim().population()
    }

    fn live_bounds(&self) -> Rect {
        self.active.sim().live_bounds()
    }

    fn runs(&self) -> Box<dyn Iterator<Item = Run> + '_> {
        self.active.sim().runs()
    }

    fn snapshot(&self) -> Result<Board> {
        Ok(self.active.sim().snapshot()?.with_generation(self.generation()))
    }
}
