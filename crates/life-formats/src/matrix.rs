//! What the formats that spell out every cell have in common.

use std::io::Write;

use life_core::{Board, BoardBuilder, Edges, MemoryBudget, Rect, Run, View};

use crate::{Error, Format, Output, Result};

/// A file of more cells than this, 64 GiB at the least, is taken for a mistake.
const MOST_CELLS: u64 = 1 << 36;

/// Gathers live cells, given in reading order, into a board.
pub(crate) struct Cells {
    builder: BoardBuilder,
    run: Run,
}

impl Cells {
    pub fn new(memory: MemoryBudget) -> Self {
        Self {
            builder: BoardBuilder::new().with_memory(memory),
            run: Run { x: 0, y: 0, length: 0 },
        }
    }

    pub fn add(&mut self, x: u64, y: u64) -> life_core::Result<()> {
        let (x, y) = (x as i64, y as i64);
        if (self.run.end(), self.run.y) == (x, y) {
            self.run.length += 1;
            return Ok(());
        }
        self.builder.add(std::mem::replace(&mut self.run, Run { x, y, length: 1 }))
    }

    /// The board of this size, with dead edges.
    pub fn finish(mut self, width: u64, height: u64) -> life_core::Result<Board> {
        self.builder.add(self.run)?;
        let board = self.builder.finish()?.with_bounds(Rect::new(0, 0, width, height))?;
        let board = board.with_edges(Edges::Dead);
        board.validate().map(|()| board)
    }
}

/// Refuses a cell that is past the longest side that a board can have.
pub(crate) fn check_position(x: u64, y: u64) -> life_core::Result<()> {
    Rect::new(0, 0, x + 1, y + 1).check_sides()
}

/// How a format spells a board.
pub(crate) struct Spelling {
    pub format: Format,
    /// What goes before and after the board, and a row.
    pub board: [&'static str; 2],
    pub row: [&'static str; 2],
    /// What goes between two rows, and between two cells.
    pub separator: &'static str,
    pub dead: &'static str,
    pub alive: &'static str,
}

/// Writes every cell of `bounds`, which holds all of the board's live cells.
pub(crate) fn write(
    out: &mut Output,
    board: View,
    bounds: Rect,
    spelling: &Spelling,
) -> Result<()> {
    if bounds.width.max(1).saturating_mul(bounds.height) > MOST_CELLS {
        let Rect { width, height, .. } = bounds;
        let problem = format!("{width}x{height} is too large, at over 2^36 cells; use rle");
        return Err(Error::Unwritable { format: spelling.format, problem });
    }
    let mut runs = board.runs();
    let mut run = runs.next().transpose()?;

    out.write_all(spelling.board[0].as_bytes())?;
    for y in bounds.rows() {
        if y > bounds.y {
            out.write_all(spelling.separator.as_bytes())?;
        }
        out.write_all(spelling.row[0].as_bytes())?;
        for x in bounds.columns() {
            if x > bounds.x {
                out.write_all(spelling.separator.as_bytes())?;
            }
            let live = run.filter(|run| run.y == y && run.x <= x);
            out.write_all(if live.is_some() { spelling.alive } else { spelling.dead }.as_bytes())?;
            if live.is_some_and(|run| run.end() == x + 1) {
                run = runs.next().transpose()?;
            }
        }
        out.write_all(spelling.row[1].as_bytes())?;
    }
    Ok(out.write_all(spelling.board[1].as_bytes())?)
}
