use std::ops::Range;

use life_core::{Board, Edges};

/// A board's rows, cut into bands that differ by at most one. Rank `i` holds band `i`.
#[derive(Clone, Copy, Debug)]
pub struct Split {
    width: u64,
    height: u64,
    /// At least 1. Any further ranks are idle.
    pub bands: usize,
}

impl Split {
    pub fn new(width: u64, height: u64, ranks: usize) -> Self {
        // A band needs at least one row for each of its two borders.
        let most = if width == 0 { 1 } else { (height / 2).max(1) };
        Self { width, height, bands: most.min(ranks as u64) as usize }
    }

    pub fn of(board: &Board, ranks: usize) -> Self {
        Self::new(board.bounds().width, board.bounds().height, ranks)
    }

    /// A band's rows, counted from the top of the board.
    pub fn rows(self, band: usize) -> Range<u64> {
        let start = |band: usize| band as u64 * self.height / self.bands as u64;
        start(band)..start(band + 1)
    }

    /// A band of the board, at its own position. No cell is read or copied.
    pub fn cut(self, board: &Board, band: usize) -> Board {
        let (mut rest, rows) = (board.clone(), self.rows(band));
        let _above = rest.take_rows(rows.start);
        rest.take_rows(rows.end - rows.start)
    }

    /// The bands above and below this one. A torus of one band has none, since its engine wraps it.
    pub fn neighbors(self, band: usize, edges: Edges) -> [Option<usize>; 2] {
        let (last, is_ring) = (self.bands - 1, edges == Edges::Wrap && self.bands > 1);
        [
            if band > 0 { Some(band - 1) } else { is_ring.then_some(last) },
            if band < last { Some(band + 1) } else { is_ring.then_some(0) },
        ]
    }

    /// The rows in a halo, which is also the generations between two exchanges. It is at most half
    /// a band. A deeper halo means fewer messages, but more rows that are stepped twice.
    pub fn depth(self) -> u64 {
        /// The dense engine's own halos are no deeper than this.
        const DEEPEST: u64 = 64;
        /// MPI counts the words of a message in an `i32`.
        const MOST_WORDS: u64 = 1 << 27;
        let wanted = (self.height / self.bands as u64).isqrt();
        let most = DEEPEST.min(MOST_WORDS / self.width.div_ceil(64).max(1));
        wanted.clamp(1, most)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bands_cover_the_board_and_have_room_for_two_borders() {
        for height in (0..300).chain([4_000_000, 1 << 31]) {
            for ranks in (1..70).chain([100_000]) {
                let split = Split::new(70, height, ranks);
                assert!((1..=ranks).contains(&split.bands));
                let end = (0..split.bands).fold(0, |start, band| {
                    let rows = split.rows(band);
                    assert_eq!(rows.start, start);
                    assert!(split.bands == 1 || rows.end - start >= 2 * split.depth(), "{split:?}");
                    rows.end
                });
                assert_eq!(end, height);
            }
        }
    }

    #[test]
    fn the_depths_are_those_of_the_manual() {
        let depth = |width, height, ranks| Split::new(width, height, ranks).depth();
        assert_eq!(depth(32_768, 32_768, 2), 64);
        assert_eq!(depth(4_000_000, 4_000_000, 64), 64);
        assert_eq!(depth(1000, 1 << 31, 2), 64);
        assert_eq!(depth(1000, 1000, 4), 15);
        assert_eq!(depth(1 << 31, 1 << 20, 2), 4);
    }
}
