use life_core::{Board, Edges, Engine, MemoryBudget, Rect, Result, Rule};

use super::cost::Costs;
use super::plain::PlainBoard;
use super::setup::Setup;
use crate::vector::Backend;

/// A board after this many generations of Conway's rule. Cells outside the board are dead.
///
/// A fast version of [`life_core::step_board`]. For other rules and edges, or for many boards, use
/// a [`Batch`](crate::Batch).
///
/// ```
/// let blinker = [[false, true, false]; 3];
/// assert_eq!(life_fast::step_board(&blinker, 1_000)?, blinker);
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// # Errors
/// [`RaggedRows`](life_core::Error::RaggedRows), which names the row, if the rows differ in length.
pub fn step_board<R: AsRef<[bool]>>(rows: &[R], generations: u64) -> Result<Vec<Vec<bool>>> {
    step_board_on(Backend::widest(), rows, generations)
}

pub(super) fn step_board_on<R: AsRef<[bool]>>(
    backend: Backend,
    rows: &[R],
    generations: u64,
) -> Result<Vec<Vec<bool>>> {
    let width = rows.first().map_or(0, |row| row.as_ref().len());
    let area = Rect::new(0, 0, width as u64, rows.len() as u64);
    let setup = Setup::new(area, Rule::LIFE, Edges::Dead, backend)?;
    // Empty and ragged rows go to the engine, where `Board::from_rows` names a ragged row.
    let is_rectangle = width > 0 && rows.iter().all(|row| row.as_ref().len() == width);
    if is_rectangle && Costs::new(&setup).is_plain_faster(generations) {
        // The rows may share their memory, so the result can be far larger than they are.
        MemoryBudget::UNLIMITED
            .check((size_of::<Vec<bool>>() as u64 + area.width) * area.height)?;
        return PlainBoard::with(&setup, |mut board| {
            board.rows().write(rows.iter().map(|row| bytemuck::cast_slice(row.as_ref())));
            board.step(generations);
            board.rows().to_bools()
        });
    }
    let mut sim = setup.engine().load(Board::from_rows(rows)?)?;
    sim.advance(generations)?;
    sim.snapshot()?.to_grid()?.to_rows()
}
