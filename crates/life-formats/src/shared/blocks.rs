//! Sorting live cells into square blocks, one band (a row of blocks) at a time.

use life_core::View;

use crate::shared::limits;
use crate::{Format, Result};

/// The cells of one row of a block, lowest bit first.
#[derive(Clone, Copy)]
pub(crate) struct BlockRow {
    /// Which block of the band.
    pub block: u64,
    pub row: u64,
    pub cells: u64,
}

/// Calls `visit` with the index of each band that has live cells, and with its non-empty block
/// rows, sorted by block and then by row. Blocks of `SIDE` by `SIDE` cells are counted from
/// `corner`, which is above and left of every live cell.
pub(crate) fn for_each_band<const SIDE: u64>(
    board: View,
    corner: (i64, i64),
    format: Format,
    mut visit: impl FnMut(u64, &[BlockRow]) -> Result<()>,
) -> Result<()> {
    let (mut band, mut rows) = (0, Vec::<BlockRow>::new());
    let mut end_band = |band, rows: &mut Vec<BlockRow>| {
        // The sort is stable, so the rows of each block stay in order.
        rows.sort_by_key(|row| row.block);
        if rows.is_empty() { Ok(()) } else { visit(band, rows).map(|()| rows.clear()) }
    };
    for run in board.runs() {
        let run = run?;
        let (mut x, y) = (run.x.wrapping_sub(corner.0) as u64, run.y.wrapping_sub(corner.1) as u64);
        if y / SIDE != band {
            end_band(std::mem::replace(&mut band, y / SIDE), &mut rows)?;
        }
        if rows.len() as u64 + run.length / SIDE > limits::BAND_BLOCK_ROWS {
            return Err(format.unwritable("it is too large: its rows are too long; use rle"));
        }
        let end = x + run.length;
        while x < end {
            let length = (end - x).min(SIDE - x % SIDE);
            let cells = u64::MAX >> (64 - length) << (x % SIDE);
            match rows.last_mut() {
                Some(last) if (last.block, last.row) == (x / SIDE, y % SIDE) => last.cells |= cells,
                _ => {
                    if rows.len() == rows.capacity() {
                        grow(&mut rows, format)?;
                    }
                    rows.push(BlockRow { block: x / SIDE, row: y % SIDE, cells });
                }
            }
            x += length;
        }
    }
    end_band(band, &mut rows)
}

/// Doubles the capacity, but only if the system can allocate twice that. The other half is for
/// sorting and writing the rows, which would abort the process if they ran out of memory.
#[cold]
fn grow(rows: &mut Vec<BlockRow>, format: Format) -> Result<()> {
    let capacity = (2 * rows.len()).max(64);
    let too_large = |_| format.unwritable("there is too little memory for its long rows; use rle");
    rows.try_reserve_exact(2 * capacity - rows.len()).map_err(too_large)?;
    rows.shrink_to(capacity);
    Ok(())
}

/// Groups a band's rows by block.
pub(crate) fn by_block(rows: &[BlockRow]) -> impl Iterator<Item = &[BlockRow]> {
    rows.chunk_by(|a, b| a.block == b.block)
}

/// A row as `.` and `*`, up to its last live cell.
pub(crate) fn row_text(cells: u64) -> impl Iterator<Item = u8> {
    (0..64 - cells.leading_zeros()).map(move |bit| b".*"[(cells >> bit & 1) as usize])
}
