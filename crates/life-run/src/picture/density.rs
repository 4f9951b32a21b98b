//! Shading square blocks of cells by how many of them are alive.

use std::ops::Range;

use life_core::{Edges, Rect, Result, View, Window};
use rayon::prelude::*;

/// A rectangle of cells, cut into blocks from its top-left. Those at its far sides may be cut short.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canvas {
    /// The cells.
    pub area: Rect,
    /// The cells along a side of a block.
    pub block: u64,
}

impl Canvas {
    /// The blocks in a row.
    pub fn columns(self) -> usize {
        self.area.width.div_ceil(self.block) as usize
    }

    /// The rows of blocks.
    pub fn rows(self) -> usize {
        self.area.height.div_ceil(self.block) as usize
    }

    /// These rows of blocks.
    pub(crate) fn band(self, rows: Range<usize>) -> Self {
        let edge = |row: usize| (row as u64).saturating_mul(self.block).min(self.area.height);
        let (top, bottom) = (edge(rows.start), edge(rows.end));
        let y = self.area.y.saturating_add_unsigned(top);
        Self { area: Rect { y, height: bottom - top, ..self.area }, ..self }
    }

    /// The columns of blocks under `span`, each with its cells, counted from `span.x`.
    fn parts_of(self, span: Rect) -> impl Iterator<Item = (usize, Range<u64>)> {
        let offset = span.x.abs_diff(self.area.x);
        let first = 0..(self.block - offset % self.block).min(span.width);
        let next = move |part: &Range<u64>| {
            Some(part.end..part.end.saturating_add(self.block).min(span.width))
        };
        let parts = std::iter::successors(Some(first), next).take_while(|part| !part.is_empty());
        parts.enumerate().map(move |(index, part)| ((offset / self.block) as usize + index, part))
    }

    /// A shade for each block, in reading order: 0 only if all its cells are dead, and 255 if all
    /// are alive.
    pub(crate) fn shade(self, board: View) -> Result<Vec<u8>> {
        /// To find a run of live cells costs no more than to count this many cells in bulk.
        const CELLS_PER_RUN: u64 = 4096;
        let most_runs = cells_in(self.area.intersection(board.bounds())) / CELLS_PER_RUN;
        match self.shade_by_runs(board, most_runs)? {
            Some(shades) => Ok(shades),
            None => self.shade_by_windows(board, self.block),
        }
    }

    /// The same in a bounded time: of a large and crowded board it counts only some rows.
    ///
    /// # Errors
    /// If the board cannot be read.
    pub fn shade_quickly(self, board: View, population: u64) -> Result<Vec<u8>> {
        const ENOUGH_CELLS: u64 = 1 << 26;
        const CROWDED: u64 = 256;
        let cells = cells_in(self.area.intersection(board.bounds()));
        if cells > ENOUGH_CELLS && population >= cells / CROWDED {
            self.shade_by_windows(board, (self.block / cells.div_ceil(ENOUGH_CELLS)).max(1))
        } else {
            self.shade(board)
        }
    }

    /// Takes no time over empty space. Gives up after `most_runs`.
    fn shade_by_runs(self, board: View, most_runs: u64) -> Result<Option<Vec<u8>>> {
        // A small view of a large board is not worth a search of the rest for its first run.
        const FEWEST: u64 = 1 << 12;
        if most_runs < FEWEST {
            return Ok(None);
        }
        let mut shades = vec![0; self.columns() * self.rows()];
        let mut tally = Tally::new(self, 0, board);
        let mut finish = |tally: Tally| {
            tally.shade_into(&mut shades[tally.row * self.columns()..][..self.columns()]);
        };
        for (seen, run) in (0..).zip(board.runs()) {
            let run = run?;
            let inside = run.area().intersection(self.area);
            if seen > most_runs {
                return Ok(None);
            } else if run.y >= self.area.rows().end {
                break;
            } else if inside.is_empty() {
                continue;
            }
            let row = (run.y.abs_diff(self.area.y) / self.block) as usize;
            if row != tally.row {
                finish(std::mem::replace(&mut tally, Tally::new(self, row, board)));
            }
            tally.add(inside, |cells| cells.end - cells.start);
        }
        finish(tally);
        Ok(Some(shades))
    }

    /// Counts the first `rows_counted` rows of cells in each block.
    fn shade_by_windows(self, board: View, rows_counted: u64) -> Result<Vec<u8>> {
        let mut shades = vec![0; self.columns() * self.rows()];
        let rows = shades.par_chunks_mut(self.columns().max(1)).enumerate();
        rows.try_for_each(|(row, shades)| -> Result<()> {
            let mut tally = Tally::new(self, row, board);
            tally.counted.height = tally.counted.height.min(rows_counted);
            for piece in pieces_of(tally.counted.intersection(board.bounds())) {
                let mut window = Window::new(piece)?;
                board.read_window(&mut window)?;
                let rows = piece.rows().map(|y| window.row(y));
                let rows: Vec<_> = rows.filter(|row| row.iter().any(|&word| word != 0)).collect();
                if !rows.is_empty() {
                    tally.add(piece, |cells| count_ones(&rows, cells));
                }
            }
            tally.shade_into(shades);
            Ok(())
        })?;
        Ok(shades)
    }
}

/// The live cells found so far in a row of blocks.
struct Tally {
    canvas: Canvas,
    row: usize,
    /// The cells that are being counted. What lies beyond the edge of a board is left out.
    counted: Rect,
    counts: Vec<u64>,
}

impl Tally {
    fn new(canvas: Canvas, row: usize, board: View) -> Self {
        let world = if board.edges() == Edges::Open { Rect::PLANE } else { board.bounds() };
        let counted = canvas.band(row..row + 1).area.intersection(world);
        Self { canvas, row, counted, counts: vec![0; canvas.columns()] }
    }

    /// Adds to each block under `span` what `count` finds in its part, counted from `span.x`.
    fn add(&mut self, span: Rect, count: impl Fn(Range<u64>) -> u64) {
        for (column, cells) in self.canvas.parts_of(span) {
            self.counts[column] += count(cells);
        }
    }

    fn shade_into(&self, shades: &mut [u8]) {
        for (column, cells) in self.canvas.parts_of(self.counted) {
            if self.counts[column] > 0 {
                let cells = (cells.end - cells.start) as f32 * self.counted.height as f32;
                // The root spreads out the low densities, at which most of Life goes on.
                shades[column] = 1 + (254.0 * (self.counts[column] as f32 / cells).sqrt()) as u8;
            }
        }
    }
}

fn cells_in(area: Rect) -> u64 {
    area.width.saturating_mul(area.height)
}

/// Cuts an area into windows that stay in the cache.
fn pieces_of(area: Rect) -> impl Iterator<Item = Rect> {
    const WIDTH: u64 = 1 << 16;
    const HEIGHT: u64 = 64;
    area.rows().step_by(HEIGHT as usize).flat_map(move |y| {
        let columns = area.columns().step_by(WIDTH as usize);
        columns.map(move |x| Rect::new(x, y, WIDTH, HEIGHT).intersection(area))
    })
}

/// How many of these bits are set in all the rows. The range must not be empty.
fn count_ones(rows: &[&[u64]], bits: Range<u64>) -> u64 {
    let in_word = |word: u64| -> u64 {
        let (from, to) = (bits.start.saturating_sub(64 * word), (bits.end - 64 * word).min(64));
        let mask = (u64::MAX << from) & (u64::MAX >> (64 - to));
        rows.iter().map(|row| u64::from((row[word as usize] & mask).count_ones())).sum()
    };
    (bits.start / 64..bits.end.div_ceil(64)).map(in_word).sum()
}
