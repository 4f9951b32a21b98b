//! Telling that a pattern grows for ever.
//!
//! No method can prove that for every pattern. But guns, puffers and breeders are so regular that
//! HashLife runs them for trillions of generations. By then, a ship from any part of the pattern has
//! long since crossed it, so whatever lay in the way of the growth has been met.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use life_core::{Board, Engine, Error, LoadOptions, MemoryBudget, Result, Simulation, StopFlag};
use life_fast::HashLife;

/// The population is sampled at each power of two, and must have risen at this many last samples.
const DOUBLINGS: u32 = 8;

pub(crate) struct GrowthCheck {
    /// `None` once this check can no longer show growth.
    sim: Option<Box<dyn Simulation>>,
    /// The generation to run to, a power of two.
    last: u64,
    /// The generation of the next sample.
    next: u64,
    /// The population at the latest sample.
    population: u128,
}

impl GrowthCheck {
    /// `board` is at generation 0, on the open plane.
    pub fn new(board: Board, memory: MemoryBudget) -> Self {
        const FEWEST_GENERATIONS: u64 = 1 << 40;
        const GENERATIONS_PER_CELL_ACROSS: u64 = 1 << 20;
        let side = board.bounds().width.max(board.bounds().height);
        let last = side.checked_mul(GENERATIONS_PER_CELL_ACROSS);
        let last = last.and_then(|last| last.max(FEWEST_GENERATIONS).checked_next_power_of_two());
        let options = LoadOptions::default().with_memory(memory);
        let sim = last.and_then(|_| HashLife::new().load_with(board, &options).ok());
        Self { sim, last: last.unwrap_or(0), next: 1, population: 0 }
    }

    /// Goes on for about this long. Returns whether the pattern is now known to grow.
    pub fn run(&mut self, time: Duration, stop_flag: &StopFlag) -> bool {
        match self.run_until(Instant::now() + time, stop_flag) {
            Ok(true) => return true,
            Err(Error::Cancelled { .. }) => {}
            Ok(false) | Err(_) => self.sim = None,
        }
        false
    }

    fn run_until(&mut self, deadline: Instant, stop_flag: &StopFlag) -> Result<bool> {
        let Some(sim) = &mut self.sim else { return Ok(false) };
        loop {
            sim.advance_with(
                self.next - sim.generation(),
                &mut |_| match Instant::now() < deadline && !stop_flag.is_set() {
                    true => ControlFlow::Continue(()),
                    false => ControlFlow::Break(()),
                },
            )?;
            let before = std::mem::replace(&mut self.population, sim.exact_population());
            if self.next > self.last >> DOUBLINGS && self.population <= before + before / 8 {
                return Ok(false);
            } else if self.next == self.last {
                return Ok(true);
            }
            self.next *= 2;
        }
    }
}
