use std::time::{Duration, Instant};

use life_core::{Result, Simulation};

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
    pub fn advance(&mut self, sim: &mut dyn Simulation, most: u64) -> Result<()> {
        /// Limits how long a batch takes if a quiet board suddenly becomes busy.
        const MOST_UNITS: u64 = 256;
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
}
