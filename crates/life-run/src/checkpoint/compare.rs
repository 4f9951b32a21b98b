//! Comparing a saved board with the one that a run expects.

use life_core::{Board, Edges, MemoryBudget, Rect, Result, Run, View};

use crate::input::Input;

/// The rule, edges and size, which no generation changes, as text for a message.
pub fn invariants(board: &Board) -> String {
    let (rule, bounds) = (board.rule(), board.bounds());
    match board.edges() {
        Edges::Open => format!("{rule} on the open plane"),
        Edges::Surface(surface) => format!("{rule} on the grid {surface}"),
        edges => format!("{rule} on {}x{} with {edges} edges", bounds.width, bounds.height),
    }
}

/// Whether the file is what writing `last` in its format gives.
pub fn is_output_of(Input { board, info }: &Input, last: &Board) -> Result<bool> {
    let format = info.write_options.format;
    // The edges and size of a finite board, and the position of the live cells. On the open plane,
    // the formats that keep that position are those that keep the generation.
    let place = |board: &Board| -> Result<_> {
        let Rect { width, height, .. } = board.bounds();
        Ok(match board.edges() {
            edges if !edges.is_finite() => {
                (None, format.keeps_generation().then_some(board.live_bounds()?))
            }
            edges => (
                Some((edges, width, height)),
                Some(board.clone().with_position(0, 0)?.live_bounds()?),
            ),
        })
    };
    Ok((!format.keeps_rule(last.rule()) || board.rule() == last.rule())
        && (!format.keeps_generation() || board.generation() == last.generation())
        && (!format.keeps_edges(last.edges()) || place(board)? == place(last)?)
        && same_shape(board.into(), last.into())?)
}

/// Whether the live cells are the same but for their position.
pub fn same_shape(a: View, b: View) -> Result<bool> {
    let (from, to) = (a.live_bounds()?, b.live_bounds()?);
    if (from.width, from.height) != (to.width, to.height) {
        return Ok(false);
    } else if let Some((a, b)) = a.quadtree().zip(b.quadtree()) {
        let moved = Board::from(a).with_position(to.x, to.y)?.quadtree();
        return moved.map_or(Ok(to.is_empty()), |a| a.has_same_cells(&b, MemoryBudget::UNLIMITED));
    }
    let mut others = b.runs();
    for run in a.runs() {
        let Run { x, y, length } = run?;
        let (x, y) = (to.x.wrapping_add(x - from.x), to.y.wrapping_add(y - from.y));
        if others.next().transpose()? != Some(Run { x, y, length }) {
            return Ok(false);
        }
    }
    Ok(others.next().is_none())
}
