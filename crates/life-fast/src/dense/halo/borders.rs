//! The buffers through which tiles exchange cells.

use life_core::Result;

use crate::dense::layout::Layout;
use crate::dense::locked::Locked;
use crate::words::Words;

/// The cells along a tile's borders.
pub(in crate::dense) struct Borders {
    /// The top and the bottom rows, column after column, rotated to the first lanes.
    pub(super) rows: [Words; 2],
    /// The cells along the left and the right side, a word for each row.
    pub(super) sides: [Words; 2],
}

impl Borders {
    pub fn new(layout: &Layout) -> Result<Self> {
        let (rows, sides) = Self::words(layout);
        Ok(Self {
            rows: [Words::zeros(rows)?, Words::zeros(rows)?],
            sides: [Words::zeros(sides)?, Words::zeros(sides)?],
        })
    }

    pub fn bytes(layout: &Layout) -> u64 {
        let (rows, sides) = Self::words(layout);
        2 * 8 * (rows + sides) as u64
    }

    fn words(layout: &Layout) -> (usize, usize) {
        (
            if layout.bands() > 1 { layout.halo_rows * layout.row_words() } else { 0 },
            if layout.panels.parts > 1 { layout.slabs.longest() } else { 0 },
        )
    }
}

/// The borders that every tile saved at the end of the last sweep.
#[derive(Clone, Copy)]
pub(in crate::dense) struct NeighborBorders<'a> {
    pub layout: &'a Layout,
    pub borders: &'a [Locked<Borders>],
}
