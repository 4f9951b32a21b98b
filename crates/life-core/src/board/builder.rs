use std::collections::VecDeque;
use std::fmt;

use super::sparse::SparseRows;
use super::strip::{Storage, Strip};
use crate::{Board, Edges, Error, MemoryBudget, Rect, Result, Run};

/// A strip ends with the row in which it passes this size.
const STRIP_BYTES: u64 = 1 << 20;

/// Makes a [`Board`] from runs of live cells, in memory that follows the cells and not the
/// distances between them.
///
/// Runs may overlap and may come in any order, though reading order is the cheapest.
///
/// ```
/// use life_core::{BoardBuilder, Rect, Run};
///
/// let mut builder = BoardBuilder::new();
/// builder.add(Run { x: -1, y: 0, length: 3 })?;
/// builder.add(Run { x: 5, y: 1 << 40, length: 1 })?;
/// assert_eq!(builder.finish()?.bounds(), Rect::new(-1, 0, 7, (1 << 40) + 1));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Default)]
pub struct BoardBuilder {
    strips: VecDeque<Strip>,
    /// The memory in use apart from `current` and `strays`.
    held_bytes: u64,
    current: SparseRows,
    /// The run that ends the board so far.
    last: Option<Run>,
    /// Runs that came out of order, to be merged in at the end.
    strays: Vec<Run>,
    memory: MemoryBudget,
    /// The budget is known to allow this much.
    checked_bytes: u64,
}

impl BoardBuilder {
    /// A builder with no live cells.
    pub fn new() -> Self {
        Self::default()
    }

    /// The builder with a limit on its memory.
    #[must_use]
    pub fn with_memory(self, memory: MemoryBudget) -> Self {
        Self { memory, checked_bytes: 0, ..self }
    }

    /// Makes the cells of `run` alive.
    ///
    /// # Errors
    /// [`Error::BeyondPlane`] or [`Error::OutOfMemory`].
    pub fn add(&mut self, run: Run) -> Result<()> {
        if run.length == 0 {
            return Ok(());
        }
        run.area().check_on_plane()?;
        let needed = self.check_memory()?;
        let stored = match self.last {
            Some(last) if (run.y, run.x) < (last.y, last.x) => {
                self.strays.try_reserve(1).map(|()| self.strays.push(run))
            }
            Some(last) if run.y == last.y && run.end() <= last.end() => Ok(()),
            Some(last) if run.y == last.y => {
                self.last = Some(run);
                let x = run.x.max(last.end());
                self.current.push(Run { x, length: run.end().abs_diff(x), ..run })
            }
            _ => {
                if self.current.bytes() >= STRIP_BYTES {
                    self.end_strip();
                }
                self.last = Some(run);
                self.current.push(run)
            }
        };
        stored.map_err(|_| Error::OutOfMemory { needed, budget: None })
    }

    /// The open plane with the cells that were added, bounded tightly.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn finish(mut self) -> Result<Board> {
        self.end_strip();
        let held_bytes = self.bytes();
        let mut board = Board::from_strips(Rect::EMPTY, Edges::Open, self.strips);
        board.bounds = board.extent();
        if self.strays.is_empty() {
            return Ok(board);
        }

        self.strays.sort_unstable_by_key(|run| (run.y, run.x));
        let mut strays = self.strays.into_iter().peekable();
        let mut merged = Self { held_bytes, memory: self.memory, ..Self::new() };
        for run in board.runs() {
            let run = run?;
            while let Some(stray) = strays.next_if(|stray| (stray.y, stray.x) < (run.y, run.x)) {
                merged.add(stray)?;
            }
            merged.add(run)?;
        }
        strays.try_for_each(|stray| merged.add(stray))?;
        merged.finish()
    }

    fn bytes(&self) -> u64 {
        self.held_bytes + self.current.bytes() + size_of_val(&*self.strays) as u64
    }

    /// Checks that there is memory for another run, and returns the bytes that are then needed.
    fn check_memory(&mut self) -> Result<u64> {
        const MOST_BYTES_FOR_A_RUN: u64 = 256;
        let needed = self.bytes() + MOST_BYTES_FOR_A_RUN;
        if needed > self.checked_bytes {
            // A check can cost a system call, so check for a little more than is needed.
            let ahead = needed + needed / 16;
            self.memory.check(ahead)?;
            self.checked_bytes = ahead;
        }
        Ok(needed)
    }

    fn end_strip(&mut self) {
        let mut rows = std::mem::take(&mut self.current);
        if !rows.live_bounds().is_empty() {
            rows.shrink_to_fit();
            self.held_bytes += rows.bytes();
            self.strips.push_back(Strip::new(rows.live_bounds(), Storage::Sparse(rows)));
        }
    }
}

impl fmt::Debug for BoardBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardBuilder").field("memory", &self.memory).finish_non_exhaustive()
    }
}
