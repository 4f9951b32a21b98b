//! The functions on arrays of boards.

use life_core::{Board, Edges, Rect, Rule};
use life_fast::Batch;
use life_pools::WorkTime;
use numpy::{
    IntoPyArray, PyArray1, PyArrayDyn, PyArrayMethods, PyReadonlyArray1, PyReadwriteArrayDyn,
    PyUntypedArrayMethods,
};
use pyo3::prelude::*;

use crate::arguments::{Parsed, Source, Target, Threads, board_of};
use crate::error::Result;
use crate::work;

/// The keyword arguments that all these functions have.
pub struct Settings(Rule, Edges, Threads);

impl FromPyObject<'_, '_> for Settings {
    type Error = PyErr;

    fn extract(tuple: Borrowed<PyAny>) -> PyResult<Self> {
        let (Parsed(rule), Parsed(edges), threads) = tuple.extract()?;
        Ok(Self(rule, edges, threads))
    }
}

/// The size of a board, and how long the work on all the boards should take.
struct Job(Rect, WorkTime);

impl Job {
    fn new(boards: &Bound<PyArrayDyn<u8>>, generations: u64) -> Result<Self> {
        Ok(Self(
            board_of(boards.as_untyped())?,
            WorkTime::of_cells(boards.len() as u64, generations),
        ))
    }
}

impl Settings {
    /// Calls `work` with a batch for the job's boards.
    fn run<T: Send>(
        self,
        py: Python,
        Job(board, time): Job,
        work: impl FnOnce(Batch) -> life_core::Result<T> + Send,
    ) -> Result<T> {
        let Self(rule, edges, threads) = self;
        let batch = Batch::new(board.width, board.height).with_rule(rule).with_edges(edges);
        work::run(py, time, threads, |stop| work(batch.with_stop_flag(stop.clone())))
    }
}

/// Reading the cells or counting them takes about as long as this many generations.
const GENERATIONS_PER_READ: u64 = 16;

/// Steps `source` into `target`, or `target` in place.
#[pyfunction]
pub fn step(
    py: Python,
    source: Option<Source>,
    mut target: Target,
    generations: u64,
    settings: Settings,
) -> Result<()> {
    let job = Job::new(&target, generations)?;
    let source = source.as_ref().map(|source| source.as_slice()).transpose()?;
    let target = target.as_slice_mut()?;
    settings.run(py, job, |batch| match source {
        Some(source) => batch.step_into(source, target, generations),
        None => batch.step(target, generations),
    })
}

/// Steps each board in place, by its own count.
#[pyfunction]
pub fn step_each(
    py: Python,
    mut boards: Target,
    counts: PyReadonlyArray1<u64>,
    settings: Settings,
) -> Result<()> {
    let counts = counts.as_slice()?;
    let most = counts.iter().copied().max().unwrap_or(0);
    let job = Job::new(&boards, most)?;
    let boards = boards.as_slice_mut()?;
    settings.run(py, job, |batch| batch.step_each(boards, counts))
}

/// Fills each of the `frames` with the one before it, `every` generations later.
#[pyfunction]
pub fn history(
    py: Python,
    first: Source,
    mut frames: Target,
    every: u64,
    settings: Settings,
) -> Result<()> {
    let job = Job::new(&frames, every)?;
    let (first, frames) = (first.as_slice()?, frames.as_slice_mut()?);
    settings.run(py, job, |batch| {
        let (start, later) = frames.split_at_mut(first.len());
        batch.step_into(first, start, 0)?;
        let mut before = &*start;
        for frame in later.chunks_mut(first.len().max(1)) {
            batch.step_into(before, frame, every)?;
            before = frame;
        }
        Ok(())
    })
}

/// For each board in turn, its population in each generation.
#[pyfunction]
pub fn populations<'py>(
    py: Python<'py>,
    boards: Source,
    generations: u64,
    settings: Settings,
) -> Result<Bound<'py, PyArray1<u64>>> {
    let work = generations.saturating_mul(GENERATIONS_PER_READ);
    let job = Job::new(&boards, work)?;
    let boards = boards.as_slice()?;
    Ok(settings.run(py, job, |batch| batch.populations(boards, generations))?.into_pyarray(py))
}

/// Fills `found` with the first generation of each board's cycle, and then with each period. A board
/// with no cycle gets -1 for both.
#[pyfunction]
pub fn settle(
    py: Python,
    boards: Source,
    limit: u64,
    mut found: PyReadwriteArrayDyn<i64>,
    settings: Settings,
) -> Result<()> {
    let job = Job::new(&boards, limit)?;
    let (boards, found) = (boards.as_slice()?, found.as_slice_mut()?);
    let (starts, periods) = found.split_at_mut(found.len() / 2);
    settings.run(py, job, |batch| {
        let cycles = batch.find_cycles(boards, limit)?;
        for ((start, period), cycle) in starts.iter_mut().zip(periods).zip(cycles) {
            (*start, *period) =
                cycle.map_or((-1, -1), |cycle| (cycle.stable_since as i64, cycle.period as i64));
        }
        Ok(())
    })
}

/// Overwrites one board with a soup.
#[pyfunction]
pub fn soup(py: Python, mut board: Target, density: f64, seed: u64) -> Result<()> {
    let area = board_of(board.as_untyped())?;
    let soup = Board::soup(area.width, area.height, density, seed)?;
    let time = WorkTime::of_cells(board.len() as u64, GENERATIONS_PER_READ);
    let bytes = board.as_slice_mut()?;
    work::run(py, time, Threads(1), |stop| {
        work::read_in_parts(area, bytes, stop, |part, bytes| soup.read_bytes(part, bytes))
    })
}
