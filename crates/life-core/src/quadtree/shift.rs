//! Rebuilding a tree on another square, in time that depends on its nodes and not on its cells.
//!
//! Each new node lies across 2×2 old nodes of its level, at an offset that is the same for the
//! whole level. So equal groups of old nodes give equal new ones.

use std::collections::HashMap;

use super::square::{LEAF_LEVEL, NodeId, Square};
use super::tree::{Quadtree, QuadtreeBuilder};
use crate::{MemoryBudget, Result};

pub(super) fn rebuild(tree: &Quadtree, square: Square, memory: MemoryBudget) -> Result<Quadtree> {
    if tree.square() == square {
        return Ok(tree.clone());
    }
    let nodes = QuadtreeBuilder::new(memory);
    let offset = [square.x - tree.square().x, square.y - tree.square().y];
    let mut shift = Shift { tree, offset, nodes, known: HashMap::new() };
    let [column, row] = offset.map(|cells| cells >> square.level);
    let group = [(0, 0), (1, 0), (0, 1), (1, 1)]
        .map(|(across, down)| shift.old_node(square.level, column + across, row + down));
    let root = shift.new_node(square.level, group)?;
    shift.nodes.finish(square, root)
}

struct Shift<'a> {
    tree: &'a Quadtree,
    /// From the old square's corner to the new one's.
    offset: [i128; 2],
    nodes: QuadtreeBuilder,
    known: HashMap<(u32, [NodeId; 4]), NodeId>,
}

impl Shift<'_> {
    /// Above the old root's level, its id stands for a node that has the root in its top-left.
    fn old_quarters(&self, level: u32, node: NodeId) -> [NodeId; 4] {
        let is_above_root = level > self.tree.square().level;
        if is_above_root { [node, 0, 0, 0] } else { self.tree.quarters(level, node) }
    }

    /// The old node of this level in this column and row, which are counted from the old corner.
    fn old_node(&self, level: u32, column: i128, row: i128) -> NodeId {
        if level >= self.tree.square().level {
            return if (column, row) == (0, 0) { self.tree.root() } else { 0 };
        }
        let parent = self.old_node(level + 1, column >> 1, row >> 1);
        self.old_quarters(level + 1, parent)[(2 * (row & 1) + (column & 1)) as usize]
    }

    fn new_node(&mut self, level: u32, mut group: [NodeId; 4]) -> Result<NodeId> {
        let [across, down] = self.offset.map(|cells| cells & ((1 << level) - 1));
        // Old nodes that contribute no cell must not make equal groups look different.
        if across == 0 {
            (group[1], group[3]) = (0, 0);
        }
        if down == 0 {
            (group[2], group[3]) = (0, 0);
        }
        if group == [0; 4] {
            return Ok(0);
        } else if let Some(&node) = self.known.get(&(level, group)) {
            return Ok(node);
        }

        let node = if level == LEAF_LEVEL {
            let leaves = group.map(|leaf| self.tree.leaf(leaf));
            self.nodes.leaf(std::array::from_fn(|y| {
                let (first, y) = ((y + down as usize) / 32 * 2, (y + down as usize) % 32);
                let row = u64::from(leaves[first][y]) | u64::from(leaves[first + 1][y]) << 32;
                (row >> across) as u32
            }))?
        } else {
            let parts = group.map(|node| self.old_quarters(level, node));
            let part = |x: usize, y: usize| parts[y / 2 * 2 + x / 2][y % 2 * 2 + x % 2];
            let [left, top] = [across, down].map(|cells| (cells >> (level - 1)) as usize);
            let mut quarters = [0; 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let (x, y) = (left + index % 2, top + index / 2);
                let group = [part(x, y), part(x + 1, y), part(x, y + 1), part(x + 1, y + 1)];
                *quarter = self.new_node(level - 1, group)?;
            }
            self.nodes.branch(level, quarters)?
        };
        if self.known.len() == self.known.capacity() {
            // The old table and one twice as large, with about 32 bytes for an entry.
            self.nodes.check_room_for(self.known.len() as u64 * 3 * 32)?;
        }
        self.known.insert((level, group), node);
        Ok(node)
    }
}
