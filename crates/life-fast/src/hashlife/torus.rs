//! A torus that is not square, or is smaller than a branch, fills only the top-left of its root.
//! For a step, the rest is filled with copies of it, which are cleared again afterwards.

use foldhash::HashMap;
use life_core::{Leaf, Quadtree, Rect, Square};

use super::node::Id;
use super::tables::{OutOfRoom, Tables};
use super::worker::Worker;

/// What is to lie right of and below the torus.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Beyond {
    Copies,
    Dead,
}

pub(super) fn reshape(
    tables: &Tables,
    worker: &mut Worker,
    root: Id,
    torus: Rect,
    beyond: Beyond,
) -> Result<Id, OutOfRoom> {
    let (across, down, known) = (torus.width.ilog2(), torus.height.ilog2(), HashMap::default());
    Reshape { tables, worker, across, down, beyond, known }
        .node(root, Square::at_corner_of(torus).level)
}

struct Reshape<'a> {
    tables: &'a Tables<'a>,
    worker: &'a mut Worker,
    /// The levels of the torus's width and height.
    across: u32,
    down: u32,
    beyond: Beyond,
    known: HashMap<Id, Id>,
}

impl Reshape<'_> {
    /// What lies beyond the torus in place of this node or row.
    fn copy_of(&self, original: u32) -> u32 {
        if self.beyond == Beyond::Copies { original } else { 0 }
    }

    fn node(&mut self, id: Id, level: u32) -> Result<Id, OutOfRoom> {
        if id == 0 || level <= self.across.min(self.down) {
            return Ok(id);
        } else if let Some(&new) = self.known.get(&id) {
            return Ok(new);
        }
        let new = if level == Quadtree::LEAF_LEVEL {
            let rows = self.leaf(self.tables.leaf_rows(id));
            self.worker.leaf(self.tables, &rows)?
        } else {
            let mut quarters = self.tables.quarters(id);
            for index in 0..4 {
                quarters[index] = if index % 2 == 1 && level > self.across {
                    self.copy_of(quarters[index - 1])
                } else if index / 2 == 1 && level > self.down {
                    self.copy_of(quarters[index - 2])
                } else {
                    self.node(quarters[index], level - 1)?
                };
            }
            self.worker.branch(self.tables, quarters)?
        };
        self.known.insert(id, new);
        Ok(new)
    }

    fn leaf(&self, mut rows: Leaf) -> Leaf {
        let height = 1 << self.down.min(Quadtree::LEAF_LEVEL);
        for row in &mut rows[..height] {
            for width in (self.across..Quadtree::LEAF_LEVEL).map(|level| 1 << level) {
                let left = *row & ((1 << width) - 1);
                *row = left | self.copy_of(left << width);
            }
        }
        (height..rows.len()).for_each(|y| rows[y] = self.copy_of(rows[y - height]));
        rows
    }
}
