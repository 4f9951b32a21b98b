//! Rows as short spans of packed cells, with the long dead and live stretches left unwritten.
//!
//! A lone cell costs one span and one word, a long run one span, and a crowded row little more
//! than its packed bits.

use std::collections::TryReserveError;
use std::ops::Range;

use crate::run::joined;
use crate::{Rect, Result, Run, Window, bits};

/// A dead or live stretch of this many cells costs more as words than a span does.
const LONG: u64 = 512;

#[derive(Default)]
pub(super) struct SparseRows {
    /// In reading order. The dead end of a span's last word may reach over the next span.
    spans: Vec<Span>,
    words: Vec<u64>,
    live_bounds: Rect,
}

/// Part of a row, from a live cell on.
struct Span {
    x: i64,
    y: i64,
    cells: Cells,
}

enum Cells {
    /// These of the words.
    Packed(Range<usize>),
    /// This many live cells.
    Solid(u64),
}

impl SparseRows {
    pub fn live_bounds(&self) -> Rect {
        self.live_bounds
    }

    pub fn bytes(&self) -> u64 {
        (size_of_val(&*self.spans) + size_of_val(&*self.words)) as u64
    }

    /// Adds a run that begins after the end of all the others, in reading order.
    pub fn push(&mut self, run: Run) -> Result<(), TryReserveError> {
        self.spans.try_reserve(1)?;
        self.words.try_reserve((2 * LONG / 64) as usize)?;
        self.live_bounds = self.live_bounds.union(run.area());
        let Run { x, y, length } = run;
        if length >= LONG {
            self.spans.push(Span { x, y, cells: Cells::Solid(length) });
            return Ok(());
        }

        let (mut left, mut first_word) = (x, self.words.len());
        if let Some(Span { x: last_x, y: last_y, cells: Cells::Packed(words) }) = self.spans.last()
            && *last_y == y
            && x.abs_diff(*last_x) < words.len() as u64 * 64 + LONG
        {
            (left, first_word) = (*last_x, words.start);
            self.spans.pop();
        }
        let start = x.abs_diff(left);
        self.words.resize(first_word + (start + length).div_ceil(64) as usize, 0);
        bits::fill(&mut self.words[first_word..], start..start + length);
        self.spans.push(Span { x: left, y, cells: Cells::Packed(first_word..self.words.len()) });
        Ok(())
    }

    pub fn shrink_to_fit(&mut self) {
        self.spans.shrink_to_fit();
        self.words.shrink_to_fit();
    }

    pub fn copy_to(&self, window: &mut Window) {
        let (columns, rows) = (window.area().columns(), window.area().rows());
        let mut rest = &self.spans[self.spans.partition_point(|span| span.y < rows.start)..];
        while let Some(&Span { y, .. }) = rest.first().filter(|span| span.y < rows.end) {
            // A row may be far wider than the window, so search for the spans that reach into it.
            let row;
            (row, rest) = rest.split_at(rest.partition_point(|span| span.y == y));
            let first = row.partition_point(|span| span.x <= columns.start).saturating_sub(1);
            for &Span { x, ref cells, .. } in
                row[first..].iter().take_while(|span| span.x < columns.end)
            {
                match cells {
                    Cells::Packed(words) => window.write_row(x, y, &self.words[words.clone()], ..),
                    &Cells::Solid(length) => window.fill(Run { x, y, length }),
                }
            }
        }
    }

    pub fn runs(&self, rows: Range<i64>) -> impl Iterator<Item = Result<Run>> {
        joined(self.spans_in(rows).flat_map(|&Span { x, y, ref cells }| {
            let (words, solid) = match cells {
                Cells::Packed(words) => (&self.words[words.clone()], None),
                &Cells::Solid(length) => (&[][..], Some(0..length)),
            };
            bits::runs(words).chain(solid).map(move |bits| {
                Ok(Run { x: x + bits.start as i64, y, length: bits.end - bits.start })
            })
        }))
    }

    fn spans_in(&self, rows: Range<i64>) -> impl Iterator<Item = &Span> {
        let first = self.spans.partition_point(|span| span.y < rows.start);
        self.spans[first..].iter().take_while(move |span| span.y < rows.end)
    }
}
