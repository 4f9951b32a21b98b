use std::collections::{TryReserveError, VecDeque};
use std::fmt;

use super::sparse::{LONG_RUN, SparseRows};
use super::strip::{Storage, Strip};
use crate::{Board, Edges, Error, MemoryBudget, Rect, Result, Run, bits};

/// Makes a [`Board`] from runs or packed rows of live cells. Memory use depends on the number of
/// cells, not on the distances between them.
///
/// The runs and rows may overlap and may come in any order, though reading order is the cheapest.
///
/// ```
/// use life_core::{BoardBuilder, Rect, Run};
///
/// let mut builder = BoardBuilder::new();
/// builder.add(Run { x: -1, y: 0, length: 3 })?;
/// builder.add_row(3, 1 << 40, &[0b100])?;
/// assert_eq!(builder.finish()?.bounds(), Rect::new(-1, 0, 7, (1 << 40) + 1));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Default)]
pub struct BoardBuilder {
    buffer: RowBuffer,
    current: SparseRows,
    strips: VecDeque<Strip>,
    /// The memory in use apart from `current` and `out_of_order`.
    held_bytes: u64,
    /// The row of the last live cell in `current`, and the column just past it.
    end: Option<(i64, i64)>,
    /// Runs that came out of order, to be merged in at the end.
    out_of_order: Vec<Run>,
    memory: MemoryBudget,
    /// The budget is known to allow this much.
    checked_bytes: u64,
}

/// Collects the cells of a short part of one row, so that bounds and memory are checked once for
/// all of them.
#[derive(Default)]
struct RowBuffer {
    x: i64,
    y: i64,
    /// An added word must begin fewer than this many cells after `x`; 0 while the buffer is unused.
    offset_limit: u64,
    words: [u64; BUFFER_WORDS],
}

const BUFFER_WORDS: usize = 9;

impl RowBuffer {
    /// Adds 64 cells if they fit in the buffer, and returns whether they did.
    #[inline]
    fn try_add(&mut self, x: i64, y: i64, word: u64) -> bool {
        let offset = x.wrapping_sub(self.x) as u64;
        let is_within = y == self.y && offset < self.offset_limit;
        if is_within {
            let index = (offset / 64) as usize % (BUFFER_WORDS - 1);
            self.words[index] |= word << (offset % 64);
            self.words[index + 1] |= word >> 1 >> (63 - offset % 64);
        }
        is_within
    }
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
    #[inline]
    pub fn add(&mut self, run: Run) -> Result<()> {
        match run.length {
            0 => Ok(()),
            1..=64 => self.add_word(run.x, run.y, bits::low_bits(run.length)),
            _ => self.flush_buffer().and_then(|()| self.store_run(run)),
        }
    }

    /// Makes the cell (`x + i`, `y`) alive for each set bit `i` of `words`, lowest bit first.
    ///
    /// # Errors
    /// Those of [`add`](Self::add).
    #[inline]
    pub fn add_row(&mut self, x: i64, y: i64, words: &[u64]) -> Result<()> {
        match words {
            [0] => Ok(()),
            &[word] => self.add_word(x, y, word),
            _ => self.store_row(x, y, words),
        }
    }

    /// An open-plane board with the cells that were added. Its bounds are their bounding box.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn finish(mut self) -> Result<Board> {
        self.flush_buffer()?;
        self.end_strip();
        let held_bytes = self.bytes();
        let mut board = Board::from_strips(Rect::EMPTY, Edges::Open, self.strips);
        board.bounds = board.extent();
        if self.out_of_order.is_empty() {
            return Ok(board);
        }

        self.out_of_order.sort_unstable_by_key(|run| (run.y, run.x));
        let mut out_of_order = self.out_of_order.into_iter().peekable();
        let mut merged = Self { held_bytes, memory: self.memory, ..Self::new() };
        for run in board.runs() {
            let run = run?;
            let is_before = |extra: &Run| (extra.y, extra.x) < (run.y, run.x);
            while let Some(extra) = out_of_order.next_if(is_before) {
                merged.store_sorted(extra)?;
            }
            merged.store_sorted(run)?;
        }
        out_of_order.try_for_each(|extra| merged.store_sorted(extra))?;
        merged.finish()
    }

    #[inline]
    fn add_word(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        if self.buffer.try_add(x, y, word) { Ok(()) } else { self.restart_buffer(x, y, word) }
    }

    fn restart_buffer(&mut self, x: i64, y: i64, word: u64) -> Result<()> {
        const CELLS: u64 = BUFFER_WORDS as u64 * 64;
        self.flush_buffer()?;
        if Rect::new(x, y, CELLS, 1).check_on_plane().is_err() {
            return self.store_row(x, y, &[word]);
        }
        self.buffer = RowBuffer { x, y, offset_limit: CELLS - 64, ..RowBuffer::default() };
        self.buffer.words[0] = word;
        Ok(())
    }

    fn flush_buffer(&mut self) -> Result<()> {
        let RowBuffer { x, y, offset_limit, words } = std::mem::take(&mut self.buffer);
        if offset_limit == 0 {
            return Ok(());
        }
        // In a very sparse pattern, most buffers hold only one word.
        let is_short = words[1..].iter().fold(0, |any, word| any | word) == 0;
        if is_short { self.store_words(x, y, &words[..1]) } else { self.store_words(x, y, &words) }
    }

    fn store_row(&mut self, x: i64, y: i64, words: &[u64]) -> Result<()> {
        self.flush_buffer()?;
        self.store_words(x, y, words)
    }

    /// Stores a row as segments, leaving out its long gaps.
    #[inline(always)]
    fn store_words(&mut self, x: i64, y: i64, words: &[u64]) -> Result<()> {
        let mut next_word = 0;
        while let Some(bits) = bits::cluster(words, next_word, LONG_RUN as usize / 64) {
            next_word = bits.end.div_ceil(64) as usize;
            let left = x.saturating_add_unsigned(bits.start);
            let segment = Run { x: left, y, length: bits.end - bits.start };
            segment.area().check_on_plane()?;
            if self.is_in_order(segment) {
                self.store(segment.length, |this| {
                    this.rows_for(segment).push_bits(segment, words, bits.start)
                })?;
                continue;
            }
            let first = bits.start / 64;
            for run in bits::runs(&words[first as usize..next_word]) {
                let x = x + (first * 64 + run.start) as i64;
                self.store_run(Run { x, y, length: run.end - run.start })?;
            }
        }
        Ok(())
    }

    fn store_run(&mut self, run: Run) -> Result<()> {
        run.area().check_on_plane()?;
        self.store(LONG_RUN, |this| {
            if this.is_in_order(run) {
                this.rows_for(run).push_run(run)
            } else {
                this.out_of_order.try_reserve(1).map(|()| this.out_of_order.push(run))
            }
        })
    }

    /// Stores the part of `run` that is not yet stored. Runs must come sorted by their first cell.
    fn store_sorted(&mut self, run: Run) -> Result<()> {
        match self.end {
            Some(end) if end >= (run.y, run.end()) => Ok(()),
            Some((y, x)) if y == run.y && x > run.x => {
                self.store_run(Run { x, y, length: run.end().abs_diff(x) })
            }
            _ => self.store_run(run),
        }
    }

    fn is_in_order(&self, segment: Run) -> bool {
        self.end <= Some((segment.y, segment.x))
    }

    /// Calls `push`, if the budget allows this many more packed cells.
    #[inline(always)]
    fn store(
        &mut self,
        cells: u64,
        push: impl FnOnce(&mut Self) -> Result<(), TryReserveError>,
    ) -> Result<()> {
        const MAX_OVERHEAD: u64 = 128;
        let needed = self.bytes() + cells / 8 + MAX_OVERHEAD;
        if needed > self.checked_bytes {
            // A check can cost a system call, so check for a little more than is needed.
            let ahead = needed + needed / 16;
            self.memory.check(ahead)?;
            self.checked_bytes = ahead;
        }
        push(self).map_err(|_| Error::OutOfMemory { needed, budget: None })
    }

    /// The strip for `segment`. Once a strip is large, the next row starts a new one.
    #[inline]
    fn rows_for(&mut self, segment: Run) -> &mut SparseRows {
        const MIN_STRIP_BYTES: u64 = 1 << 20;
        let is_new_row = self.end.is_some_and(|(y, _)| y < segment.y);
        if is_new_row && self.current.bytes() >= MIN_STRIP_BYTES.max(self.held_bytes / 64) {
            self.end_strip();
            self.reserve_strip();
        }
        self.end = Some((segment.y, segment.end()));
        &mut self.current
    }

    /// An engine frees a large board strip by strip while loading. glibc reliably returns a freed
    /// block to the system only if it was allocated as over 32 MiB, even if it was shrunk later.
    fn reserve_strip(&mut self) {
        const MMAP_BYTES: u64 = 33 << 20;
        if self.held_bytes > MMAP_BYTES / 4 {
            self.current.reserve(MMAP_BYTES as usize / 8);
        }
    }

    fn end_strip(&mut self) {
        let mut rows = std::mem::take(&mut self.current);
        if !rows.live_bounds.is_empty() {
            rows.shrink_to_fit();
            self.held_bytes += rows.bytes();
            self.strips.push_back(Strip::new(rows.live_bounds, Storage::Sparse(rows)));
        }
    }

    fn bytes(&self) -> u64 {
        self.held_bytes + self.current.bytes() + size_of_val(&*self.out_of_order) as u64
    }
}

impl Board {
    /// The open plane with a live cell at each (`x`, `y`).
    ///
    /// # Errors
    /// Those of [`BoardBuilder::add`].
    pub fn from_cells(cells: impl IntoIterator<Item = (i64, i64)>) -> Result<Self> {
        let mut builder = BoardBuilder::new();
        cells.into_iter().try_for_each(|(x, y)| builder.add(Run { x, y, length: 1 }))?;
        builder.finish()
    }
}

impl fmt::Debug for BoardBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("BoardBuilder").field("memory", &self.memory).finish_non_exhaustive()
    }
}
