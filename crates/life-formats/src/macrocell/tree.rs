//! The nodes of a file, and the cells that they stand for.

use life_core::{Board, BoardBuilder, Error, MemoryBudget};

use crate::shared::limits;
use crate::{Place, Result};

/// A leaf has a side of 2 to this power. Its cells fill a word, a byte to a row.
pub(super) const LEAF_LEVEL: u8 = 3;

/// Golly's coordinates for the top-left of a root whose side is 2 to the power of `level`.
pub(super) fn corner_of_root(level: u8) -> (i128, i128) {
    let half = 1 << (level - 1);
    (-half, 1 - half)
}

pub(super) struct Tree {
    /// Node `n` is at `n - 1`.
    nodes: Vec<Node>,
    memory: MemoryBudget,
}

struct Node {
    level: u8,
    is_used: bool,
    /// The number of non-empty 8×8 blocks that the node expands to, saturating at `u64::MAX`.
    blocks: u64,
    /// The numbers of its quarters. A leaf has its cells in the first two.
    parts: [u32; 4],
}

/// A node that has live cells, and the column of its left side.
type Placed<'a> = (i128, &'a Node);

impl Tree {
    pub fn new(memory: MemoryBudget) -> Self {
        Self { nodes: Vec::new(), memory }
    }

    pub fn add_leaf(&mut self, cells: u64, place: Place) -> Result<()> {
        self.add(LEAF_LEVEL, (cells != 0).into(), [cells as u32, (cells >> 32) as u32, 0, 0], place)
    }

    pub fn add_branch(&mut self, level: u8, quarters: [u64; 4], place: Place) -> Result<()> {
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
        self.add(level, blocks, quarters.map(|number| number as u32), place)
    }

    fn add(&mut self, level: u8, blocks: u64, parts: [u32; 4], place: Place) -> Result<()> {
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
    pub fn root_level(&self) -> u8 {
        self.nodes.last().map_or(0, |root| root.level)
    }

    /// The cells of the root, which is at `place` in the file.
    pub fn expand(&self, place: Place) -> Result<Board> {
        let memory = self.memory.minus(size_of_val(&*self.nodes) as u64);
        let mut cells = BoardBuilder::new().with_memory(memory);
        if let Some(root) = self.nodes.last().filter(|root| root.blocks > 0) {
            let max = limits::macrocell_blocks(self.nodes.len() as u64);
            if root.blocks > max {
                let problem = format!("it expands to over {max} blocks of 8x8 cells");
                return Err(place.too_large(problem));
            }
            let (x, y) = corner_of_root(root.level);
            let room = self.memory.check(root.blocks * 8);
            room.and_then(|()| self.expand_band(&[(x, root)], y, &mut cells))
                .map_err(|error| place.board_error(error))?;
        }
        Ok(cells.finish()?)
    }

    /// Expands a row of nodes whose tops are at `y` together, so that cells come in reading order.
    fn expand_band(
        &self,
        band: &[Placed],
        y: i128,
        cells: &mut BoardBuilder,
    ) -> life_core::Result<()> {
        let Some(&(_, &Node { level, .. })) = band.first() else { return Ok(()) };
        if level == LEAF_LEVEL {
            return expand_leaves(band, y, cells);
        }
        let half = 1 << (level - 1);
        for (down, first) in [(0, 0), (half, 2)] {
            let mut halves = Vec::new();
            for &(x, node) in band {
                for (x, number) in [(x, node.parts[first]), (x + half, node.parts[first + 1])] {
                    let quarter = number.checked_sub(1).map(|index| &self.nodes[index as usize]);
                    halves.extend(quarter.filter(|node| node.blocks > 0).map(|node| (x, node)));
                }
            }
            // The bands of the levels above are still in memory, and each may be as long.
            self.memory.check(size_of_val(&*halves) as u64 * 2 * u64::from(level))?;
            self.expand_band(&halves, y + down, cells)?;
        }
        Ok(())
    }
}

fn expand_leaves(leaves: &[Placed], top: i128, cells: &mut BoardBuilder) -> life_core::Result<()> {
    let coordinate = |at: i128| i64::try_from(at).map_err(|_| Error::BeyondPlane);
    for row in 0..8 {
        let y = coordinate(top + row as i128)?;
        for &(x, leaf) in leaves {
            let byte = leaf.parts[row / 4].to_le_bytes()[row % 4];
            cells.add_row(coordinate(x)?, y, &[byte.into()])?;
        }
    }
    Ok(())
}
