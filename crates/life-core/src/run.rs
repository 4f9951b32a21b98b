use std::ops::Range;

use crate::{Rect, Result, bits};

/// Live cells side by side in one row.
///
/// Runs come in reading order, left to right and then top to bottom, and two are never adjacent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    /// The column of the first cell.
    pub x: i64,
    /// The row.
    pub y: i64,
    /// The number of cells.
    pub length: u64,
}

impl Run {
    /// The rectangle that the run fills.
    #[inline]
    pub const fn area(self) -> Rect {
        Rect::new(self.x, self.y, self.length, 1)
    }

    /// The column just past the last cell.
    #[inline]
    pub const fn end(self) -> i64 {
        self.area().columns().end
    }

    /// The run of these `bits` of a packed row that begins at (`x`, `y`).
    #[inline]
    pub(crate) fn of_bits(x: i64, y: i64, bits: Range<u64>) -> Self {
        Self { x: x + bits.start as i64, y, length: bits.end - bits.start }
    }
}

/// A buffer of runs in reading order. Finding hundreds at a time, in a tight loop, is twice as
/// fast as finding one in each call of `next`.
#[derive(Default)]
pub(crate) struct RunBatch(Vec<Run>);

impl RunBatch {
    /// Long enough to amortise a refill, and short enough to stay in cache.
    pub const TARGET_LEN: usize = 512;

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Adds a run, or joins it to the last if they touch.
    #[inline]
    pub fn push(&mut self, run: Run) {
        match self.0.last_mut() {
            Some(last) if (last.y, last.end()) == (run.y, run.x) => last.length += run.length,
            _ => self.0.push(run),
        }
    }

    /// Adds the runs of packed cells that begin at (`x`, `y`).
    #[inline]
    pub fn push_row(&mut self, x: i64, y: i64, words: &[u64]) {
        let mut runs = bits::runs(words).map(|bits| Run::of_bits(x, y, bits));
        if let Some(first) = runs.next() {
            self.push(first);
            runs.for_each(|run| self.0.push(run));
        }
    }
}

/// Iterates over the runs that calls of `more` add to a batch, until `more` returns `None`.
pub(crate) fn batched(
    more: impl FnMut(&mut RunBatch) -> Option<Result<()>>,
) -> impl Iterator<Item = Result<Run>> {
    Batched { more: Some(more), batch: RunBatch::default(), next: 0 }
}

struct Batched<F> {
    /// `None` once the function has returned `None`.
    more: Option<F>,
    batch: RunBatch,
    next: usize,
}

impl<F: FnMut(&mut RunBatch) -> Option<Result<()>>> Batched<F> {
    #[inline(never)]
    fn refill_and_take(&mut self) -> Option<Result<Run>> {
        self.batch.0.drain(..std::mem::take(&mut self.next));
        while self.batch.len() < 2
            && let Some(more) = &mut self.more
        {
            match more(&mut self.batch) {
                Some(Ok(())) => {}
                Some(Err(error)) => return Some(Err(error)),
                None => self.more = None,
            }
        }
        let run = *self.batch.0.first()?;
        self.next = 1;
        Some(Ok(run))
    }
}

impl<F: FnMut(&mut RunBatch) -> Option<Result<()>>> Iterator for Batched<F> {
    type Item = Result<Run>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // The last run is held back, since it may continue in the next batch.
        let [Run { x, y, length }, _, ..] = self.batch.0[self.next..] else {
            return self.refill_and_take();
        };
        self.next += 1;
        Some(Ok(Run { x, y, length }))
    }
}
