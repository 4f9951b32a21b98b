//! Listing the runs of a tree in reading order.
//!
//! A *band* is a row of nodes of one level. Bands are split into their upper and lower halves until
//! they are of leaves, whose rows can then be read across.

use std::ops::Range;

use super::square::{LEAF_LEVEL, NodeId};
use super::tree::Quadtree;
use crate::run::RunBatch;

/// A longer band is not split, since its halves could outgrow any memory. Each of its rows is read
/// by descending from its nodes.
const MAX_SPLIT_NODES: usize = if cfg!(test) { 2 } else { 1 << 22 };

struct Band {
    level: u32,
    top: i128,
    /// The nodes that have live cells, from the left, each with the column of its left side.
    nodes: Vec<(i128, NodeId)>,
}

impl Band {
    fn ids(&self) -> impl Iterator<Item = NodeId> {
        self.nodes.iter().map(|&(_, node)| node)
    }
}

pub(crate) struct TreeRuns<'a> {
    tree: &'a Quadtree,
    rows: Range<i128>,
    /// What is added to the position of each run.
    shift: (i64, i64),
    /// The bands that are still to be read. The last is the topmost.
    bands: Vec<Band>,
    /// The row that is being read, and the index in the last band of the next node to read it from.
    y: i128,
    next_node: usize,
    /// The parts of the previous node that are still to be read, each with its level and column.
    parts: Vec<(u32, i128, NodeId)>,
}

impl<'a> TreeRuns<'a> {
    pub fn new(tree: &'a Quadtree, rows: Range<i64>, shift: (i64, i64)) -> Self {
        let (square, rows) = (tree.square(), rows.start.into()..rows.end.into());
        let root =
            Band { level: square.level, top: square.y, nodes: vec![(square.x, tree.root())] };
        let (bands, parts) = (vec![root], Vec::new());
        Self { tree, y: rows.start, rows, shift, bands, next_node: 0, parts }
    }

    /// Adds the next few runs to a batch, or returns false if there are none left.
    pub fn fill(&mut self, batch: &mut RunBatch) -> bool {
        let has_more = !self.bands.is_empty();
        while batch.len() < RunBatch::TARGET_LEN
            && let Some(band) = self.bands.last()
        {
            self.y = self.y.max(band.top);
            if let Some((level, x, node)) = self.parts.pop() {
                self.read_row(band.top, level, x, node, batch);
            } else if self.y >= self.rows.end.min(band.top + (1 << band.level)) {
                self.bands.pop();
            } else if band.level > LEAF_LEVEL && band.nodes.len() <= MAX_SPLIT_NODES {
                self.split_band();
            } else if let Some(&(x, node)) = band.nodes.get(self.next_node) {
                self.next_node += 1;
                self.read_row(band.top, band.level, x, node, batch);
            } else {
                // A band of leaves has few rows, but a taller one may have countless empty ones.
                let next = match band.level {
                    LEAF_LEVEL => Some(self.y + 1),
                    level => {
                        first_live_row(self.tree, level, band.top, band.ids().collect(), self.y + 1)
                    }
                };
                (self.y, self.next_node) = (next.unwrap_or(band.top + (1 << band.level)), 0);
            }
        }
        has_more
    }

    #[inline]
    fn read_row(&mut self, top: i128, level: u32, x: i128, node: NodeId, batch: &mut RunBatch) {
        let down = (self.y - top) as u64;
        if level == LEAF_LEVEL {
            let cells = self.tree.leaf(node)[down as usize % 32];
            if cells != 0 {
                let (x, y) = (x + i128::from(self.shift.0), self.y + i128::from(self.shift.1));
                batch.push_row(x as i64, y as i64, &[cells.into()]);
            }
        } else {
            let half = half_of(self.tree, level, (x, node), down >> (level - 1) & 1 == 1);
            self.parts.extend(half.rev().map(|(x, node)| (level - 1, x, node)));
        }
    }

    fn split_band(&mut self) {
        let Some(Band { level, top, nodes }) = self.bands.pop() else { return };
        for (is_lower, top) in [(true, top + (1 << (level - 1))), (false, top)] {
            let halves = nodes.iter().flat_map(|&node| half_of(self.tree, level, node, is_lower));
            let band = Band { level: level - 1, top, nodes: halves.collect() };
            if !band.nodes.is_empty() {
                self.bands.push(band);
            }
        }
    }
}

/// The first row, from row `from` on, in which any of these nodes has a live cell. They are all of
/// this level, and have their tops at `top`.
fn first_live_row(
    tree: &Quadtree,
    level: u32,
    top: i128,
    mut nodes: Vec<NodeId>,
    from: i128,
) -> Option<i128> {
    nodes.sort_unstable();
    nodes.dedup();
    if nodes.is_empty() || from >= top + (1 << level) {
        return None;
    } else if level == LEAF_LEVEL {
        let is_live =
            |&y: &i128| nodes.iter().any(|&leaf| tree.leaf(leaf)[(y - top) as usize] != 0);
        return (from.max(top)..top + 32).find(is_live);
    }
    [(false, top), (true, top + (1 << (level - 1)))].into_iter().find_map(|(is_lower, top)| {
        let half = nodes.iter().flat_map(|&node| half_of(tree, level, (0, node), is_lower));
        first_live_row(tree, level - 1, top, half.map(|(_, node)| node).collect(), from)
    })
}

/// The quarters in the upper or lower half of a node that have live cells, with their columns.
fn half_of(
    tree: &Quadtree,
    level: u32,
    (x, node): (i128, NodeId),
    is_lower: bool,
) -> impl DoubleEndedIterator<Item = (i128, NodeId)> + use<> {
    let (quarters, first) = (tree.quarters(level, node), 2 * usize::from(is_lower));
    let half = [(x, quarters[first]), (x + (1 << (level - 1)), quarters[first + 1])];
    half.into_iter().filter(|&(_, node)| node != 0)
}

#[cfg(test)]
mod tests {
    use crate::{Board, MemoryBudget, Square, View};

    #[test]
    fn a_band_that_is_too_long_to_split_skips_its_empty_rows() {
        let rows = [0, 1, 31, 32, 1 << 30, (1 << 40) - 1];
        let cells = (0..9).flat_map(|x| rows.map(|y| ((x << 40) + y % 77, y)));
        let board = Board::from_cells(cells).unwrap();
        let square = Square::at_corner_of(board.bounds());
        let tree = View::from(&board).to_quadtree(square, MemoryBudget::UNLIMITED).unwrap();
        assert!(tree.runs().eq(board.runs().flatten()));
    }
}
