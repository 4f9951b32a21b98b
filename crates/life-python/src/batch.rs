//! The functions on arrays of boards.

use life_core::{Board, Edges, Rect, Rule, StopFlag};
use life_fast::Batch;
use life_pools::Length;
use numpy::{IntoPyArray, PyArray1, PyArrayMethods, PyReadonlyArray1, PyUntypedArrayMethods};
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

impl Settings {
    /// Calls `work` with a batch of such boards. It will step these cells by these generations.
    fn run<T: Send>(
        self,
        py: Python,
        (board, cells, generations): (Rect, usize, u64),
        work: impl FnOnce(Batch) -> life_core::Result<T> + Send,
    ) -> Result<T> {
        let Self(rule, edges, threads) = self;
        let batch = Batch::new(board.width, board.height).with_rule(rule).with_edges(edges);
        let length = Length::of_cells(cells as u64, generations);
        work::run(py, length, threads, |stop| work(batch.with_stop_flag(stop.clone())))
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
    let size = (board_of(target.as_untyped())?, target.len(), generations);
    let source = source.as_ref().map(|source| source.as_slice()).transpose()?;
    let target = target.as_slice_mut()?;
    settings.run(py, size, |batch| match source {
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
    let size = (board_of(boards.as_untyped())?, boards.len(), most);
    let boards = boards.as_slice_mut()?;
    settings.run(py, size, |batch| batch.step_each(boards, counts))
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
    let size = (board_of(frames.as_untyped())?, frames.len(), every);
    let (first, frames) = (first.as_slice()?, frames.as_slice_mut()?);
    settings.run(py, size, |batch| {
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
    let size = (board_of(boards.as_untyped())?, boards.len(), work);
    let boards = boards.as_slice()?;
    Ok(settings.run(py, size, |batch| batch.populations(boards, generations))?.into_pyarray(py))
}

/// For each board in turn, the first generation of its cycle and its period, or -1 twice.
#[pyfunction]
pub fn settle<'py>(
    py: Python<'py>,
    boards: Source,
    limit: u64,
    settings: Settings,
) -> Result<Bound<'py, PyArray1<i64>>> {
    let size = (board_of(boards.as_untyped())?, boards.len(), limit);
    let boards = boards.as_slice()?;
    let cycles = settings.run(py, size, |batch| batch.find_cycles(boards, limit))?;
    let pairs = cycles.into_iter().map(|cycle| {
        cycle.map_or([-1; 2], |cycle| [cycle.stable_since as i64, cycle.period as i64])
    });
    Ok(PyArray1::from_iter(py, pairs.flatten()))
}

/// Overwrites one board with a soup.
#[pyfunction]
pub fn soup(py: Python, mut board: Target, density: f64, seed: u64) -> Result<()> {
    let area = board_of(board.as_untyped())?;
    let soup = Board::soup(area.width, area.height, density, seed)?;
    let length = Length::of_cells(board.len() as u64, GENERATIONS_PER_READ);
    let bytes = board.as_slice_mut()?;
    work::run(py, length, Threads(1), |stop| {
        read_in_parts(area, bytes, stop, |part, bytes| soup.read_bytes(part, bytes))
    })
}

/// Fills `bytes` with the cells of `area` by calling `read`, often enough to stop promptly.
pub fn read_in_parts(
    area: Rect,
    mut bytes: &mut [u8],
    stop: &StopFlag,
    read: impl Fn(Rect, &mut [u8]) -> life_core::Result<()>,
) -> life_core::Result<()> {
    const WORDS_PER_PART: u64 = 1 << 20;
    for part in area.strips_or_row_parts(WORDS_PER_PART) {
        let cells;
        (cells, bytes) = bytes.split_at_mut((part.width * part.height) as usize);
        stop.check()?;
        read(part, cells)?;
    }
    Ok(())
}
