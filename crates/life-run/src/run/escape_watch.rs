//! Ending a search for a repeat on the open plane, once it is known that there will be none.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use life_census::has_escaping_ship;
use life_core::{Edges, Simulation};

use crate::term::print_stderr;

/// Watches a search that has no cap, on a board that has no end.
pub struct EscapeWatch {
    since: Instant,
    next_check: Duration,
    has_warned: bool,
}

impl EscapeWatch {
    pub fn start() -> Self {
        // Most searches are over before the first check, and so do not pay for it.
        Self { since: Instant::now(), next_check: Duration::from_millis(10), has_warned: false }
    }

    /// Fails if a ship is proved to escape. It takes a fraction of the time that the search does.
    pub fn check(&mut self, sim: &dyn Simulation) -> Result<()> {
        const CELL_UPDATES_PER_MICROSECOND: u64 = 20_000;
        const WARN_AFTER: Duration = Duration::from_millis(250);
        let (elapsed, generation) = (self.since.elapsed(), sim.generation());
        if elapsed >= self.next_check && sim.edges() == Edges::Open {
            // The limit keeps a check to about half a second, for the sake of Ctrl-C.
            let effort = elapsed.as_micros().min(2_000_000) as u64 * CELL_UPDATES_PER_MICROSECOND;
            // An error means that the proof is not for such a board.
            if has_escaping_ship(sim, effort).unwrap_or(false) {
                bail!(
                    "the pattern never repeats in place, since a ship escapes; life identify says \
                     what it is or how long it lasts, and -n N caps this search"
                );
            }
            self.next_check = 2 * self.since.elapsed();
        }
        if elapsed > WARN_AFTER && !std::mem::replace(&mut self.has_warned, true) {
            print_stderr(format_args!(
                "still searching at generation {generation}: a pattern that grows or moves never \
                 repeats in place, so this may never end; -n N caps the search"
            ));
        }
        Ok(())
    }
}
