use crate::{Rect, bits};

/// Live cells side by side in one row.
///
/// Runs come in reading order, left to right and then top to bottom, and two never touch.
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
}

/// Some runs in reading order. Finding them by the hundred, in a tight loop, is twice as fast as
/// finding each when it is asked for.
#[derive(Default)]
pub(crate) struct RunBatch(Vec<Run>);

impl RunBatch {
    /// A batch this long is worth handing on, and stays in cache.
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
        let mut runs = bits::runs(words).map(|bits| Run {
            x: x + bits.start as i64,
            y,
            length: bits.end - bits.start,
        });
        if let Some(first) = runs.next() {
            self.push(first);
            runs.for_each(|run| self.0.push(run));
        }
    }
}

/// The runs that `more` adds to a batch, until it returns `None`.
pub(crate) fn batched<E>(
    more: impl FnMut(&mut RunBatch) -> Option<Result<(), E>>,
) -> impl Iterator<Item = Result<Run, E>> {
    Batched { more: Some(more), batch: RunBatch::default(), next: 0 }
}

struct Batched<F> {
    /// `None` once it has ended.
    more: Option<F>,
    batch: RunBatch,
    next: usize,
}

impl<E, F: FnMut(&mut RunBatch) -> Option<Result<(), E>>> Batched<F> {
    #[inline(never)]
    fn refill_and_take(&mut self) -> Option<Result<Run, E>> {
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

impl<E, F: FnMut(&mut RunBatch) -> Option<Result<(), E>>> Iterator for Batched<F> {
    type Item = Result<Run, E>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        // The last run is held back, since it may go on in the next batch.
        let [Run { x, y, length }, _, ..] = self.batch.0[self.next..] else {
            return self.refill_and_take();
        };
        self.next += 1;
        Some(Ok(Run { x, y, length }))
    }
}
