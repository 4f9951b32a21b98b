//! Sides that are joined with a shift or a twist.
//!
//! Such a board is stepped with dead edges, inside a *ring* one cell deep. Before each generation,
//! every cell of the ring is set to the cell that is seen there. A deeper ring could last for more
//! generations, but would be wrong at a corner of a sphere, and under a rule that differs from its
//! mirror image.

use life_core::{Edges, Rect};

use super::layout::Layout;
use super::tile::{Address, Tile};

pub(super) struct Ring {
    /// The board's own cells.
    pub inside: Rect,
    /// Each cell of the ring, and the cell that it is a copy of.
    copies: Vec<[Address; 2]>,
}

impl Ring {
    /// The bounds of a board with its ring.
    pub fn around(Rect { x, y, width, height }: Rect) -> Rect {
        Rect::new(x - 1, y - 1, width + 2, height + 2)
    }

    pub fn bytes(inside: Rect) -> u64 {
        2 * (inside.width + inside.height + 2) * size_of::<[Address; 2]>() as u64
    }

    /// The ring for a board at `inside`. `tiles` hold the board with its ring, at the bounds that
    /// [`around`](Self::around) gives.
    pub fn new(edges: Edges, inside: Rect, layout: &Layout, tiles: &[Tile]) -> Self {
        let all = Self::around(inside);
        let address = |(x, y): (i64, i64)| {
            Address::of(layout, tiles, (x - all.x) as usize, (y - all.y) as usize)
        };
        let rows = [all.y, inside.rows().end].map(|y| all.columns().map(move |x| (x, y)));
        let columns = [all.x, inside.columns().end].map(|x| inside.rows().map(move |y| (x, y)));
        let cells = rows.into_iter().flatten().chain(columns.into_iter().flatten());
        let mut copies =
            Vec::with_capacity(Self::bytes(inside) as usize / size_of::<[Address; 2]>());
        copies.extend(
            cells.filter_map(|(x, y)| Some([(x, y), edges.locate(inside, x, y)?].map(address))),
        );
        Self { inside, copies }
    }

    pub fn fill(&self, tiles: &mut [Tile]) {
        self.copies.iter().for_each(|&[copy, original]| copy.set(tiles, original.get(tiles)));
    }

    pub fn clear(&self, tiles: &mut [Tile]) {
        self.copies.iter().for_each(|&[copy, _]| copy.set(tiles, false));
    }
}
