//! A [`Quadtree`] carries a pattern between files and engines without expanding it.
//!
//! A [`tree`] is [`nodes`] on a [`square`]. It is made [`from_runs`] or by a [`shift`] of another
//! tree, and can list its [`runs`].

mod from_runs;
mod nodes;
mod runs;
mod shift;
mod square;
mod tree;

use std::collections::HashSet;

pub use nodes::{Leaf, NodeSummary};
pub(crate) use runs::TreeRuns;
pub use square::{NodeId, Square};
pub use tree::{Quadtree, QuadtreeBuilder};

use crate::run::batched;
use crate::{Error, MemoryBudget, Rect, Result, Run, View};

impl View<'_> {
    /// The cells as a tree whose root lies on `square`. If they are a tree already, this takes time
    /// in proportion to its nodes, and otherwise to the runs of live cells.
    ///
    /// # Errors
    /// [`Error::OutOfBounds`] unless the square covers the live cells, [`Error::NoSuchNode`] if no
    /// root can be of its level, [`Error::OutOfMemory`], or if the cells cannot be read.
    pub fn to_quadtree(self, square: Square, memory: MemoryBudget) -> Result<Quadtree> {
        tree::check_branch_level(square.level)?;
        if !square.covers(self.bounds()) {
            let cells = self.live_bounds()?;
            if !square.covers(cells) {
                let side = u64::try_from(square.side()).unwrap_or(u64::MAX);
                let bounds = Rect::new(square.x as i64, square.y as i64, side, side);
                return Err(Error::OutOfBounds { cells, bounds });
            }
        }
        match self.quadtree() {
            Some(tree) => shift::rebuild(&tree, square, memory),
            None => from_runs::build(self.runs(), square, QuadtreeBuilder::new(memory)),
        }
    }
}

impl Quadtree {
    /// The runs of live cells, in reading order.
    pub fn runs(&self) -> impl Iterator<Item = Run> {
        let mut runs = TreeRuns::new(self, self.live_bounds().rows(), (0, 0));
        batched(move |batch| runs.fill(batch).then_some(Ok(()))).flatten()
    }

    /// Whether both trees have the same live cells in the same places, however they were built.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], if they lie on different squares and one cannot be rebuilt.
    pub fn has_same_cells(&self, other: &Self, memory: MemoryBudget) -> Result<bool> {
        let summary = |tree: &Self| (tree.exact_population(), tree.live_bounds());
        if summary(self) != summary(other) {
            return Ok(false);
        }
        let other = &shift::rebuild(other, self.square(), memory)?;
        let mut pairs = HashSet::from([(self.root(), other.root())]);
        for level in (Self::LEAF_LEVEL + 1..=self.square().level).rev() {
            let quarters =
                |(a, b)| self.quarters(level, a).into_iter().zip(other.quarters(level, b));
            pairs = pairs.into_iter().flat_map(quarters).collect();
            if pairs.iter().any(|&(a, b)| (a == 0) != (b == 0)) {
                return Ok(false);
            }
        }
        Ok(pairs.into_iter().all(|(a, b)| self.leaf(a) == other.leaf(b)))
    }
}
