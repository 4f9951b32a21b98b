//! The Game of Life, written to be checked by eye. Every fast engine is tested against this file,
//! and shares no stepping code with it.
//!
//! Conway's rule, B3/S23, says of a cell and its eight neighbours:
//!
//! 1. A live cell with two or three live neighbours survives.
//! 2. A dead cell with exactly three live neighbours is born.
//! 3. Every other cell dies, or stays dead.
//!
//! Any rule is a table of the next state for all 3×3 cells, which [`Rule::next_from_3x3`] looks up.
//! [`Edges::locate`] says which cells lie beyond the sides.

use std::collections::{BTreeMap, BTreeSet};

use crate::{B0, Edges, Grid, Rect, Result, Rule, memory};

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
    step_grid(&grid, Edges::Dead, transition(Rule::LIFE, B0::Literal, 0))?.to_rows()
}

/// A cell's next state, from the 3×3 cells around it in this generation. Where the background is
/// alive, every stored cell is the opposite of the true one.
pub(crate) fn transition(rule: Rule, b0: B0, generation: u64) -> impl Fn(u16) -> bool {
    let (before, after) = (b0.background(rule, generation), b0.background(rule, generation + 1));
    move |cells| rule.next_from_3x3(if before { !cells } else { cells }) != after
}

/// The next generation of a finite board.
pub(crate) fn step_grid(grid: &Grid, edges: Edges, lives: impl Fn(u16) -> bool) -> Result<Grid> {
    let mut next = Grid::new(grid.width(), grid.height())?;
    let mut next_row = memory::zeros(grid.width() as u64)?;
    let mut above = padded_row(grid, -1, edges)?;
    let mut row = padded_row(grid, 0, edges)?;
    for y in 0..grid.height() {
        let below = padded_row(grid, y as i64 + 1, edges)?;
        for x in 1..grid.width() + 1 {
            #[rustfmt::skip]
            let cells = [
                above[x - 1], above[x], above[x + 1],
                row[x - 1],   row[x],   row[x + 1],
                below[x - 1], below[x], below[x + 1],
            ];
            let bits = cells.into_iter().fold(0, |bits, alive| bits << 1 | u16::from(alive));
            next_row[x - 1] = lives(bits);
        }
        next.set_row(y, &next_row);
        (above, row) = (row, below);
    }
    Ok(next)
}

/// Row `y`, which may be just outside the grid, with one more cell at each end.
fn padded_row(grid: &Grid, y: i64, edges: Edges) -> Result<Vec<bool>> {
    let width = grid.width();
    let mut row = memory::zeros(width as u64 + 2)?;
    if grid.area().rows().contains(&y) {
        grid.get_row(y as usize, &mut row[1..=width]);
        (row[0], row[width + 1]) =
            (grid.seen_at(-1, y, edges), grid.seen_at(width as i64, y, edges));
    } else {
        (-1..).zip(&mut row).for_each(|(x, cell)| *cell = grid.seen_at(x, y, edges));
    }
    Ok(row)
}

/// A cell of an unbounded board. `y` comes first so that cells sort in reading order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Cell {
    pub y: i64,
    pub x: i64,
}

/// The next generation of the open plane, or of a tube or a strip with the sides of `bounds`. Only
/// live cells and their neighbours can change.
pub(crate) fn step_unbounded(
    live: &BTreeSet<Cell>,
    (edges, bounds): (Edges, Rect),
    lives: impl Fn(u16) -> bool,
) -> BTreeSet<Cell> {
    let mut around: BTreeMap<Cell, u16> = BTreeMap::new();
    for cell in live {
        // For the cell above and to the left, this one is the last of the 3×3, and so bit 0.
        for bit in 0..9 {
            if let Some((x, y)) = edges.locate(bounds, cell.x + bit % 3 - 1, cell.y + bit / 3 - 1) {
                *around.entry(Cell { x, y }).or_default() |= 1 << bit;
            }
        }
    }
    around.into_iter().filter(|&(_, cells)| lives(cells)).map(|(cell, _)| cell).collect()
}
