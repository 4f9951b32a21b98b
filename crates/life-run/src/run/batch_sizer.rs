use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_core::{Error, Result, Simulation};

/// Sizes each batch from the time that the last one took. A batch is a whole number of units: the
/// generations that the engine [steps best at a time](Simulation::generations_per_report).
pub struct BatchSizer {
    target: Duration,
    units: u64,
}

impl BatchSizer {
    /// Batches of about this long.
    pub fn new(target: Duration) -> Self {
        Self { target, units: 1 }
    }

    /// Steps one batch, of at most `most` generations.
    ///
    /// An engine whose steps may take any time calls `is_interrupted` during them. If that returns
    /// true the batch ends, perhaps with no generation stepped.
    pub fn advance(
        &mut self,
        sim: &mut dyn Simulation,
        most: u64,
        is_interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        /// Limits how long a batch takes if a quiet board suddenly becomes busy.
        const MOST_UNITS: u64 = 256;
        if sim.prefers_one_advance(most) {
            return self.advance_until_due(sim, most, is_interrupted);
        }
        let unit = sim.generations_per_report(most).max(1);
        if most <= unit {
            return sim.advance(most);
        }
        let (units, start) = (self.units.min(most / unit), Instant::now());
        sim.advance(units * unit)?;
        let fitting = units as f64 * self.target.div_duration_f64(start.elapsed());
        self.units = (fitting as u64).clamp(1, MOST_UNITS.min(2 * self.units));
        Ok(())
    }

    /// Asks for all the generations, and cancels at the end of the first step that is late.
    fn advance_until_due(
        &self,
        sim: &mut dyn Simulation,
        most: u64,
        is_interrupted: &mut dyn FnMut() -> bool,
    ) -> Result<()> {
        let (start, mut generation) = (Instant::now(), sim.generation());
        let outcome = sim.advance_with(most, &mut |progress| {
            let has_stepped = std::mem::replace(&mut generation, progress.generation) < generation;
            let must_end = has_stepped && start.elapsed() >= self.target || is_interrupted();
            if must_end { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        if let Err(Error::Cancelled { .. }) = outcome { Ok(()) } else { outcome }
    }
}
