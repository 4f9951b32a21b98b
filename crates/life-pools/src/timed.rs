use std::ops::{ControlFlow, Deref};
use std::time::{Duration, Instant};

use life_core::{
    Board, Engine, Error, LoadOptions, MemoryBudget, Rect, Result, Simulation, StopFlag,
};
use life_fast::Auto;

use crate::work_time::{UPDATES_PER_NANOSECOND, WorkTime};

/// A simulation that predicts how long its next advance will take from its last one, since on the
/// open plane its size says little.
pub struct TimedSimulation {
    sim: Box<dyn Simulation>,
    nanoseconds_per_generation: u64,
}

impl TimedSimulation {
    /// Loads the board into the default engine.
    ///
    /// # Errors
    /// Those of [`Engine::load_with`].
    pub fn load(board: Board, memory: MemoryBudget) -> Result<Self> {
        let Rect { width, height, .. } = board.bounds();
        let sim = Auto::new().load_with(board, &LoadOptions::default().with_memory(memory))?;
        let nanoseconds_per_generation = width.saturating_mul(height) / UPDATES_PER_NANOSECOND;
        Ok(Self { sim, nanoseconds_per_generation })
    }

    /// How long this many generations should take. Counting the cells or finding their bounds takes
    /// about as long as one.
    pub fn time_for(&self, generations: u64) -> WorkTime {
        // The last advance may have jumped over its generations, which the next need not do.
        const FASTEST: u64 = 200;
        let each = self.nanoseconds_per_generation.max(FASTEST);
        WorkTime::of_nanoseconds(each.saturating_mul(generations))
    }

    /// Steps the board, and returns how many of the `generations` are left. Some are left only if
    /// the work was not [expected](Self::time_for) to be long, but has turned out so.
    ///
    /// # Errors
    /// Those of [`Simulation::advance_with`], which is cancelled once the flag is set.
    pub fn advance(&mut self, generations: u64, stop: &StopFlag) -> Result<u64> {
        const LONGEST_SHORT_WORK: Duration = Duration::from_millis(2);
        let is_expected_long = self.time_for(generations) == WorkTime::Long;
        let (first, start) = (self.generation(), Instant::now());
        let outcome = self.sim.advance_with(generations, &mut |_| {
            let has_overrun = !is_expected_long && start.elapsed() > LONGEST_SHORT_WORK;
            if has_overrun { ControlFlow::Break(()) } else { stop.flow() }
        });
        let stepped = self.generation() - first;
        if generations > 0 {
            self.nanoseconds_per_generation = start.elapsed().as_nanos() as u64 / stepped.max(1);
        }
        match outcome {
            Err(Error::Cancelled { .. }) if !stop.is_set() => Ok(generations - stepped),
            outcome => outcome.map(|()| 0),
        }
    }

    /// [`Simulation::write_bytes`].
    ///
    /// # Errors
    /// Those of that method.
    pub fn write_bytes(&mut self, area: Rect, bytes: &[u8]) -> Result<()> {
        // Even one cell may wake a tile.
        const LEAST_NANOSECONDS: u64 = 20;
        let added = LEAST_NANOSECONDS.max(bytes.len() as u64 / UPDATES_PER_NANOSECOND);
        self.nanoseconds_per_generation = self.nanoseconds_per_generation.saturating_add(added);
        self.sim.write_bytes(area, bytes)
    }
}

impl Deref for TimedSimulation {
    type Target = dyn Simulation;

    fn deref(&self) -> &Self::Target {
        &*self.sim
    }
}

#[cfg(test)]
mod tests {
    use life_core::Edges;

    use super::*;

    #[test]
    fn work_that_was_wrongly_expected_to_be_short_is_handed_back() {
        let soup = Board::soup(4096, 4096, 0.5, 1).unwrap().with_edges(Edges::Wrap);
        let mut sim = TimedSimulation::load(soup, MemoryBudget::UNLIMITED).unwrap();
        sim.nanoseconds_per_generation = 0;
        let left = sim.advance(1200, &StopFlag::new()).unwrap();
        assert!(left > 0 && sim.generation() == 1200 - left);
        assert_eq!(sim.time_for(left), WorkTime::Long);
    }
}
