//! The boards that can be identified.

use life_core::{Edges, Error, Result, View};

use crate::cell::{Cell, move_to_origin};
use crate::phases::MOST_CELLS;

/// The live cells, moved so that the first is at (0, 0), and where that cell was.
pub(crate) fn pattern_of(board: View) -> Result<(Vec<Cell>, Cell)> {
    /// This keeps every sum of coordinates far from overflowing.
    const WIDEST: u64 = 1 << 40;
    let refuse = |why: String| Err(Error::Unsupported(format!("cannot identify {why}")));
    let (edges, area) = (board.edges(), board.live_bounds()?);
    if !matches!(edges, Edges::Open | Edges::Dead) {
        return refuse(format!("a board with {edges} edges: it must lie on the open plane"));
    } else if board.exact_population()? > MOST_CELLS.into() {
        return refuse(format!("a pattern of over 2^{} live cells", MOST_CELLS.ilog2()));
    } else if area.width.max(area.height) > WIDEST {
        return refuse(format!("a pattern that is over 2^{} cells across", WIDEST.ilog2()));
    }
    let mut cells = Vec::new();
    for run in board.runs() {
        let run = run?;
        cells.extend(run.area().columns().map(|x| Cell::new(x, run.y)));
    }
    let origin = move_to_origin(&mut cells);
    Ok((cells, origin))
}
