//! Stepping boards that come as bytes or as rows of bools, and go back in the same form.
//!
//! An engine's layout pays only over many generations of a large board. So there are three paths,
//! all on the same [circuits](crate::circuit), and their estimated [`cost`] decides between them:
//!
//! | Path | Suits | Converting |
//! |---|---|---|
//! | [`plain`] rows | A few boards, for a few generations | Packs each row |
//! | A bit-sliced [`group`] | Many small boards | Packs each board, and transposes them ([`slicer`]) |
//! | [`Auto`](crate::Auto) | A long run of a few boards | Samples, plans a layout and loads it |
//!
//! [`jobs`] divides a batch into groups and single boards, and [`work`] says what to do to each.

mod board_set;
mod cost;
mod cycles;
mod group;
mod jobs;
mod plain;
mod rows;
mod setup;
mod slicer;
#[cfg(test)]
mod tests;
mod work;

use cost::{Costs, TYPICAL_LIFESPAN};
use jobs::Work;
use life_core::{Edges, Error, MemoryBudget, Rect, Result, Rule, StopFlag};
pub use rows::step_board;
use setup::Setup;
use work::{ToCount, ToSearch, ToStep};

use crate::cycle::Cycle;
use crate::vector::Backend;

/// The most boards that are sorted together. Their list can be many times as large as they are.
const MOST_SORTED: usize = 1 << 17;

/// Steps any number of boards of one size, which lie one after another in a buffer of bytes.
///
/// A byte is a cell, and a board is its rows from the top, with no gap. Any byte but 0 is alive,
/// and 1 is written for a live cell. One board is a batch too.
///
/// ```
/// use life_fast::Batch;
///
/// let blinker = [0, 0, 0, 1, 1, 1, 0, 0, 0];
/// let corner = [1, 1, 0, 1, 0, 0, 0, 0, 0];
/// let mut boards = [blinker, corner].concat();
/// Batch::new(3, 3).step(&mut boards, 1)?;
/// assert_eq!(boards[..9], [0, 1, 0, 0, 1, 0, 0, 1, 0]);
/// assert_eq!(boards[9..], [1, 1, 0, 1, 1, 0, 0, 0, 0]);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// A `Batch` holds only the size, rule and edges, so it costs nothing to make. A call with enough
/// work runs on the current `rayon` pool.
///
/// # Errors
/// Every method checks these before it changes anything:
///
/// - [`Error::PartialBoard`] if the buffer is not a whole number of boards.
/// - [`Error::SideTooLong`].
/// - [`Error::Unsupported`] unless the board has four sides, and [`Error::InvalidGrid`] if it does
///   not have the size of its [`Surface`](life_core::Surface).
///
/// After [`Error::OutOfMemory`] or [`Error::Stopped`], some boards may have been stepped and others not.
#[derive(Clone, Debug)]
pub struct Batch {
    area: Rect,
    rule: Rule,
    edges: Edges,
    backend: Backend,
    stop: Option<StopFlag>,
}

impl Batch {
    /// A batch of boards of this size, with Conway's rule and dead edges.
    pub fn new(width: u64, height: u64) -> Self {
        let area = Rect::new(0, 0, width, height);
        Self { area, rule: Rule::LIFE, edges: Edges::Dead, backend: Backend::widest(), stop: None }
    }

    /// The batch under any other rule. One with B0 is stepped [literally](life_core::B0::Literal).
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The batch with other edges. Dead and wrapped ones are the fastest.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// The batch pinned to one back end, in place of the widest that this CPU has.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, ..self }
    }

    /// The batch with a flag that makes its methods fail soon with [`Error::Stopped`].
    #[must_use]
    pub fn with_stop_flag(self, flag: StopFlag) -> Self {
        Self { stop: Some(flag), ..self }
    }

    /// Steps every board by this many generations, in place.
    ///
    /// # Errors
    /// See [`Batch`](Self#errors).
    pub fn step(&self, bytes: &mut [u8], generations: u64) -> Result<()> {
        self.step_from(None, bytes, generations)
    }

    /// Overwrites `target` with the boards of `source` after this many generations. That is faster
    /// than copying them and stepping the copy.
    ///
    /// # Errors
    /// See [`Batch`](Self#errors). Buffers of different lengths give [`Error::WrongLength`].
    pub fn step_into(&self, source: &[u8], target: &mut [u8], generations: u64) -> Result<()> {
        let (expected, found) = (source.len() as u64, target.len() as u64);
        if found != expected {
            return Err(Error::WrongLength { expected, found });
        }
        self.step_from(Some(source), target, generations)
    }

    fn step_from(&self, source: Option<&[u8]>, bytes: &mut [u8], generations: u64) -> Result<()> {
        let (setup, costs, boards) = self.check(bytes)?;
        if boards == 1 {
            setup.check_stop()?;
            return ToStep { source, bytes, generations }.alone(&setup, &costs);
        }
        let use_threads = costs.is_worth_threads(boards, generations, &setup);
        let cells = setup.cells().max(1);
        let mut sources = source.unwrap_or_default().chunks(cells);
        let boards = bytes.chunks_mut(cells);
        let boards = boards.map(|bytes| ToStep { source: sources.next(), bytes, generations });
        jobs::run(boards, &setup, &costs, use_threads)
    }

    /// Steps each board by its own count of generations, in place.
    ///
    /// # Errors
    /// See [`Batch`](Self#errors). Here a buffer that is not one board for each count gives
    /// [`Error::WrongLength`].
    pub fn step_each(&self, bytes: &mut [u8], generations: &[u64]) -> Result<()> {
        let setup = self.setup()?;
        let expected = (setup.cells() as u64).saturating_mul(generations.len() as u64);
        if bytes.len() as u64 != expected {
            return Err(Error::WrongLength { expected, found: bytes.len() as u64 });
        }
        let boards = bytes.chunks_mut(setup.cells().max(1)).zip(generations);
        let mut boards = boards.map(|(bytes, &generations)| ToStep::in_place(bytes, generations));
        let costs = Costs::new(&setup);
        loop {
            // A group takes as long as its highest count, so put similar counts together.
            let mut sorted: Vec<_> = boards.by_ref().take(MOST_SORTED).collect();
            sorted.sort_by_key(|board| board.generations);
            let Some(most) = sorted.last().map(|board| board.generations) else { return Ok(()) };
            let use_threads = costs.is_worth_threads(sorted.len(), most, &setup);
            jobs::run(sorted.into_iter(), &setup, &costs, use_threads)?;
        }
    }

    /// The population of each board in every generation from 0 to `generations`: first the
    /// `generations + 1` numbers of the first board, then those of the second, and so on.
    ///
    /// ```
    /// let corner_and_pair = [1, 1, 1, 0, 1, 1, 0, 0];
    /// let populations = life_fast::Batch::new(2, 2).populations(&corner_and_pair, 2)?;
    /// assert_eq!(populations, [3, 4, 4, 2, 0, 0]);
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// See [`Batch`](Self#errors).
    pub fn populations(&self, bytes: &[u8], generations: u64) -> Result<Vec<u64>> {
        let (setup, costs, boards) = self.check(bytes)?;
        let length = generations.saturating_add(1).saturating_mul(boards as u64);
        MemoryBudget::UNLIMITED.check(length.saturating_mul(8))?;
        let mut populations = vec![0; length as usize];
        if let Some(each) = populations.len().checked_div(boards) {
            let use_threads = costs.is_worth_threads(boards, generations, &setup);
            let boards = bytes.chunks(setup.cells()).zip(populations.chunks_mut(each));
            let boards = boards.map(|(bytes, populations)| ToCount { bytes, populations });
            jobs::run(boards, &setup, &costs, use_threads)?;
        }
        Ok(populations)
    }

    /// Finds when each board settles into a cycle, and its period, as a
    /// [`CycleSearch`](crate::CycleSearch) does. A board gives `None` if `stable_since + period`
    /// would be over `limit`.
    ///
    /// ```
    /// let corner = [1, 1, 1, 0];
    /// let cycles = life_fast::Batch::new(2, 2).find_cycles(&corner, 100)?;
    /// assert_eq!(cycles[0].map(|cycle| (cycle.stable_since, cycle.period)), Some((1, 1)));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// See [`Batch`](Self#errors).
    pub fn find_cycles(&self, bytes: &[u8], limit: u64) -> Result<Vec<Option<Cycle>>> {
        let (setup, costs, boards) = self.check(bytes)?;
        MemoryBudget::UNLIMITED.check(boards as u64 * size_of::<Option<Cycle>>() as u64)?;
        let mut cycles = vec![None; boards];
        let use_threads = costs.is_worth_threads(boards, limit.min(TYPICAL_LIFESPAN), &setup);
        let boards = bytes.chunks(setup.cells().max(1)).zip(&mut cycles);
        let boards = boards.map(|(bytes, cycle)| ToSearch { bytes, limit, cycle });
        jobs::run(boards, &setup, &costs, use_threads)?;
        Ok(cycles)
    }

    fn setup(&self) -> Result<Setup> {
        let setup = Setup::new(self.area, self.rule, self.edges, self.backend)?;
        Ok(Setup { stop: self.stop.clone(), ..setup })
    }

    /// Checks the settings, and counts the boards in `bytes`. If the width or the height is 0, the
    /// buffer must be empty, and the count is 0.
    fn check(&self, bytes: &[u8]) -> Result<(Setup, Costs, usize)> {
        let setup = self.setup()?;
        let (cells_per_board, found) = (self.area.width * self.area.height, bytes.len() as u64);
        if !found.is_multiple_of(cells_per_board) {
            return Err(Error::PartialBoard { cells_per_board, found });
        }
        let (costs, boards) = (Costs::new(&setup), bytes.len().checked_div(setup.cells()));
        Ok((setup, costs, boards.unwrap_or(0)))
    }
}
