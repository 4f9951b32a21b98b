//! Loading a board and stepping it to the end of the run.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, Result};
use life_core::{Board, Edges, LoadOptions, MemoryBudget, Simulation, View};
use life_fast::CycleSearch;

use crate::args::entry::print_stderr;
use crate::args::flags::RunArgs;
use crate::goal::{End, Goal};
use crate::input::Input;
use crate::run::batch_sizer::BatchSizer;
use crate::run::error_hints::ErrorHints;
use crate::run::observers::Observers;

/// Where a run, or what is left of it, begins and ends.
#[derive(Clone)]
pub(crate) struct RunSpec {
    /// What to call the board in a message.
    pub name: String,
    pub board: Board,
    pub origin: Origin,
    /// The generation that the run began at, before any resuming.
    pub start: u64,
    pub end: End,
    /// What a search that has been finished came to.
    pub repeats: Stability,
    /// The run's first board, if a search or a film is resumed from a later one.
    pub first: Option<Board>,
    /// Whether the board came as a bitmap or a checkpoint, so that its size is known to be no slip.
    pub is_size_deliberate: bool,
}

/// Where the board that a run sets out with comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// The soup, pattern or file that the flags describe.
    Input,
    /// The file of `--checkpoint`.
    Checkpoint,
}

impl RunArgs {
    /// Opens the board again. A soup or a large bitmap takes no memory until it is loaded.
    pub fn board_from(&self, origin: Origin, memory: MemoryBudget) -> Result<Board> {
        match (origin, &self.checkpoint.path) {
            (Origin::Checkpoint, Some(path)) => Ok(Input::read(Some(path), None, memory)?.board),
            _ => Input::describe(&self.board, memory)?.arranged(&self.board),
        }
    }

    /// The file that [`board_from`](Self::board_from) opens, if it opens one.
    pub fn file_of(&self, origin: Origin) -> Option<&Path> {
        match origin {
            Origin::Input => self.board.file.as_deref(),
            Origin::Checkpoint => self.checkpoint.path.as_deref(),
        }
    }

    /// Puts a board in the engine, or deals it out to the cluster.
    pub(crate) fn load(
        &self,
        board: Board,
        origin: Origin,
        memory: MemoryBudget,
    ) -> Result<Box<dyn Simulation>> {
        if let Some(cluster) = &self.cluster {
            return cluster.load(board, origin, self.file_of(origin));
        }
        let hints = ErrorHints::new(&self.board, &self.engine, board.edges());
        let options = LoadOptions::default().with_memory(memory);
        self.engine.engine.load_with(board, &options).map_err(|error| hints.add_to(error))
    }
}

impl RunSpec {
    /// A run from its start.
    pub fn whole(input: Input, args: &RunArgs, goal: Goal) -> Result<Self> {
        let is_size_deliberate = input.is_size_deliberate(&args.board) || args.cluster.is_some();
        let (name, board) = (input.name.clone(), input.arranged(&args.board)?);
        let (origin, start, repeats) = (Origin::Input, board.generation(), Stability::NotAsked);
        let end = goal.end(start).with_context(|| name.clone())?;
        Ok(Self { name, board, origin, start, end, repeats, first: None, is_size_deliberate })
    }

    /// Whether this is a resumed run on the open plane. Its board may have grown past a limit on
    /// outputs that the first board was within.
    pub fn may_have_grown(&self) -> bool {
        self.origin == Origin::Checkpoint && self.board.edges() == Edges::Open
    }

    /// The same run from its first board.
    pub fn rewound(&self) -> Self {
        match self.first.clone() {
            Some(board) => Self { board, origin: Origin::Input, first: None, ..self.clone() },
            None => self.clone(),
        }
    }
}

/// The board at the end.
pub(crate) struct RunResult {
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

#[derive(Clone, Copy)]
pub(crate) struct Driver<'a> {
    pub args: &'a RunArgs,
    pub memory: MemoryBudget,
}

impl<'a> Driver<'a> {
    /// A driver that has only the memory which is left, since the first board is kept.
    pub fn beside(board: &Board, args: &'a RunArgs) -> Self {
        Self { args, memory: args.engine.memory_beside(board.memory_used()) }
    }

    pub fn go(self, mut spec: RunSpec, mut observers: Observers) -> Result<RunResult> {
        let End::Stable { cap } = spec.end else { return self.step(spec, &mut observers) };
        let (first, resumed_at) = (spec.first.take(), spec.board.generation());
        let from_the_start =
            first.map(|board| RunSpec { board, origin: Origin::Input, ..spec.clone() });
        let result = self.search(spec, cap, &mut observers)?;
        match (from_the_start, result.repeats) {
            (None, _) => Ok(result),
            (_, Stability::Repeats { since, .. }) if since > resumed_at => Ok(result),
            // The cycle may begin before the checkpoint; or none was found, but one that is too
            // long to fit between the checkpoint and the cap may.
            (Some(spec), _) => {
                drop(result);
                print_stderr(
                    "the board may have begun to repeat before the checkpoint, so the search \
                     starts again from the input",
                );
                self.search(spec, cap, &mut observers)
            }
        }
    }

    fn step(
        self,
        RunSpec { name, board, origin, start, end, repeats, .. }: RunSpec,
        observers: &mut Observers,
    ) -> Result<RunResult> {
        let RunArgs { board: board_args, engine, output, cluster, .. } = self.args;
        let (last, steps) = (end.latest(), end.latest() - board.generation());
        // An engine makes a soup on all its threads, and one that is named is wanted.
        let is_engine_idle = board_args.soup.is_none() && engine.engine.name() == "auto";
        if steps == 0 && is_engine_idle && cluster.is_none() {
            observers.start((&board).into(), start, end, output.quiet)?;
            return Ok(RunResult {
                cells: Cells::AsRead(board),
                steps,
                time: Duration::ZERO,
                repeats,
            });
        }
        let hints = ErrorHints::new(board_args, engine, board.edges());
        let mut sim = self.args.load(board, origin, self.memory).context(name)?;

        let mut active = observers.start((&sim).into(), start, end, output.quiet)?;
        let mut pace = BatchSizer::new(active.batch_time());
        while sim.generation() < last {
            let most = active.next_stop().min(last) - sim.generation();
            if let Err(error) = pace.advance(&mut *sim, most) {
                active.rescue((&sim).into());
                return Err(hints.stopped(error, sim.generation()));
            }
            active.pass((&sim).into())?;
        }
        Ok(RunResult { cells: Cells::Loaded(sim), steps, time: active.time_stepping(), repeats })
    }

    /// Searches, and says so if that takes a while and may take for ever.
    fn search(
        self,
        RunSpec { name, board, start, end, .. }: RunSpec,
        cap: Option<u64>,
        observers: &mut Observers,
    ) -> Result<RunResult> {
        const PATIENCE: Duration = Duration::from_millis(250);
        let RunArgs { board: board_args, engine, output, .. } = self.args;
        let (edges, first) = (board.edges(), board.generation());
        let hints = ErrorHints::new(board_args, engine, edges).of_a_search();
        // A search holds on to the board, so it has only the memory that is left.
        let options = LoadOptions::default().with_memory(engine.memory_beside(board.memory_used()));
        let loaded = CycleSearch::new_with(&*engine.engine, board, &options);
        let mut search = loaded.map_err(|error| hints.add_to(error)).context(name)?;
        if let Some(cap) = cap {
            search = search.with_limit(cap - first);
        }
        if let Some(schedule) = observers.stats.as_ref().map(|stats| stats.schedule) {
            search = search.with_stops(move |generation| schedule.after(generation));
        }

        let mut active = observers.start(search.simulation().into(), start, end, output.quiet)?;
        let (mut generation, mut passed) = (first, Ok(()));
        let mut may_be_endless = cap.is_none() && edges == Edges::Open;
        let outcome = search.run_with(&mut |sim| {
            (generation, passed) = (sim.generation(), active.pass(sim.into()));
            if may_be_endless && active.time_so_far() > PATIENCE {
                may_be_endless = false;
                print_stderr(format_args!(
                    "still searching at generation {generation}: on the open plane a pattern that \
                     sends out a glider never repeats in place, so this may never end; -n N caps the search"
                ));
            }
            if passed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        passed?;
        let outcome = outcome.map_err(|error| hints.stopped(error, generation))?;
        Ok(RunResult {
            steps: outcome.simulation.generation() - first,
            time: active.time_stepping(),
            cells: Cells::Loaded(outcome.simulation),
            repeats: outcome.cycle.map_or(Stability::NotYet, |cycle| Stability::Repeats {
                since: cycle.stable_since,
                period: cycle.period,
            }),
        })
    }
}
