//! Listing the live cells of some tiles in reading order.

use super::rows::{HALO, OWN, Rows, SIDE, place_of};
use super::tiles::Position;

pub(super) struct Reader {
    lanes: usize,
    /// The tiles that have cells, each after its row and its column.
    tiles: Vec<(i64, i64, usize)>,
    /// The rows of a band of tiles that have cells: the tile's place in the band, and the row.
    rows: Vec<(usize, usize)>,
}

#[derive(Clone, Copy)]
pub(super) struct FoundCell {
    pub x: i64,
    pub y: i64,
    tile: usize,
    word: usize,
    bit: usize,
}

impl FoundCell {
    /// Whether the same cell is alive in another copy of the tiles.
    #[inline]
    pub fn is_alive_in(self, tiles: &[Rows]) -> bool {
        tiles[self.tile].0[self.word] >> self.bit & 1 == 1
    }
}

impl Reader {
    pub fn new(lanes: usize) -> Self {
        Self { lanes, tiles: Vec::new(), rows: Vec::new() }
    }

    pub fn read(
        &mut self,
        cells: &[Rows],
        positions: &[Position],
        chosen: impl Iterator<Item = usize>,
        mut visit: impl FnMut(FoundCell),
    ) {
        let Self { lanes, ref mut tiles, ref mut rows } = *self;
        let alive = chosen.filter(|&tile| cells[tile].columns() != 0);
        tiles.clear();
        tiles.extend(alive.map(|tile| (positions[tile].1, positions[tile].0, tile)));
        tiles.sort_unstable();
        for band in tiles.chunk_by(|a, b| a.0 == b.0) {
            // Most rows are empty, but which ones is unpredictable, so they are left out with no branch.
            rows.resize(rows.len().max(band.len() * SIDE), (0, 0));
            let mut count = 0;
            for y in OWN {
                for (place, &(.., tile)) in band.iter().enumerate() {
                    rows[count] = (place, y);
                    count += usize::from(cells[tile].get(y, lanes) != 0);
                }
            }
            for &(place, row) in &rows[..count] {
                let ((down, across, tile), (word, shift)) = (band[place], place_of(row, lanes));
                let at = |tiles: i64, cells: usize| tiles * SIDE as i64 + (cells - HALO) as i64;
                let mut bits = cells[tile].get(row, lanes);
                while bits != 0 {
                    let column = bits.trailing_zeros() as usize;
                    let (x, y) = (at(across, column), at(down, row));
                    visit(FoundCell { x, y, tile, word, bit: shift + column });
                    bits &= bits - 1;
                }
            }
        }
    }
}
