use std::ops::Range;

use life_core::{Quadtree, Rect, Result, View};
use rayon::prelude::*;

use crate::tree_counter::{TreeCounter, parts};

/// A rectangle of cells, cut into square blocks from its top-left. The last blocks across and down
/// may be smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Canvas {
    /// The cells.
    pub area: Rect,
    /// The width of a block in cells, at least 1.
    pub block: u64,
}

impl Canvas {
    /// The number of blocks across.
    pub fn columns(self) -> usize {
        self.area.width.div_ceil(self.block) as usize
    }

    /// The number of blocks down.
    pub fn rows(self) -> usize {
        self.area.height.div_ceil(self.block) as usize
    }

    /// The same blocks, this many cells to the right and down.
    #[must_use]
    pub fn moved_by(self, (right, down): (i64, i64)) -> Self {
        let (x, y) = (self.area.x.saturating_add(right), self.area.y.saturating_add(down));
        Self { area: Rect { x, y, ..self.area }, ..self }
    }

    /// The part of the canvas with these rows of blocks.
    pub(crate) fn strip(self, rows: Range<usize>) -> Self {
        let edge = |row: usize| (row as u64).saturating_mul(self.block).min(self.area.height);
        let (top, bottom) = (edge(rows.start), edge(rows.end));
        let y = self.area.y.saturating_add_unsigned(top);
        Self { area: Rect { y, height: bottom - top, ..self.area }, ..self }
    }

    /// Each column of blocks that `span` overlaps, with the overlap in cells counted from `span.x`.
    fn parts_of(self, span: Rect) -> impl Iterator<Item = (usize, Range<u64>)> {
        let parts = parts(span.x.abs_diff(self.area.x), span.width, self.block);
        parts.map(|(column, part)| (column as usize, part))
    }

    /// A shade for each block, in reading order: 0 only if all its cells are dead, and 255 if all
    /// are alive.
    pub(crate) fn shade(self, board: View) -> Result<Vec<u8>> {
        /// Finding one run of live cells costs no more than counting this many cells in a window.
        const CELLS_PER_RUN: u64 = 4096;
        if let Some(tree) = board.quadtree() {
            return Ok(self.shade_by_tree(board, &tree));
        }
        let most_runs = cells_in(self.area.intersection(board.bounds())) / CELLS_PER_RUN;
        match self.shade_by_runs(board, most_runs)? {
            Some(shades) => Ok(shades),
            None => self.shade_by_windows(board, self.block),
        }
    }

    /// A shade for each block, from 0 for dead to 255 for alive, in a bounded time: on a large and
    /// crowded board, only the top rows of each block are counted.
    pub fn shade_quickly(self, board: View, population: u128) -> Result<Vec<u8>> {
        const ENOUGH_CELLS: u64 = 1 << 26;
        const CROWDED: u64 = 256;
        let cells = cells_in(self.area.intersection(board.bounds()));
        let is_crowded = cells > ENOUGH_CELLS && population >= (cells / CROWDED).into();
        if is_crowded && board.quadtree().is_none() {
            self.shade_by_windows(board, (self.block / cells.div_ceil(ENOUGH_CELLS)).max(1))
        } else {
            self.shade(board)
        }
    }

    /// Shades from the nodes of the board's tree, in time that does not depend on its area.
    fn shade_by_tree(self, board: View, tree: &Quadtree) -> Vec<u8> {
        /// The counts of a strip of this many blocks stay in the cache.
        const BLOCKS_PER_STRIP: usize = 1 << 16;
        let (counter, columns) = (TreeCounter::new(tree, self.block), self.columns().max(1));
        let rows = BLOCKS_PER_STRIP.div_ceil(columns);
        let mut shades = vec![0; self.columns() * self.rows()];
        shades.par_chunks_mut(rows * columns).enumerate().for_each(|(index, shades)| {
            let counts = counter.count(self.strip(index * rows..(index + 1) * rows).area);
            let strip = counts.chunks(columns).zip(shades.chunks_mut(columns));
            for (row, (counts, shades)) in (index * rows..).zip(strip) {
                self.shade_row(self.counted_cells(row, board), counts, shades);
            }
        });
        shades
    }

    /// The cells of a row of blocks, apart from those beyond the edge of the board.
    fn counted_cells(self, row: usize, board: View) -> Rect {
        let world = board.edges().limit(board.bounds(), Rect::PLANE);
        self.strip(row..row + 1).area.intersection(world)
    }

    /// Shades a row of blocks, given how many of the `counted` cells are alive in each.
    fn shade_row(self, counted: Rect, counts: &[f64], shades: &mut [u8]) {
        for (column, cells) in self.parts_of(counted) {
            if counts[column] > 0.0 {
                let cells = (cells.end - cells.start) as f32 * counted.height as f32;
                // Most of Life has a low density, and the square root gives that more shades.
                shades[column] =
                    1 + (254.0 * (counts[column] as f32 / cells).min(1.0).sqrt()) as u8;
            }
        }
    }

    /// Shades from the runs of live cells, which skips empty space. `None` after `most_runs`.
    fn shade_by_runs(self, board: View, most_runs: u64) -> Result<Option<Vec<u8>>> {
        // The runs begin at the top of the board, so for a small view windows are quicker.
        const FEWEST: u64 = 1 << 12;
        if most_runs < FEWEST {
            return Ok(None);
        }
        let mut shades = vec![0; self.columns() * self.rows()];
        let mut counts = RowCounts::new(self, 0, board);
        let mut finish = |counts: RowCounts| {
            counts.shade_into(&mut shades[counts.row * self.columns()..][..self.columns()]);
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
            if row != counts.row {
                finish(std::mem::replace(&mut counts, RowCounts::new(self, row, board)));
            }
            counts.add(inside, |cells| cells.end - cells.start);
        }
        finish(counts);
        Ok(Some(shades))
    }

    /// Counts the first `rows_counted` rows of cells in each block.
    fn shade_by_windows(self, board: View, rows_counted: u64) -> Result<Vec<u8>> {
        let mut shades = vec![0; self.columns() * self.rows()];
        let rows = shades.par_chunks_mut(self.columns().max(1)).enumerate();
        rows.try_for_each(|(row, shades)| -> Result<()> {
            let mut counts = RowCounts::new(self, row, board);
            counts.counted.height = counts.counted.height.min(rows_counted);
            // Windows of this size stay in the cache.
            for piece in counts.counted.intersection(board.bounds()).chunks(1 << 16, 64) {
                let window = board.window(piece)?;
                let rows = piece.rows().map(|y| window.row(y));
                let rows: Vec<_> = rows.filter(|row| row.iter().any(|&word| word != 0)).collect();
                if !rows.is_empty() {
                    counts.add(piece, |cells| count_ones(&rows, cells));
                }
            }
            counts.shade_into(shades);
            Ok(())
        })?;
        Ok(shades)
    }
}

/// The live cells found so far in a row of blocks.
struct RowCounts {
    canvas: Canvas,
    row: usize,
    /// The cells that are being counted. What lies beyond the edge of a board is left out.
    counted: Rect,
    counts: Vec<f64>,
}

impl RowCounts {
    fn new(canvas: Canvas, row: usize, board: View) -> Self {
        let counted = canvas.counted_cells(row, board);
        Self { canvas, row, counted, counts: vec![0.0; canvas.columns()] }
    }

    /// Adds live cells to each block that `span` overlaps. `count` finds those in a range of
    /// columns, which are counted from `span.x`.
    fn add(&mut self, span: Rect, count: impl Fn(Range<u64>) -> u64) {
        for (column, cells) in self.canvas.parts_of(span) {
            self.counts[column] += count(cells) as f64;
        }
    }

    fn shade_into(&self, shades: &mut [u8]) {
        self.canvas.shade_row(self.counted, &self.counts, shades);
    }
}

fn cells_in(area: Rect) -> u64 {
    area.width.saturating_mul(area.height)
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
