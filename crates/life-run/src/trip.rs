//! Loading a board and stepping it to the end of the run.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use life_core::{Board, Edges, Error, LoadOptions, MemoryBudget, Simulation, View};
use life_fast::CycleSearch;
use life_formats::Format;

use crate::args::RunArgs;
use crate::checkpoint::Saver;
use crate::exit::say;
use crate::goal::{End, Goal};
use crate::input::Input;
use crate::memory;
use crate::values::Until;

/// Where a run, or what is left of it, begins and ends.
pub(crate) struct Leg {
    /// What to call the board in a message.
    pub name: String,
    pub board: Board,
    pub end: End,
    /// What a search that has been finished came to.
    pub repeats: Stability,
    /// The run's first board, if a search is resumed from a later one.
    pub first: Option<Board>,
    /// Whether the board came as a bitmap or a checkpoint, so that its size is known to be no slip.
    pub is_size_meant: bool,
}

impl Leg {
    /// A run from its start.
    pub fn whole(input: Input, args: &RunArgs, goal: Goal) -> Result<Self> {
        let is_size_meant = input.manner.format == Format::Pbm && args.board.size.is_none();
        let (name, board) = (input.name.clone(), input.arranged(&args.board)?);
        let end = goal.end(board.generation()).with_context(|| name.clone())?;
        Ok(Self { name, board, end, repeats: Stability::NotAsked, first: None, is_size_meant })
    }
}

/// The board at the end.
pub(crate) struct Arrival {
    pub cells: Cells,
    pub steps: u64,
    pub time: Duration,
    pub repeats: Stability,
}

pub(crate) enum Cells {
    Loaded(Box<dyn Simulation>),
    /// There was nothing to step.
    AsRead(Board),
}

impl Cells {
    pub fn view(&self) -> View<'_> {
        match self {
            Self::Loaded(sim) => sim.into(),
            Self::AsRead(board) => board.into(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stability {
    NotAsked,
    NotYet,
    Repeats { since: u64, period: u64 },
}

pub(crate) struct Trip<'a> {
    pub args: &'a RunArgs,
    pub memory: MemoryBudget,
    pub saver: Option<&'a mut Saver>,
}

impl Trip<'_> {
    pub fn go(mut self, Leg { name, board, end, repeats, first, .. }: Leg) -> Result<Arrival> {
        match end {
            // An engine makes a soup on all its threads, and one that is named is wanted.
            End::At(end)
                if end > board.generation()
                    || self.args.board.soup.is_some()
                    || self.args.engine.name() != "auto" =>
            {
                Ok(Arrival { repeats, ..self.step(&name, board, end)? })
            }
            End::At(_) => {
                Ok(Arrival { cells: Cells::AsRead(board), steps: 0, time: Duration::ZERO, repeats })
            }
            End::Stable { cap } => {
                let resumed_at = board.generation();
                let arrival = self.search(&name, board, cap)?;
                match (first, arrival.repeats) {
                    (None, _) => Ok(arrival),
                    (_, Stability::Repeats { since, .. }) if since > resumed_at => Ok(arrival),
                    // The cycle may begin before the checkpoint; or none was found, but one that
                    // is too long to fit between the checkpoint and the cap may.
                    (Some(first), _) => {
                        drop(arrival);
                        say("the board may have begun to repeat before the checkpoint, so the \
                             search starts again from the input");
                        self.search(&name, first, cap)
                    }
                }
            }
        }
    }

    fn step(&mut self, name: &str, board: Board, end: u64) -> Result<Arrival> {
        let (edges, steps) = (board.edges(), end - board.generation());
        let loaded =
            self.args.engine.load_with(board, &LoadOptions::default().with_memory(self.memory));
        let mut sim =
            loaded.map_err(|error| self.with_fix(error, edges).context(name.to_owned()))?;

        let start = self.start_clock();
        while sim.generation() < end {
            // With nothing to do in between, one long advance is the fastest.
            let remaining = end - sim.generation();
            let batch =
                self.saver.as_ref().map_or(remaining, |_| sim.generations_per_report(remaining));
            if let Err(error) = sim.advance(batch.clamp(1, remaining)) {
                if let Some(saver) = &mut self.saver {
                    saver.save_progress((&sim).into());
                }
                return Err(self.stopped(error, edges, sim.generation()));
            }
            self.pass(&*sim, end);
        }
        let (time, repeats) = (self.time_since(start), Stability::NotAsked);
        Ok(Arrival { cells: Cells::Loaded(sim), steps, time, repeats })
    }

    /// Searches, and says so if that takes a while and may take for ever.
    fn search(&mut self, name: &str, board: Board, cap: Option<u64>) -> Result<Arrival> {
        const PATIENCE: Duration = Duration::from_millis(250);
        let (edges, first, engine) = (board.edges(), board.generation(), &*self.args.engine);
        // A search holds on to the board, so it has only the memory that is left.
        let options = LoadOptions::default().with_memory(memory::budget());
        let loaded = CycleSearch::new_with(engine, board, &options);
        let mut search =
            loaded.map_err(|error| self.with_fix(error, edges).context(name.to_owned()))?;
        if let Some(cap) = cap {
            search = search.with_limit(cap - first);
        }

        let (start, mut generation) = (self.start_clock(), first);
        let mut may_be_endless = cap.is_none() && edges == Edges::Open;
        let outcome = search.run_with(&mut |sim| {
            generation = sim.generation();
            self.pass(sim, cap.unwrap_or(u64::MAX));
            if may_be_endless && start.elapsed() > PATIENCE {
                may_be_endless = false;
                say(format_args!(
                    "still searching at generation {generation}: on the open plane a pattern that \
                     sends out a glider never repeats in place, so this may never end; -n N caps the search"
                ));
            }
            ControlFlow::Continue(())
        });
        let outcome = outcome.map_err(|error| self.stopped(error, edges, generation))?;
        Ok(Arrival {
            steps: outcome.simulation.generation() - first,
            time: self.time_since(start),
            cells: Cells::Loaded(outcome.simulation),
            repeats: outcome.cycle.map_or(Stability::NotYet, |cycle| Stability::Repeats {
                since: cycle.stable_since,
                period: cycle.period,
            }),
        })
    }

    /// Called between batches of generations. The board at the `end` is saved on arrival.
    fn pass(&mut self, sim: &dyn Simulation, end: u64) {
        if let Some(saver) = &mut self.saver
            && sim.generation() < end
            && saver.is_due()
        {
            saver.save_progress(sim.into());
        }
    }

    fn start_clock(&mut self) -> Instant {
        if let Some(saver) = &mut self.saver {
            saver.start_clock();
        }
        Instant::now()
    }

    fn time_since(&self, start: Instant) -> Duration {
        let saving = self.saver.as_ref().map_or(Duration::ZERO, |saver| saver.time_saving());
        start.elapsed().saturating_sub(saving)
    }

    fn stopped(&self, error: Error, edges: Edges, generation: u64) -> anyhow::Error {
        self.with_fix(error, edges).context(format!("stopped at generation {generation}"))
    }

    /// Adds the flag that gets round an engine's error, if there is one.
    fn with_fix(&self, error: Error, edges: Edges) -> anyhow::Error {
        let args = self.args;
        let boxes_the_plane = edges == Edges::Open
            && args.board.soup.is_none()
            && args.engine.name().starts_with("dense");
        match error {
            Error::B0OnOpenPlane(_) => {
                anyhow!("{error}; give the board a --size and dead or wrap --edges")
            }
            Error::OutOfMemory { .. } | Error::Unsupported(_) if boxes_the_plane => anyhow!(
                "{error}; this engine holds the pattern's whole box, --engine sparse only its live cells"
            ),
            Error::OutOfMemory { .. } if matches!(args.until, Some(Until::Stable)) => {
                anyhow!(
                    "{error}; --until stable shares the memory between the engine and its copies"
                )
            }
            Error::OutOfMemory { .. } if args.engine.name().starts_with("sparse") => {
                anyhow!("{error}; for a crowded board, --engine dense takes less")
            }
            _ => error.into(),
        }
    }
}
