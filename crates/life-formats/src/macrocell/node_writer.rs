use std::io::Write;

use foldhash::HashMap;
use life_core::{Leaf, Quadtree};

use super::tree::LEAF_LEVEL;
use crate::Result;
use crate::shared::blocks;
use crate::shared::context::Output;

/// Writes nodes, numbers them, and reuses the number of a node that it wrote before.
pub(super) struct NodeWriter<'a, 'b> {
    out: &'a mut Output<'b>,
    count: u64,
    /// The numbers of recent nodes. Remembering all would take more memory than the board does, and
    /// a node that is written twice does no harm.
    known: HashMap<(u32, [u64; 4]), u64>,
    text: Vec<u8>,
}

impl<'a, 'b> NodeWriter<'a, 'b> {
    pub fn new(out: &'a mut Output<'b>) -> Self {
        Self { out, count: 0, known: HashMap::default(), text: Vec::new() }
    }

    /// Writes each node of a tree.
    pub fn write_tree(&mut self, tree: &Quadtree) -> Result<()> {
        let leaf =
            |writer: &mut Self, rows: &Leaf| writer.part_of(rows, Quadtree::LEAF_LEVEL, (0, 0));
        tree.fold(self, leaf, Self::number_of).map(drop)
    }

    /// The number of the square of this level at (`x`, `y`) in `rows`.
    fn part_of(&mut self, rows: &Leaf, level: u32, (x, y): (usize, usize)) -> Result<u64> {
        let mut parts = [0; 4];
        if level == LEAF_LEVEL {
            parts[0] = u64::from_le_bytes(std::array::from_fn(|row| (rows[y + row] >> x) as u8));
        } else {
            let half = 1 << (level - 1);
            for (index, part) in parts.iter_mut().enumerate() {
                *part =
                    self.part_of(rows, level - 1, (x + index % 2 * half, y + index / 2 * half))?;
            }
        }
        if parts == [0; 4] { Ok(0) } else { self.number_of(level, parts) }
    }

    /// Returns the node's number, writing the node if it is new. A leaf's cells are in `parts[0]`.
    pub fn number_of(&mut self, level: u32, parts: [u64; 4]) -> Result<u64> {
        const MAX_KNOWN: usize = 100_000;
        if let Some(&number) = self.known.get(&(level, parts)) {
            return Ok(number);
        } else if self.known.len() == MAX_KNOWN {
            self.known.clear();
        }

        self.text.clear();
        if level == LEAF_LEVEL {
            let rows = 8 - parts[0].leading_zeros() as usize / 8;
            for &row in &parts[0].to_le_bytes()[..rows] {
                self.text.extend(blocks::row_text(row.into()).chain([b'$']));
            }
        } else {
            self.text.extend(itoa::Buffer::new().format(level).as_bytes());
            for part in parts {
                self.text.push(b' ');
                self.text.extend(itoa::Buffer::new().format(part).as_bytes());
            }
        }
        self.text.push(b'\n');
        self.out.write_all(&self.text)?;
        self.count += 1;
        self.known.insert((level, parts), self.count);
        Ok(self.count)
    }
}
