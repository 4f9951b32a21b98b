//! Beginning, stepping and ending a [`trial`](super::trial) of HashLife.

use life_core::{Error, Result, Simulation};

use super::active::Active;
use super::period::PeriodSearch;
use super::simulation::AutoSim;
use super::trial::{BoardNow, TileCosts, Verdict};
use crate::hashlife::Poll;

impl AutoSim {
    /// Does a slice of HashLife's work, and goes back to tiles if the trial has failed.
    pub fn step_hashlife(&mut self, remaining: u64, poll: Poll) -> Result<()> {
        let Active::HashLife(sim, trial) = &mut self.active else { return Ok(()) };
        let (span, generation) = (sim.next_span(remaining, trial.max_span()), sim.generation());
        let outcome = sim.work_on_step(span, trial.time_left(span) as u64, poll);
        trial.record(sim.work() as f64, sim.generation() - generation);
        if remaining >= self.tuning.generations_for_trial {
            trial.record_long_advance();
        }
        let needs_review = trial.needs_review(span);
        let is_over =
            self.tuning.longest_trial.is_some_and(|most| sim.generations_skipped() >= most);
        match outcome {
            Err(Error::OutOfMemory { .. }) if self.switch_engine() => return Ok(()),
            outcome => outcome?,
        }

        if is_over || needs_review && self.review_trial(span, remaining) == Verdict::Leave {
            self.switch_engine();
        }
        Ok(())
    }

    fn review_trial(&mut self, span: u64, remaining: u64) -> Verdict {
        let dense_time = self.active.generation_time();
        let has_been_dense =
            self.allowance.as_ref().is_some_and(|allowance| allowance.has_been_dense);
        let Active::HashLife(sim, trial) = &mut self.active else { return Verdict::Stay };
        let population = sim.exact_population() as f64;
        trial.review(
            &self.tuning,
            BoardNow { span, remaining, population, dense_time, has_been_dense },
        )
    }

    /// What a trial of HashLife may lose, if one is due with this many generations to go.
    pub fn balance_for_trial(&self, remaining: u64) -> Option<f64> {
        // Every tile is awake when it is loaded, so at first their time is not known.
        const SETTLING: u64 = 16;
        let allowance = self.allowance.as_ref().filter(|_| self.since_loading >= SETTLING)?;
        // The tree of a dense board takes many times its memory.
        let is_too_large = self.active.is_dense() && self.active.bytes() > self.memory.limit() / 16;
        if is_too_large
            || remaining < self.tuning.generations_for_trial
            || !matches!(self.period, PeriodSearch::Hashing { .. })
        {
            return None;
        }
        let (tiles, generation_time) = (self.active.held_tiles(), self.active.generation_time());
        allowance.balance_for_trial(&self.tuning, TileCosts { tiles, generation_time, remaining })
    }

    /// Returns whether the board has moved to HashLife.
    pub fn begin_trial_if_due(&mut self, remaining: u64) -> bool {
        let Some(balance) = self.balance_for_trial(remaining) else { return false };
        match self.active.in_hashlife(balance, self.memory) {
            Ok(hashlife) => self.replace_engine(hashlife),
            Err(_) => self.add_loss(balance),
        }
        matches!(self.active, Active::HashLife(..))
    }

    pub fn add_loss(&mut self, time: f64) {
        self.allowance.iter_mut().for_each(|allowance| allowance.add_loss(time));
    }
}
