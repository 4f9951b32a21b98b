//! Where `--size`, `--at` and `--edges` put the cells of a file.

use anyhow::{Result, bail};
use life_core::{Board, Edges, Error, Rect};

#[derive(Clone, Copy)]
pub struct Placement {
    pub size: Option<(u64, u64)>,
    pub at: Option<(i64, i64)>,
    pub edges: Option<Edges>,
}

/// On the open plane, shrinks the board's bounds to its live cells, as an engine does.
pub fn trimmed(board: Board) -> life_core::Result<Board> {
    if board.edges() != Edges::Open {
        return Ok(board);
    }
    let live = board.live_bounds()?;
    board.with_bounds(live)
}

/// A finite board gets its top-left at (0, 0), unless no flag changes it.
pub fn place(board: Board, wanted: Placement) -> Result<Board> {
    let declared = board.bounds();
    let edges = wanted.edges.unwrap_or(match board.edges() {
        Edges::Open if wanted.size.is_some() => Edges::Dead,
        edges => edges,
    });
    let (was_finite, board) = (board.edges() != Edges::Open, board.with_edges(edges));
    if edges == Edges::Open {
        let (x, y) = wanted.at.unwrap_or((declared.x, declared.y));
        return Ok(trimmed(board.with_position(x, y)?)?);
    }

    let (width, height) = wanted.size.unwrap_or((declared.width, declared.height));
    if was_finite && wanted.at.is_none() && (width, height) == (declared.width, declared.height) {
        return Ok(board);
    }
    let frame = Rect::new(0, 0, width, height);
    frame.check_sides()?;
    let (x, y) = wanted.at.unwrap_or_else(|| centred(declared, frame));
    let board = board.with_position(x, y)?;
    let live = match board.clone().with_bounds(frame) {
        Err(Error::OutOfBounds { cells, .. }) => cells,
        outcome => return Ok(outcome?),
    };

    let (needed_width, needed_height) = match wanted.at {
        // The live cells fit, so drop the dead border that the file declares.
        None if live.width <= width && live.height <= height => {
            let (x, y) = centred(live, frame);
            return Ok(board.with_bounds(live)?.with_position(x, y)?.with_bounds(frame)?);
        }
        None => (live.width, live.height),
        Some(_) if live.x < 0 || live.y < 0 => {
            bail!("--at {x},{y} puts live cells outside the board, whose top-left is 0,0")
        }
        Some(_) => (live.columns().end as u64, live.rows().end as u64),
    };
    Rect::new(0, 0, needed_width, needed_height).check_sides()?;
    bail!(
        "the live cells do not fit on {width}x{height}: they need --size {needed_width}x{needed_height}"
    )
}

/// Rounds as Golly does when it centres a pattern on a grid.
fn centred(area: Rect, frame: Rect) -> (i64, i64) {
    let half = |side: u64| (side / 2) as i64;
    (half(frame.width) - half(area.width), half(frame.height) - half(area.height))
}
