//! The run loop: load a board, and step it in batches to the end of the run.

use std::ops::ControlFlow;
use std::time::Duration;

use anyhow::{Context, Result};
use life_core::{B0, Board, LoadOptions, MemoryBudget, Simulation, View};
use life_fast::CycleSearch;

use super::batch_sizer::BatchSizer;
use super::escape_watch::EscapeWatch;
use super::frames::Frames;
use super::observers::Observers;
use super::options::RunOptions;
use crate::error_hints::ErrorHints;
use crate::goal::{End, Stability};
use crate::host::Host;
use crate::spec::RunSpec;
use crate::sys::shutdown;
use crate::term::print_stderr;

/// A run that has reached its end.
pub struct RunResult {
    pub cells: Cells,
    /// The generations that this process has stepped, and the time that they took.
    pub steps: u64,
    pub time: Duration,
    pub stability: Stability,
    /// Whether the cells were stepped under one meaning of B0, but could as well have the other.
    pub has_unknown_b0: bool,
}

pub enum Cells {
    Loaded(Box<dyn Simulation>),
    /// There was nothing to step, so no engine has loaded the board.
    AsRead(Board),
}

impl RunResult {
    pub fn board(&self) -> View<'_> {
        let board: View = match &self.cells {
            Cells::Loaded(sim) => sim.into(),
            Cells::AsRead(board) => board.into(),
        };
        if self.has_unknown_b0 { board.with_b0(B0::Unknown) } else { board }
    }
}

#[derive(Clone, Copy)]
pub struct Driver<'a> {
    pub options: &'a RunOptions,
    pub host: &'a dyn Host,
    /// The engine's budget.
    pub memory: MemoryBudget,
}

impl<'a> Driver<'a> {
    /// A driver for a run that keeps a copy of its first board, so that less memory is left.
    pub fn keeping_first_board(
        first_board: &Board,
        options: &'a RunOptions,
        host: &'a dyn Host,
    ) -> Self {
        Self { options, host, memory: options.engine.memory_left(first_board.memory_used()) }
    }

    pub fn run(self, mut spec: RunSpec, observers: &mut Observers) -> Result<RunResult> {
        let End::Stable { cap } = spec.end else { return self.step(spec, observers, None) };
        let (from_the_start, resumed_at) = (spec.rewound(), spec.board.generation());
        spec.first_board = None;
        let result = self.search(spec, cap, observers)?;

        // A resumed search is exact only if its cycle begins after the checkpoint. Otherwise the
        // cycle may begin earlier, or be too long to fit between the checkpoint and the cap.
        let is_exact =
            matches!(result.stability, Stability::Repeats { since, .. } if since > resumed_at);
        let Some(spec) = from_the_start.filter(|_| !is_exact) else { return Ok(result) };
        drop(result);
        print_stderr(
            "the board may have begun to repeat before the checkpoint, so the search starts again \
             from the input",
        );
        self.search(spec, cap, observers)
    }

    /// Steps to a generation that is known.
    pub fn step(
        self,
        RunSpec { name, board, resumed_from, start, end, stability, .. }: RunSpec,
        observers: &mut Observers,
        frames: Option<Frames>,
    ) -> Result<RunResult> {
        let RunOptions { board: board_options, engine, quiet, .. } = self.options;
        let (last, steps) = (end.latest(), end.latest() - board.generation());
        // With -n 0, skip loading, unless the input is a soup, which an engine makes on all its
        // threads, or the user has chosen an engine.
        if steps == 0 && board_options.soup().is_none() && engine.is_default {
            observers.start((&board).into(), start, end, frames, *quiet)?;
            let (cells, time) = (Cells::AsRead(board), Duration::ZERO);
            return Ok(RunResult { cells, steps, time, stability, has_unknown_b0: false });
        }
        let hints = ErrorHints::new(&*engine.engine, board_options, board.edges());
        let loaded = self.host.load(&*engine.engine, board, resumed_from.as_deref(), self.memory);
        let mut sim = loaded.map_err(|error| hints.add_to(error)).context(name)?;

        let mut observers = observers.start((&sim).into(), start, end, frames, *quiet)?;
        let mut batches = BatchSizer::new(observers.batch_time());
        while sim.generation() < last {
            let most = observers.next_stop().min(last) - sim.generation();
            if let Err(error) =
                batches.advance(&mut *sim, most, &mut || shutdown::signal().is_some())
            {
                observers.save_on_error((&sim).into());
                return Err(hints.stopped_at(sim.generation(), error));
            }
            observers.after_batch((&sim).into())?;
        }
        let time = observers.time_stepping();
        Ok(RunResult { cells: Cells::Loaded(sim), steps, time, stability, has_unknown_b0: false })
    }

    /// Steps until the board repeats, or to generation `cap`.
    fn search(
        self,
        RunSpec { name, board, start, end, .. }: RunSpec,
        cap: Option<u64>,
        observers: &mut Observers,
    ) -> Result<RunResult> {
        let RunOptions { board: board_options, engine, stats, quiet, .. } = self.options;
        let (edges, first) = (board.edges(), board.generation());
        let hints = ErrorHints::new(&*engine.engine, board_options, edges).for_search();
        // A search keeps its first board, so the engine gets only the memory that is left.
        let options = LoadOptions::default().with_memory(engine.memory_left(board.memory_used()));
        let loaded = CycleSearch::new_with(&*engine.engine, board, &options);
        let mut search = loaded.map_err(|error| hints.add_to(error)).context(name)?;
        if let Some(cap) = cap {
            search = search.with_limit(cap - first);
        }
        if let Some(schedule) = stats.as_ref().map(|stats| stats.schedule) {
            search = search.with_stops(move |generation| schedule.after(generation));
        }

        let mut observers =
            observers.start(search.simulation().into(), start, end, None, *quiet)?;
        let (mut generation, mut observed) = (first, Ok(()));
        let mut watch = (cap.is_none() && !edges.is_finite()).then(EscapeWatch::start);
        let outcome = search.run_with(&mut |sim| {
            (generation, observed) = (sim.generation(), observers.after_batch(sim.into()));
            if let (Ok(()), Some(watch)) = (&observed, &mut watch) {
                observed = watch.check(sim).inspect_err(|_| observers.save_on_error(sim.into()));
            }
            if observed.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        observed?;
        let outcome = outcome.map_err(|error| hints.stopped_at(generation, error))?;
        Ok(RunResult {
            has_unknown_b0: false,
            steps: outcome.simulation.generation() - first,
            time: observers.time_stepping(),
            cells: Cells::Loaded(outcome.simulation),
            stability: outcome.cycle.map_or(Stability::NoRepeat, |cycle| Stability::Repeats {
                since: cycle.stable_since,
                period: cycle.period,
            }),
        })
    }
}
