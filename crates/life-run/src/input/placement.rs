//! Where `--size`, `--at` and `--edges` put the cells of a file.

use anyhow::{Context, Result, bail};
use life_core::{Board, Edges, Error, Rect, Surface, View};

#[derive(Clone, Copy)]
pub struct Placement {
    pub size: Option<(u64, u64)>,
    pub at: Option<(i64, i64)>,
    pub edges: Option<Edges>,
}

/// Along an axis that has no end, shrinks the board's bounds to its live cells, as an engine does.
pub fn trimmed(board: Board) -> life_core::Result<Board> {
    let bounds = View::from(&board).trimmed_bounds()?;
    board.with_bounds(bounds)
}

/// A finite board gets its top-left at (0, 0), unless no flag changes it.
pub fn place(board: Board, wanted: Placement) -> Result<Board> {
    let declared = board.bounds();
    let edges = match (wanted.edges, wanted.size) {
        (Some(edges), _) => edges,
        (None, Some((width, height))) => resized(board.edges(), width, height)?,
        (None, None) => board.edges(),
    };
    if let (Edges::Surface(surface), false) = (edges, edges.is_finite()) {
        return place_between_two_sides(board, surface, wanted.at);
    }
    let (was_finite, board) = (board.edges().is_finite(), board.with_edges(edges));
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
    let remedy = if matches!(edges, Edges::Surface(_)) { "a grid of" } else { "--size" };
    bail!(
        "the live cells do not fit on {width}x{height}: they need {remedy} {needed_width}x{needed_height}"
    )
}

/// The edges of a board that is given a size. A tube becomes a torus.
fn resized(edges: Edges, width: u64, height: u64) -> Result<Edges> {
    match edges.along_axes() {
        Some(axes) => Ok(if axes.contains(&Edges::Wrap) { Edges::Wrap } else { Edges::Dead }),
        None => edges.resized(width, height).with_context(|| {
            format!("the grid {edges} cannot be {width}x{height}; add --edges dead or wrap")
        }),
    }
}

/// Puts the cells on a tube or a strip. They are centred across it, unless they are already
/// between two sides that are as far apart.
fn place_between_two_sides(
    board: Board,
    surface: Surface,
    at: Option<(i64, i64)>,
) -> Result<Board> {
    let (edges, (width, height)) = (Edges::Surface(surface), surface.size());
    let (old, frame) =
        (board.edges().limit(board.bounds(), Rect::EMPTY), Rect::new(0, 0, width, height));
    let fixed = edges.limit(old, Rect::EMPTY);
    if at.is_none() && (fixed.width, fixed.height) == (width, height) {
        return Ok(trimmed(board.with_edges(edges))?);
    }
    let board = board.with_edges(Edges::Open);
    let board = if at.is_some() { board } else { trimmed(board)? };
    let (x, y) = centred(board.bounds(), frame);
    let centred = edges.limit(Rect { x, y, ..frame }, board.bounds());
    let (x, y) = at.unwrap_or((centred.x, centred.y));
    let board = board.with_position(x, y)?;
    let bounds = edges.limit(frame, board.live_bounds()?);
    let board = board.with_bounds(bounds).ok();
    Ok(board
        .with_context(|| format!("the live cells do not fit on the grid {surface}"))?
        .with_edges(edges))
}

/// Rounds as Golly does when it centres a pattern on a grid.
fn centred(area: Rect, frame: Rect) -> (i64, i64) {
    let half = |side: u64| (side / 2) as i64;
    (half(frame.width) - half(area.width), half(frame.height) - half(area.height))
}
