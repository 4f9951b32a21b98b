//! The storage of a tree, and what can be counted from it without expanding it.

use super::square::{LEAF_LEVEL, NodeId, Square};
use crate::{Error, Rect, Result};

/// The smallest node of a [`Quadtree`](crate::Quadtree): 32 rows of 32 cells. The first cell of a
/// row is its lowest bit.
pub type Leaf = [u32; 32];

/// The nodes of each level, beginning with its empty node.
pub(super) struct Nodes {
    pub leaves: Vec<Leaf>,
    /// The levels above the leaves, from the lowest.
    pub branches: Vec<Vec<[NodeId; 4]>>,
}

impl Nodes {
    pub fn count(&self, level: u32) -> usize {
        match level.checked_sub(LEAF_LEVEL + 1) {
            None => self.leaves.len(),
            Some(index) => self.branches[index as usize].len(),
        }
    }

    #[inline]
    pub fn quarters(&self, level: u32, node: NodeId) -> [NodeId; 4] {
        self.branches[(level - LEAF_LEVEL - 1) as usize][node as usize]
    }

    pub fn bytes(&self) -> u64 {
        let branches = self.branches.iter().map(|level| size_of_val(&**level));
        (size_of_val(&*self.leaves) + branches.sum::<usize>()) as u64
    }

    pub fn summaries(&self, level: u32) -> Vec<NodeSummary> {
        let mut summaries: Vec<_> = self.leaves.iter().map(NodeSummary::of_leaf).collect();
        for (below, branches) in (LEAF_LEVEL..level).zip(&self.branches) {
            let of_branch = |quarters: &[NodeId; 4]| {
                NodeSummary::of_branch(quarters.map(|id| &summaries[id as usize]), 1 << below)
            };
            summaries = branches.iter().map(of_branch).collect();
        }
        summaries
    }
}

/// How many live cells a node of a [`Quadtree`](crate::Quadtree) has, and where.
#[derive(Clone, Copy, Debug)]
pub struct NodeSummary {
    population: u128,
    /// The first and last column and row that have live cells, counted from the node's corner.
    first: [u64; 2],
    last: [u64; 2],
}

impl NodeSummary {
    const EMPTY: Self = Self { population: 0, first: [u64::MAX; 2], last: [0; 2] };

    fn of_leaf(leaf: &Leaf) -> Self {
        let (mut columns, mut rows, mut population) = (0, 0, 0);
        for (y, &row) in leaf.iter().enumerate() {
            columns |= row;
            rows |= u32::from(row != 0) << y;
            population += row.count_ones();
        }
        if population == 0 {
            return Self::EMPTY;
        }
        Self {
            population: population.into(),
            first: [columns, rows].map(|bits| bits.trailing_zeros().into()),
            last: [columns, rows].map(|bits| bits.ilog2().into()),
        }
    }

    fn of_branch(quarters: [&Self; 4], half: u64) -> Self {
        let offsets = [[0, 0], [half, 0], [0, half], [half, half]];
        let mut all = Self::EMPTY;
        for (quarter, offset) in quarters.into_iter().zip(offsets).filter(|(q, _)| q.population > 0)
        {
            all.population = all.population.saturating_add(quarter.population);
            for (axis, offset) in offset.into_iter().enumerate() {
                all.first[axis] = all.first[axis].min(quarter.first[axis] + offset);
                all.last[axis] = all.last[axis].max(quarter.last[axis] + offset);
            }
        }
        all
    }

    /// The number of live cells.
    pub fn population(&self) -> u128 {
        self.population
    }

    /// The smallest rectangle that holds the live cells when the node lies on `square`, or
    /// [`Rect::EMPTY`].
    ///
    /// # Errors
    /// [`Error::BeyondPlane`].
    #[inline]
    pub fn live_bounds(&self, square: Square) -> Result<Rect> {
        if self.population == 0 {
            return Ok(Rect::EMPTY);
        }
        let start = |corner: i128, axis: usize| {
            i64::try_from(corner + i128::from(self.first[axis])).map_err(|_| Error::BeyondPlane)
        };
        let length = |axis: usize| (self.last[axis] - self.first[axis]).saturating_add(1);
        let bounds = Rect::new(start(square.x, 0)?, start(square.y, 1)?, length(0), length(1));
        bounds.check_on_plane().map(|()| bounds)
    }
}
