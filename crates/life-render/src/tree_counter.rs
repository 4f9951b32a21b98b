//! Counting the live cells in each block of a picture, from a board's tree.
//!
//! An exact count has to visit every leaf along the sides of the blocks, which on a huge board
//! would never end. So there the descent stops at nodes that are no larger than a block. A node
//! whose live cells straddle blocks is shared among those by area, which blurs the picture by under
//! a block.

use std::ops::Range;

use life_core::{Leaf, NodeSummary, Quadtree, Rect, Square};

/// A board with no more live cells than this is counted exactly at any scale.
const CELLS_FOR_EXACT_COUNT: u128 = 1 << 22;

pub(crate) struct TreeCounter<'a> {
    tree: &'a Quadtree,
    block: u64,
    /// The level to stop at and the summaries of its nodes, unless the count is exact.
    estimate: Option<(u32, Vec<NodeSummary>)>,
}

impl<'a> TreeCounter<'a> {
    /// A counter for blocks that are this many cells wide.
    pub fn new(tree: &'a Quadtree, block: u64) -> Self {
        let level = block.ilog2().min(tree.square().level);
        let is_exact =
            level < Quadtree::LEAF_LEVEL || tree.exact_population() <= CELLS_FOR_EXACT_COUNT;
        Self { tree, block, estimate: (!is_exact).then(|| (level, tree.summaries(level))) }
    }

    /// The live cells in each block of `area`, in reading order.
    pub fn count(&self, area: Rect) -> Vec<f64> {
        let (block, columns) = (self.block, area.width.div_ceil(self.block));
        let counts = vec![0.0; (columns * area.height.div_ceil(block)) as usize];
        let mut blocks = Blocks { area, block, columns, counts };
        match &self.estimate {
            None => self.tree.visit_nodes(Quadtree::LEAF_LEVEL, area, |square, leaf| {
                blocks.add_cells(square, self.tree.leaf(leaf));
            }),
            Some((level, summaries)) => self.tree.visit_nodes(*level, area, |square, node| {
                let summary = &summaries[node as usize];
                blocks.add_evenly(
                    summary.live_bounds(square).unwrap_or_default(),
                    summary.population(),
                );
            }),
        }
        blocks.counts
    }
}

struct Blocks {
    area: Rect,
    block: u64,
    columns: u64,
    counts: Vec<f64>,
}

impl Blocks {
    fn add_cells(&mut self, square: Square, leaf: &Leaf) {
        let (x, y) = (square.x as i64, square.y as i64);
        let inside = Rect::new(x, y, 32, 32).intersection(self.area);
        let (left, top) = (inside.x.abs_diff(self.area.x), inside.y.abs_diff(self.area.y));
        let (first_bit, first_row) = (inside.x.abs_diff(x), inside.y.abs_diff(y));
        for (row, down) in parts(top, inside.height, self.block) {
            let rows = &leaf[(first_row + down.start) as usize..(first_row + down.end) as usize];
            if rows.iter().all(|&row| row == 0) {
                continue;
            }
            for (column, across) in parts(left, inside.width, self.block) {
                let mask = (((1_u64 << across.end) - (1 << across.start)) << first_bit) as u32;
                let count: u32 = rows.iter().map(|row| (row & mask).count_ones()).sum();
                self.counts[(row * self.columns + column) as usize] += f64::from(count);
            }
        }
    }

    /// Spreads `population` over `bounds`.
    fn add_evenly(&mut self, bounds: Rect, population: u128) {
        let density = population as f64 / (bounds.width as f64 * bounds.height as f64);
        let inside = bounds.intersection(self.area);
        let (left, top) = (inside.x.abs_diff(self.area.x), inside.y.abs_diff(self.area.y));
        for (row, down) in parts(top, inside.height, self.block) {
            for (column, across) in parts(left, inside.width, self.block) {
                let cells = (down.end - down.start) as f64 * (across.end - across.start) as f64;
                self.counts[(row * self.columns + column) as usize] += density * cells;
            }
        }
    }
}

/// Each block that `length` cells from `offset` overlap, with the overlap counted from `offset`.
pub(crate) fn parts(
    offset: u64,
    length: u64,
    block: u64,
) -> impl Iterator<Item = (u64, Range<u64>)> {
    let first = 0..(block - offset % block).min(length);
    let next = move |part: &Range<u64>| Some(part.end..part.end.saturating_add(block).min(length));
    let parts = std::iter::successors(Some(first), next).take_while(|part| !part.is_empty());
    (0..).zip(parts).map(move |(index, part)| (offset / block + index, part))
}
