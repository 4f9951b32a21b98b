//! Computes the board that follows each call, with the reference.
//!
//! Once a board repeats, its later generations are known without stepping, which makes long
//! advances cheap. This shares nothing with the engines' own cycle detection: it compares whole
//! boards, in every generation.

use life_core::{Board, Engine, Error, LoadOptions, Reference, Result, Simulation};

use super::call::{Call, ScriptOptions};

#[derive(Clone)]
pub(super) struct Oracle {
    pub board: Board,
    /// Its `max_reference_updates` counts down.
    pub limits: ScriptOptions,
}

impl Oracle {
    pub fn apply(&mut self, call: &Call) -> Result<()> {
        let mut sim = Reference::new().load(self.board.clone())?;
        let mut generation = sim.generation();
        match *call {
            Call::Advance(wanted) | Call::Cancel { generations: wanted, .. } => {
                generation += self.advance(&mut *sim, wanted.min(u64::MAX - generation))?;
            }
            Call::WriteBytes(ref window) => sim.write_window(window)?,
            _ => call.apply(&mut sim, &Reference::new(), &LoadOptions::default())?,
        }
        self.board = sim.snapshot()?.with_generation(generation);
        Ok(())
    }

    /// Advances by as many of the `wanted` generations as the limits allow, and returns how many.
    /// The cells of `sim` are then right, but its generation leaves out the skipped cycles.
    fn advance(&mut self, sim: &mut dyn Simulation, wanted: u64) -> Result<u64> {
        let (mut done, mut goal) = (0, wanted.min(self.limits.max_generations));
        // Brent's algorithm: compare with a saved board, which is replaced at each power of two.
        let (mut saved, mut saved_population, mut saved_at) =
            (self.board.clone(), sim.population(), 0);

        while done < goal && (self.limits.max_reference_updates > 0 || done == 0) {
            self.charge_for_step(sim);
            match sim.advance(1) {
                Err(Error::BeyondPlane) => break,
                result => result?,
            }
            done += 1;
            let period = done - saved_at;
            let has_same_background = period.is_multiple_of(2) || !sim.b0().alternates(sim.rule());
            if has_same_background
                && sim.population() == saved_population
                && sim.runs().eq(saved.runs().flatten())
            {
                if period <= self.limits.max_skipped_period {
                    goal = wanted;
                }
                sim.advance((goal - done) % period)?;
                return Ok(goal);
            } else if done.is_power_of_two() {
                (saved, saved_population, saved_at) = (sim.snapshot()?, sim.population(), done);
            }
        }
        Ok(done)
    }

    fn charge_for_step(&mut self, sim: &dyn Simulation) {
        const OVERHEAD: u64 = 16;
        const UPDATES_PER_LIVE_CELL: u64 = 16;
        let updates = match sim.edges().is_finite() {
            true => sim.bounds().width * sim.bounds().height,
            false => sim.population() * UPDATES_PER_LIVE_CELL,
        };
        let left = &mut self.limits.max_reference_updates;
        *left = left.saturating_sub(updates + OVERHEAD);
    }
}
