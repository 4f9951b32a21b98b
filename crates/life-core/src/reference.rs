//! The Game of Life, written to be checked by eye. Every fast engine is tested against this file,
//! and shares no stepping code with it.
//!
//! Conway's rule, B3/S23, says of a cell and its eight neighbours:
//!
//! 1. A live cell with two or three live neighbours survives.
//! 2. A dead cell with exactly three live neighbours is born.
//! 3. Every other cell dies, or stays dead.
//!
//! Other rules change only the numbers; [`Rule::next_state`] looks them up.

use std::collections::{BTreeMap, BTreeSet};

use crate::grid::{NEIGHBOR_OFFSETS, step_along};
use crate::{Edges, Grid, Result, Rule, memory};

/// The next generation of a board under Conway's rule. Cells outside the board are dead.
///
/// ```
/// let blinker = [[false, false, false], [true, true, true], [false, false, false]];
/// assert_eq!(life_core::step_board(&blinker)?, [[false, true, false]; 3]);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
/// [`RaggedRows`](crate::Error::RaggedRows), which names the row, if the rows differ in length.
pub fn step_board<R: AsRef<[bool]>>(rows: &[R]) -> Result<Vec<Vec<bool>>> {
    let grid = Grid::from_rows(rows)?;
    step_grid(&grid, Rule::LIFE, Edges::Dead)?.to_rows()
}

/// The next generation of a finite board.
pub(crate) fn step_grid(grid: &Grid, rule: Rule, edges: Edges) -> Result<Grid> {
    let mut next = Grid::new(grid.width(), grid.height())?;
    let mut next_row = memory::zeros(grid.width() as u64)?;
    let mut above = padded_row(grid, 0, -1, edges)?;
    let mut row = padded_row(grid, 0, 0, edges)?;
    for y in 0..grid.height() {
        let below = padded_row(grid, y, 1, edges)?;
        for x in 1..grid.width() + 1 {
            #[rustfmt::skip]
            let neighbors = [
                above[x - 1], above[x], above[x + 1],
                row[x - 1],             row[x + 1],
                below[x - 1], below[x], below[x + 1],
            ];
            let count = neighbors.into_iter().map(u8::from).sum();
            next_row[x - 1] = rule.next_state(row[x], count);
        }
        next.set_row(y, &next_row);
        (above, row) = (row, below);
    }
    Ok(next)
}

/// Row `y + dy`, with one more cell at each end. A cell outside the board is dead, unless the edges
/// wrap.
fn padded_row(grid: &Grid, y: usize, dy: i8, edges: Edges) -> Result<Vec<bool>> {
    let width = grid.width();
    let mut row = memory::zeros(width as u64 + 2)?;
    if let Some(y) = step_along(y, dy, grid.height(), edges) {
        grid.get_row(y, &mut row[1..=width]);
    }
    if edges == Edges::Wrap {
        (row[0], row[width + 1]) = (row[width], row[1]);
    }
    Ok(row)
}

/// A cell of the open plane. `y` comes first so that cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub y: i64,
    pub x: i64,
}

/// The next generation of the open plane, where only live cells and their neighbours can change.
pub(crate) fn step_plane(live: &BTreeSet<Cell>, rule: Rule) -> BTreeSet<Cell> {
    let mut neighbors: BTreeMap<Cell, u8> = live.iter().map(|&cell| (cell, 0)).collect();
    for cell in live {
        for (dx, dy) in NEIGHBOR_OFFSETS {
            let neighbor = Cell { x: cell.x + i64::from(dx), y: cell.y + i64::from(dy) };
            *neighbors.entry(neighbor).or_default() += 1;
        }
    }
    neighbors
        .into_iter()
        .filter(|(cell, count)| rule.next_state(live.contains(cell), *count))
        .map(|(cell, _)| cell)
        .collect()
}
