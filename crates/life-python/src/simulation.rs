//! A board that stays in an engine between calls.

use std::ops::{Deref, DerefMut};
use std::sync::{RwLock, TryLockError, TryLockResult};

use life_core::{B0, Board, Edges, MemoryBudget, Rect, Rule, StopFlag};
use life_formats::Metadata;
use life_pools::{TimedSimulation, WorkTime};
use numpy::PyArrayMethods;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::arguments::{Parsed, Source, Target, Threads, board_of};
use crate::error::{Error, Result};
use crate::memory::recently_free;
use crate::work;

/// The keyword arguments for loading a board. Those that are `None` leave the board as it is.
pub struct Options {
    rule: Option<Rule>,
    edges: Option<Edges>,
    b0: Option<B0>,
    pub threads: Threads,
    pub memory: MemoryBudget,
}

impl FromPyObject<'_, '_> for Options {
    type Error = Error;

    fn extract(tuple: Borrowed<PyAny>) -> Result<Self> {
        type Setting<T> = Option<Parsed<T>>;
        let (rule, edges, b0, threads, memory): (Setting<_>, Setting<_>, Setting<_>, _, _) =
            tuple.extract()?;
        Ok(Self {
            rule: rule.map(|rule| rule.0),
            edges: edges.map(|edges| edges.0),
            b0: b0.map(|b0| b0.0),
            threads,
            memory: Option::map_or_else(memory, recently_free, MemoryBudget::bytes),
        })
    }
}

impl Options {
    pub fn load(&self, board: Board, metadata: Metadata) -> life_core::Result<Simulation> {
        let rule = self.rule.unwrap_or(board.rule());
        let edges = self.edges.unwrap_or(board.edges());
        let board = board.with_rule(rule).with_edges(edges).with_sides_at_origin()?;
        let board = match self.b0 {
            Some(b0) => board.with_b0(b0),
            None => board,
        };
        let ([has_width, has_height], bounds) = (edges.is_bounded(), board.bounds());
        let size = (has_width.then_some(bounds.width), has_height.then_some(bounds.height));
        let sim = RwLock::new(TimedSimulation::load(board, self.memory)?);
        Ok(Simulation { sim, size, threads: self.threads, metadata })
    }
}

/// The engine's side of `life_fast.Simulation`.
#[pyclass(frozen, module = "life_fast._native")]
pub struct Simulation {
    sim: RwLock<TimedSimulation>,
    /// The width and the height. An axis with no end has `None`.
    #[pyo3(get)]
    size: (Option<u64>, Option<u64>),
    threads: Threads,
    /// The name and comments of the file that it came from.
    pub metadata: Metadata,
}

impl Simulation {
    /// Calls `read` as [`work::run`] does.
    pub fn with<T: Send>(
        &self,
        py: Python,
        time: WorkTime,
        read: impl FnOnce(&dyn life_core::Simulation, &StopFlag) -> Result<T> + Send,
    ) -> Result<T> {
        let sim = &**self.sim()?;
        work::run(py, time, self.threads, |stop| read(sim, stop))
    }

    /// Calls `read`, which takes no longer than a generation or two.
    fn measure<T: Send>(
        &self,
        py: Python,
        read: impl FnOnce(&dyn life_core::Simulation) -> T + Send,
    ) -> Result<T> {
        let time = self.sim()?.time_for(1);
        self.with(py, time, |sim, _| Ok(read(sim)))
    }

    fn sim(&self) -> Result<impl Deref<Target = TimedSimulation>> {
        unless_busy(self.sim.try_read())
    }

    fn sim_mut(&self) -> Result<impl DerefMut<Target = TimedSimulation>> {
        unless_busy(self.sim.try_write())
    }
}

/// Waiting for the lock could take for ever, with the GIL held and Ctrl-C ignored.
fn unless_busy<T>(outcome: TryLockResult<T>) -> Result<T> {
    outcome.map_err(|error| {
        PyRuntimeError::new_err(match error {
            TryLockError::WouldBlock => "another call is still using the simulation",
            TryLockError::Poisoned(_) => "the simulation was lost in an internal error",
        })
        .into()
    })
}

#[pymethods]
impl Simulation {
    #[new]
    fn new(py: Python, cells: Source, options: Options) -> Result<Self> {
        let (area, bytes) = (board_of(cells.as_untyped())?, cells.as_slice()?);
        work::run(py, WorkTime::of_loading(bytes.len() as u64), options.threads, |_| {
            options.load(Board::from_bytes(area.width, area.height, bytes)?, Metadata::default())
        })
    }

    fn advance(&self, py: Python, generations: u64) -> Result<()> {
        let (sim, mut left) = (&mut *self.sim_mut()?, generations);
        while left > 0 {
            left = work::run(py, sim.time_for(left), self.threads, |stop| sim.advance(left, stop))?;
        }
        Ok(())
    }

    /// Overwrites `cells` with the rectangle whose top-left corner is at (`x`, `y`).
    fn read(&self, py: Python, x: i64, y: i64, mut cells: Target) -> Result<()> {
        let area = Rect { x, y, ..board_of(cells.as_untyped())? };
        let bytes = cells.as_slice_mut()?;
        self.with(py, WorkTime::of_cells(bytes.len() as u64, 0), |sim, stop| {
            Ok(work::read_in_parts(area, bytes, stop, |part, bytes| sim.read_bytes(part, bytes))?)
        })
    }

    /// The inverse of `read`.
    fn write(&self, py: Python, x: i64, y: i64, cells: Source) -> Result<()> {
        let (area, bytes) = (Rect { x, y, ..board_of(cells.as_untyped())? }, cells.as_slice()?);
        let sim = &mut *self.sim_mut()?;
        let time = WorkTime::of_cells(bytes.len() as u64, 0);
        work::run(py, time, self.threads, |_| sim.write_bytes(area, bytes))
    }

    #[getter]
    fn population(&self, py: Python) -> Result<u128> {
        self.measure(py, |sim| sim.exact_population())
    }

    #[getter]
    fn bounds(&self, py: Python) -> Result<(i64, i64, u64, u64)> {
        let Rect { x, y, width, height } = match self.size {
            (Some(width), Some(height)) => Rect::new(0, 0, width, height),
            _ => self.measure(py, |sim| sim.bounds())?,
        };
        Ok((x, y, width, height))
    }

    #[getter]
    fn generation(&self) -> Result<u64> {
        Ok(self.sim()?.generation())
    }

    #[getter]
    fn rule(&self) -> Result<String> {
        Ok(self.sim()?.rule().to_string())
    }

    #[getter]
    fn edges(&self) -> Result<String> {
        Ok(self.sim()?.edges().to_string())
    }
}
