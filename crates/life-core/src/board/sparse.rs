//! Rows as short spans of packed cells, without storing long dead or live runs bit by bit.
//!
//! A lone cell costs one span and one word, a long run one span and two words, and a crowded row
//! little more than its packed bits.

use std::collections::TryReserveError;
use std::ops::Range;

use crate::run::RunBatch;
use crate::{Rect, Run, Window, bits};

/// From this many equal cells on, starting a new span takes less memory than packing them.
pub(super) const LONG_RUN: u64 = 256;

#[derive(Default)]
pub(super) struct SparseRows {
    /// In reading order. The trailing zeros of a span's last word may overlap the next span.
    spans: Vec<Span>,
    words: Vec<u64>,
    pub live_bounds: Rect,
}

/// Part of a row, starting at a live cell.
#[derive(Clone, Copy)]
struct Span {
    x: i64,
    y: i64,
    /// Its words end where those of the next span begin.
    first_word: usize,
}

/// What a span's words mean.
enum Cells<'a> {
    Packed(&'a [u64]),
    /// This many live cells. Stored as `[0, length]`, since no packed span begins with a 0 word.
    Solid(u64),
}

impl SparseRows {
    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.spans) + size_of_val(&*self.words)) as u64
    }

    /// Tries to reserve this many words. A failure is ignored: a later push reports it if need be.
    pub fn reserve(&mut self, words: usize) {
        let _ = self.words.try_reserve_exact(words);
    }

    /// Adds a run that begins after the end of all the others, in reading order.
    pub fn push_run(&mut self, run: Run) -> Result<(), TryReserveError> {
        if run.length < LONG_RUN {
            return self.push_bits(run, &[u64::MAX; LONG_RUN as usize / 64], 0);
        }
        self.spans.try_reserve(1)?;
        self.words.try_reserve(2)?;
        self.live_bounds = self.live_bounds.union(run.area());
        self.spans.push(Span { x: run.x, y: run.y, first_word: self.words.len() });
        self.words.extend([0, run.length]);
        Ok(())
    }

    /// Adds a segment of a row that begins after the end of all the others, and whose first and
    /// last cells are alive. Its cells are the bits of `from` that begin at `start`.
    #[inline(always)]
    pub fn push_bits(
        &mut self,
        segment: Run,
        from: &[u64],
        start: u64,
    ) -> Result<(), TryReserveError> {
        let Run { x, y, length } = segment;
        self.spans.try_reserve(1)?;
        self.words.try_reserve(((length + LONG_RUN) / 64 + 2) as usize)?;
        self.live_bounds = self.live_bounds.union(segment.area());

        let is_near = |last: &Span| {
            let words = &self.words[last.first_word..];
            last.y == y && words[0] != 0 && x.abs_diff(last.x) < words.len() as u64 * 64 + LONG_RUN
        };
        let span = self.spans.last().copied().filter(is_near).unwrap_or_else(|| {
            let span = Span { x, y, first_word: self.words.len() };
            self.spans.push(span);
            span
        });
        let offset = x.abs_diff(span.x);
        if offset == 0 && length <= 64 {
            self.words.push(bits::word_at(from, start) & bits::low_bits(length));
            return Ok(());
        }
        self.words.resize(span.first_word + (offset + length).div_ceil(64) as usize, 0);
        bits::copy(from, start, &mut self.words[span.first_word..], offset..offset + length);
        Ok(())
    }

    pub fn shrink_to_fit(&mut self) {
        self.spans.shrink_to_fit();
        self.words.shrink_to_fit();
    }

    pub fn copy_to(&self, window: &mut Window) {
        let columns = window.area().columns();
        let mut rest = self.spans_in(window.area().rows());
        while !rest.is_empty() {
            // A row may be far wider than the window, so search for the spans that reach into it.
            let (spans, y) = (&self.spans[rest.clone()], self.spans[rest.start].y);
            let row = &spans[..spans.partition_point(|span| span.y == y)];
            let first = row.partition_point(|span| span.x <= columns.start).saturating_sub(1);
            for (index, &Span { x, .. }) in (rest.start + first..).zip(&row[first..]) {
                match self.cells(index) {
                    _ if x >= columns.end => break,
                    Cells::Packed(words) => window.write_row(x, y, words, ..),
                    Cells::Solid(length) => window.fill(Run { x, y, length }),
                }
            }
            rest.start += row.len();
        }
    }

    /// The live cells in these rows.
    pub fn population(&self, rows: Range<i64>) -> u128 {
        let counts = self.spans_in(rows).map(|index| match self.cells(index) {
            Cells::Packed(words) => bits::count(words),
            Cells::Solid(length) => length,
        });
        counts.map(u128::from).sum()
    }

    /// Returns a function that adds the next few runs of these rows to a batch, moved by `shift`.
    /// The function returns false when there are none left.
    pub fn batch_filler(
        &self,
        rows: Range<i64>,
        shift: (i64, i64),
    ) -> impl FnMut(&mut RunBatch) -> bool {
        const WORDS_AT_ONCE: usize = 32;
        let (mut spans, mut words_done) = (self.spans_in(rows), 0);
        move |batch| {
            let has_more = !spans.is_empty();
            while !spans.is_empty() && batch.len() < RunBatch::TARGET_LEN {
                let Span { x, y, .. } = self.spans[spans.start];
                let (x, y) = (x.wrapping_add(shift.0), y.wrapping_add(shift.1));
                match self.cells(spans.start) {
                    Cells::Solid(length) => batch.push(Run { x, y, length }),
                    Cells::Packed(words) => {
                        let end = words.len().min(words_done + WORDS_AT_ONCE);
                        batch.push_row(x + words_done as i64 * 64, y, &words[words_done..end]);
                        words_done = if end < words.len() { end } else { 0 };
                    }
                }
                spans.start += usize::from(words_done == 0);
            }
            has_more
        }
    }

    #[inline]
    fn cells(&self, span: usize) -> Cells<'_> {
        let end = self.spans.get(span + 1).map_or(self.words.len(), |next| next.first_word);
        match &self.words[self.spans[span].first_word..end] {
            &[0, length] => Cells::Solid(length),
            words => Cells::Packed(words),
        }
    }

    fn spans_in(&self, rows: Range<i64>) -> Range<usize> {
        let first_from = |y| self.spans.partition_point(|span| span.y < y);
        first_from(rows.start)..first_from(rows.end)
    }
}
