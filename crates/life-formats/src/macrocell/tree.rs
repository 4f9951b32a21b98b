//! The nodes of a file, and the board that they stand for.

use life_core::{
    Board, BoardBuilder, Error, Leaf, MemoryBudget, NodeId, Quadtree, QuadtreeBuilder, Square,
};

use crate::shared::limits;
use crate::{Place, Result};

/// A leaf has a side of 2 to this power. Its cells fill a word, a byte to a row.
pub(super) const LEAF_LEVEL: u32 = 3;

pub(super) struct Tree {
    /// Node `n` is at `n - 1`.
    nodes: Vec<Node>,
    memory: MemoryBudget,
}

struct Node {
    level: u32,
    is_used: bool,
    /// The number of non-empty 8×8 blocks that the node expands to, saturating at `u64::MAX`.
    blocks: u64,
    /// The numbers of its quarters. A node no larger than a leaf has its cells in the first two.
    parts: [u32; 4],
}

impl Tree {
    pub fn new(memory: MemoryBudget) -> Self {
        Self { nodes: Vec::new(), memory }
    }

    /// Adds a leaf, or a smaller node whose cells are at the top-left of one.
    pub fn add_small(&mut self, level: u32, cells: u64, place: Place) -> Result<()> {
        self.add(level, (cells != 0).into(), [cells as u32, (cells >> 32) as u32, 0, 0], place)
    }

    pub fn add_branch(&mut self, level: u32, quarters: [u64; 4], place: Place) -> Result<()> {
        let mut blocks = 0_u64;
        for number in quarters.into_iter().filter(|&number| number > 0) {
            let index = usize::try_from(number - 1).unwrap_or(usize::MAX);
            let Some(quarter) = self.nodes.get_mut(index) else {
                return Err(place.invalid(format!("node {number} is not yet defined")));
            };
            if quarter.level != level - 1 {
                let found = quarter.level;
                let problem = format!("node {number} is of level {found}, not {}", level - 1);
                return Err(place.invalid(problem));
            }
            quarter.is_used = true;
            blocks = blocks.saturating_add(quarter.blocks);
        }
        let quarters = quarters.map(|number| number as u32);
        if level > LEAF_LEVEL {
            return self.add(level, blocks, quarters, place);
        }
        let shifts = [0, 1, 8, 9].map(|cells| cells << (level - 1));
        let cells = quarters.into_iter().zip(shifts).map(|(quarter, shift)| {
            let [low, high, ..] = self.parts(quarter).map(u64::from);
            (high << 32 | low) << shift
        });
        self.add_small(level, cells.sum(), place)
    }

    fn add(&mut self, level: u32, blocks: u64, parts: [u32; 4], place: Place) -> Result<()> {
        let count = self.nodes.len();
        if count == u32::MAX as usize {
            return Err(place.too_large("it has 2^32 nodes"));
        } else if count == self.nodes.capacity() {
            let more = count / 4 + 64;
            let needed = (count + more) as u64 * size_of::<Node>() as u64;
            let refused = |_| Error::OutOfMemory { needed, budget: None };
            let room = self.memory.check(needed);
            room.and_then(|()| self.nodes.try_reserve_exact(more).map_err(refused))
                .map_err(|error| place.board_error(error))?;
        }
        self.nodes.push(Node { level, is_used: false, blocks, parts });
        Ok(())
    }

    pub fn has_unused_nodes(&self) -> bool {
        self.nodes.iter().rev().skip(1).any(|node| !node.is_used)
    }

    /// 0 if there is no node.
    pub fn root_level(&self) -> u32 {
        self.nodes.last().map_or(0, |root| root.level)
    }

    /// Whether the root stands for far more cells than a file of this length could spell out.
    pub fn is_huge(&self) -> bool {
        let max = limits::macrocell_blocks(self.nodes.len() as u64);
        self.nodes.last().is_some_and(|root| root.blocks > max)
    }

    /// The board of the root.
    pub fn to_board(&self) -> life_core::Result<Board> {
        let (root, level) = (self.nodes.len() as u32, self.root_level());
        if level > Quadtree::LEAF_LEVEL {
            return self.to_quadtree(self.parts(root), level).map(Board::from);
        }
        let (mut rows, mut cells) = ([0; 32], BoardBuilder::new());
        self.draw(root, (0, 0), &mut rows);
        let Square { x, y, .. } = Square::centered_on(Square::MACROCELL_CENTER, level);
        (y as i64..)
            .zip(rows)
            .try_for_each(|(y, row)| cells.add_row(x as i64, y, &[row.into()]))?;
        cells.finish()
    }

    /// The tree whose root has these quarters, and is of this level.
    fn to_quadtree(&self, mut quarters: [u32; 4], mut level: u32) -> life_core::Result<Quadtree> {
        // Only the middle of a larger root can be on the plane.
        while level > Quadtree::MAX_LEVEL {
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let mut parts = self.parts(*quarter);
                *quarter = std::mem::take(&mut parts[3 - index]);
                if parts.into_iter().any(|part| self.live_node(part).is_some()) {
                    return Err(Error::BeyondPlane);
                }
            }
            level -= 1;
        }

        let held = self.nodes.len() * (size_of::<Node>() + size_of::<NodeId>());
        self.memory.check(held as u64)?;
        let mut nodes = QuadtreeBuilder::new(self.memory.minus(held as u64));
        // By the file's numbers. The quarters of a node come before it.
        let mut ids: Vec<NodeId> = vec![0; self.nodes.len() + 1];
        for (number, node) in (1..).zip(&self.nodes) {
            if node.level == Quadtree::LEAF_LEVEL {
                let mut rows = [0; 32];
                self.draw(number, (0, 0), &mut rows);
                ids[number as usize] = nodes.leaf(rows)?;
            } else if (Quadtree::LEAF_LEVEL..level).contains(&node.level) {
                ids[number as usize] =
                    nodes.branch(node.level, node.parts.map(|part| ids[part as usize]))?;
            }
        }
        let root = nodes.branch(level, quarters.map(|quarter| ids[quarter as usize]))?;
        nodes.finish(Square::centered_on(Square::MACROCELL_CENTER, level), root)
    }

    /// The node with this number, unless it has no live cells.
    fn live_node(&self, number: u32) -> Option<&Node> {
        self.nodes.get(number.checked_sub(1)? as usize).filter(|node| node.blocks > 0)
    }

    fn parts(&self, number: u32) -> [u32; 4] {
        self.live_node(number).map_or([0; 4], |node| node.parts)
    }

    /// Adds the cells of a node to `rows`, with its top-left at (`x`, `y`).
    fn draw(&self, number: u32, (x, y): (usize, usize), rows: &mut Leaf) {
        let Some(&Node { level, parts, .. }) = self.live_node(number) else { return };
        if level <= LEAF_LEVEL {
            let bytes = parts[..2].iter().flat_map(|half| half.to_le_bytes());
            rows[y..].iter_mut().zip(bytes).for_each(|(row, byte)| *row |= u32::from(byte) << x);
        } else {
            let half = 1 << (level - 1);
            for (index, part) in parts.into_iter().enumerate() {
                self.draw(part, (x + index % 2 * half, y + index / 2 * half), rows);
            }
        }
    }
}
