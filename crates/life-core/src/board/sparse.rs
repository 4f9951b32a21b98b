//! Packed rows with their dead words left out.
//!
//! ```text
//! row 3    . . A B C . . D .        spans   (row 3, A B C) (row 3, D) (row 90, E F)
//! row 90   E F . . . . . . .        words   A B C D E F
//! ```
//!
//! A lone cell costs one span and one word, and a crowded row little more than its packed bits.

use std::collections::TryReserveError;
use std::ops::Range;

use crate::{Rect, Run, Window, bits};

#[derive(Default)]
pub(super) struct SparseRows {
    /// In reading order.
    spans: Vec<Span>,
    words: Vec<u64>,
    live_bounds: Rect,
}

/// Words side by side in one row.
struct Span {
    /// A multiple of 64.
    x: i64,
    y: i64,
    words: Range<usize>,
}

impl Span {
    fn end(&self) -> i64 {
        self.x + self.words.len() as i64 * 64
    }
}

impl SparseRows {
    pub fn live_bounds(&self) -> Rect {
        self.live_bounds
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.spans) + size_of_val(&*self.words)) as u64
    }

    /// The most that pushing `run` can add to [`bytes`](Self::bytes).
    pub fn most_bytes_for(run: Run) -> u64 {
        size_of::<Span>() as u64 + run.length / 8 + 16
    }

    /// Adds a run that comes after all the others in reading order.
    pub fn push(&mut self, run: Run) -> Result<(), TryReserveError> {
        let x = run.x.div_euclid(64) * 64;
        if !self.spans.last().is_some_and(|span| span.y == run.y && x <= span.end()) {
            self.spans.try_reserve(1)?;
            self.spans.push(Span { x, y: run.y, words: self.words.len()..self.words.len() });
        }
        let last = self.spans.len() - 1;
        let span = &mut self.spans[last];
        let cells = run.x.abs_diff(span.x)..run.end().abs_diff(span.x);
        let length = usize::try_from(cells.end.div_ceil(64)).unwrap_or(usize::MAX);
        self.words.try_reserve(length - span.words.len())?;
        span.words.end = span.words.start + length;
        self.words.resize(span.words.end, 0);
        bits::fill(&mut self.words[span.words.clone()], cells);
        self.live_bounds = self.live_bounds.union(run.area());
        Ok(())
    }

    pub fn shrink_to_fit(&mut self) {
        self.spans.shrink_to_fit();
        self.words.shrink_to_fit();
    }

    pub fn copy_to(&self, window: &mut Window) {
        for (span, words) in self.spans_in(window.area().rows()) {
            window.write_row(span.x, span.y, words, 0..u64::MAX);
        }
    }

    pub fn runs(&self, rows: Range<i64>) -> impl Iterator<Item = Run> {
        self.spans_in(rows).flat_map(|(&Span { x, y, .. }, words)| {
            bits::runs(words).map(move |bits| Run {
                x: x + bits.start as i64,
                y,
                length: bits.end - bits.start,
            })
        })
    }

    fn spans_in(&self, rows: Range<i64>) -> impl Iterator<Item = (&Span, &[u64])> {
        let first = self.spans.partition_point(|span| span.y < rows.start);
        let spans = self.spans[first..].iter().take_while(move |span| span.y < rows.end);
        spans.map(|span| (span, &self.words[span.words.clone()]))
    }
}
