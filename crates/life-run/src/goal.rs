//! How far a run goes, and getting there.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use life_core::{Board, Edges, Engine, Error, LoadOptions, Simulation};
use life_fast::{Cycle, CycleSearch};

use crate::args::RunArgs;
use crate::exit::{bad_usage, say};
use crate::values::Until;

/// What `-n` and `--until` ask for.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Steps(u64),
    Generation(u64),
    Stable { limit: Option<u64> },
}

impl Goal {
    pub fn of(args: &RunArgs) -> Result<Self> {
        match (args.until, args.generations) {
            (None, steps) => Ok(Self::Steps(steps.unwrap_or(1))),
            (Some(Until::Stable), limit) => Ok(Self::Stable { limit }),
            (Some(Until::Generation(generation)), None) => Ok(Self::Generation(generation)),
            (Some(Until::Generation(_)), Some(_)) => {
                Err(bad_usage("-n and --until GEN both say where to stop; give one of them"))
            }
        }
    }

    pub fn check_ahead_of(self, board: &Board) -> Result<()> {
        match (self, board.generation()) {
            (Self::Generation(wanted), now) if wanted < now => {
                bail!("--until {wanted} has already passed: the board is at generation {now}")
            }
            _ => Ok(()),
        }
    }

    /// Loads a board that the goal is [ahead of](Self::check_ahead_of).
    pub fn load<'a>(
        self,
        engine: &'a dyn Engine,
        board: Board,
        options: &LoadOptions,
    ) -> life_core::Result<Trip<'a>> {
        let steps = match self {
            Self::Steps(steps) => steps,
            Self::Generation(wanted) => wanted - board.generation(),
            Self::Stable { limit } => {
                let may_be_endless = limit.is_none() && board.edges() == Edges::Open;
                let mut search = CycleSearch::new_with(engine, board, options)?;
                if let Some(limit) = limit {
                    search = search.with_limit(limit);
                }
                return Ok(Trip::Search { search, may_be_endless });
            }
        };
        Ok(Trip::Steps(engine.load_with(board, options)?, steps))
    }
}

/// A loaded board, and the way to its goal.
pub(crate) enum Trip<'a> {
    Steps(Box<dyn Simulation>, u64),
    Search { search: CycleSearch<'a>, may_be_endless: bool },
}

/// The board at its goal.
pub(crate) struct Arrival {
    pub sim: Box<dyn Simulation>,
    pub steps: u64,
    pub time: Duration,
    pub repeats: Stability,
}

#[derive(Clone, Copy)]
pub(crate) enum Stability {
    NotAsked,
    NotYet,
    In(Cycle),
}

/// Why and where a trip ended early.
pub(crate) struct Stop {
    pub error: Error,
    pub generation: u64,
}

impl Trip<'_> {
    pub fn simulation(&self) -> &dyn Simulation {
        match self {
            Self::Steps(sim, _) => &**sim,
            Self::Search { search, .. } => search.simulation(),
        }
    }

    pub fn go(self) -> Result<Arrival, Stop> {
        let (start, first) = (Instant::now(), self.simulation().generation());
        let (sim, repeats) = match self {
            Self::Steps(mut sim, steps) => {
                sim.advance(steps).map_err(|error| Stop { error, generation: sim.generation() })?;
                (sim, Stability::NotAsked)
            }
            Self::Search { search, may_be_endless } => search_aloud(search, may_be_endless)?,
        };
        Ok(Arrival { steps: sim.generation() - first, time: start.elapsed(), sim, repeats })
    }
}

/// Searches, and says so if that takes a while and may take for ever.
fn search_aloud(
    search: CycleSearch,
    mut may_be_endless: bool,
) -> Result<(Box<dyn Simulation>, Stability), Stop> {
    const PATIENCE: Duration = Duration::from_millis(250);
    let (start, mut generation) = (Instant::now(), search.simulation().generation());
    let outcome = search.run_with(&mut |sim| {
        generation = sim.generation();
        if may_be_endless && start.elapsed() > PATIENCE {
            may_be_endless = false;
            say(format_args!(
                "still searching at generation {generation}: on the open plane a pattern that \
                 sends out a glider never repeats in place, so this may never end; -n N caps the search"
            ));
        }
        ControlFlow::Continue(())
    });
    let outcome = outcome.map_err(|error| Stop { error, generation })?;
    Ok((outcome.simulation, outcome.cycle.map_or(Stability::NotYet, Stability::In)))
}
