use std::fmt;
use std::sync::Arc;

use super::nodes::{Leaf, NodeSummary, Nodes};
use super::square::{LEAF_LEVEL, NodeId, Square};
use crate::{Error, MemoryBudget, Rect, Result, Window, memory};

/// Cells as a tree of squares, in which equal squares can share one node. A regular pattern takes
/// little memory in this form, however many cells it has.
///
/// A node of level `n` has a side of 2ⁿ. The lowest level is of [`Leaf`]s, and each node above has
/// four quarters of the level below. A tree never changes, so a clone shares its nodes.
///
/// ```
/// use life_core::{Board, MemoryBudget, QuadtreeBuilder, Square};
///
/// // A block in each of 2^70 leaves.
/// let (mut nodes, mut leaf) = (QuadtreeBuilder::new(MemoryBudget::UNLIMITED), [0; 32]);
/// leaf[..2].fill(0b11);
/// let mut node = nodes.leaf(leaf)?;
/// for level in 6..=40 {
///     node = nodes.branch(level, [node; 4])?;
/// }
/// let board = Board::from(nodes.finish(Square { x: 0, y: 0, level: 40 }, node)?);
/// assert_eq!(board.exact_population()?, 4 << 70);
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Quadtree {
    nodes: Arc<Nodes>,
    root: NodeId,
    square: Square,
    population: u128,
    live_bounds: Rect,
}

impl Quadtree {
    /// The level of a [`Leaf`]. The root is always of a higher level.
    pub const LEAF_LEVEL: u32 = LEAF_LEVEL;

    /// The highest level. A square of this level covers the plane, wherever on it its centre is.
    pub const MAX_LEVEL: u32 = 64;

    /// The node of the whole tree.
    pub fn root(&self) -> NodeId {
        self.root
    }

    /// Where the root lies.
    pub fn square(&self) -> Square {
        self.square
    }

    /// The cells of a node of the lowest level. Panics if the tree has no such node.
    #[inline]
    pub fn leaf(&self, node: NodeId) -> &Leaf {
        &self.nodes.leaves[node as usize]
    }

    /// The quarters of a node above the leaves, in the order of [`Square::quarters`]. Panics if the
    /// tree has no such node.
    #[inline]
    pub fn quarters(&self, level: u32, node: NodeId) -> [NodeId; 4] {
        self.nodes.quarters(level, node)
    }

    /// The number of nodes of a level up to the root's, with the empty one. Some may be equal, or
    /// not be part of the root.
    pub fn node_count(&self, level: u32) -> usize {
        self.nodes.count(level)
    }

    /// A summary of each node of a level up to the root's, indexed by [`NodeId`].
    pub fn summaries(&self, level: u32) -> Vec<NodeSummary> {
        self.nodes.summaries(level)
    }

    /// Computes a value for the root from the leaves up, with one call for each node that the root
    /// uses. `branch` gets a node's level and the values of its quarters, and an empty node has the
    /// default value.
    ///
    /// # Errors
    /// The first that `leaf` or `branch` returns.
    pub fn fold<S, T: Copy + Default, E>(
        &self,
        state: &mut S,
        leaf: fn(&mut S, &Leaf) -> Result<T, E>,
        branch: fn(&mut S, u32, [T; 4]) -> Result<T, E>,
    ) -> Result<T, E> {
        let levels = LEAF_LEVEL..=self.square.level;
        let known = levels.map(|level| vec![None; self.node_count(level)]).collect();
        Fold { tree: self, state, leaf, branch, known }.value_of(self.square.level, self.root)
    }

    /// The number of live cells.
    pub fn exact_population(&self) -> u128 {
        self.population
    }

    /// The smallest rectangle that holds the live cells, or [`Rect::EMPTY`].
    pub fn live_bounds(&self) -> Rect {
        self.live_bounds
    }

    /// How many bytes of memory the nodes take.
    pub fn memory_used(&self) -> u64 {
        self.nodes.bytes()
    }

    /// Calls `visit` for each node of `level` that has live cells and overlaps `area`.
    pub fn visit_nodes(&self, level: u32, area: Rect, mut visit: impl FnMut(Square, NodeId)) {
        let quarters = |level, node| self.quarters(level, node);
        self.square.visit_nodes(self.root, (level, area), &quarters, &mut visit);
    }

    /// Fills a window that is all dead.
    pub(crate) fn copy_to(&self, window: &mut Window) {
        self.visit_nodes(LEAF_LEVEL, window.area(), |Square { x, y, .. }, leaf| {
            window.write_block(x as i64, y as i64, &self.leaf(leaf).map(u64::from), 32);
        });
    }

    /// The same cells, moved so that their bounding box is `live_bounds`.
    pub(crate) fn moved_to(&self, live_bounds: Rect) -> Self {
        let x = self.square.x + i128::from(live_bounds.x) - i128::from(self.live_bounds.x);
        let y = self.square.y + i128::from(live_bounds.y) - i128::from(self.live_bounds.y);
        Self { square: Square { x, y, ..self.square }, live_bounds, ..self.clone() }
    }
}

impl fmt::Debug for Quadtree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Quadtree")
            .field("square", &self.square)
            .field("population", &self.population)
            .field("live_bounds", &self.live_bounds)
            .finish_non_exhaustive()
    }
}

/// A [`Quadtree::fold`] under way.
struct Fold<'a, S, T, E> {
    tree: &'a Quadtree,
    state: &'a mut S,
    leaf: fn(&mut S, &Leaf) -> Result<T, E>,
    branch: fn(&mut S, u32, [T; 4]) -> Result<T, E>,
    /// By level and node.
    known: Vec<Vec<Option<T>>>,
}

impl<S, T: Copy + Default, E> Fold<'_, S, T, E> {
    fn value_of(&mut self, level: u32, node: NodeId) -> Result<T, E> {
        let height = (level - LEAF_LEVEL) as usize;
        let value = match self.known[height][node as usize] {
            Some(value) => value,
            None if node == 0 => T::default(),
            None if level == LEAF_LEVEL => (self.leaf)(self.state, self.tree.leaf(node))?,
            None => {
                let mut values = [T::default(); 4];
                for (value, quarter) in values.iter_mut().zip(self.tree.quarters(level, node)) {
                    *value = self.value_of(level - 1, quarter)?;
                }
                (self.branch)(self.state, level, values)?
            }
        };
        self.known[height][node as usize] = Some(value);
        Ok(value)
    }
}

/// Makes a [`Quadtree`] from the leaves up. It does not look for equal nodes: to share one, use its
/// id again.
pub struct QuadtreeBuilder {
    nodes: Nodes,
    memory: MemoryBudget,
    /// The memory that is reserved for the nodes.
    bytes: u64,
}

impl QuadtreeBuilder {
    /// A builder whose nodes may take this much memory.
    pub fn new(memory: MemoryBudget) -> Self {
        let branches = vec![vec![[0; 4]]; (Quadtree::MAX_LEVEL - LEAF_LEVEL) as usize];
        Self { nodes: Nodes { leaves: vec![[0; 32]], branches }, memory, bytes: 0 }
    }

    /// Adds a node of the lowest level.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`].
    pub fn leaf(&mut self, cells: Leaf) -> Result<NodeId> {
        if cells == [0; 32] {
            return Ok(0);
        }
        add(&mut self.nodes.leaves, cells, &mut self.bytes, self.memory)
    }

    /// Adds a node whose quarters are of the level below.
    ///
    /// # Errors
    /// [`Error::OutOfMemory`], or [`Error::NoSuchNode`] if a quarter has not been added.
    pub fn branch(&mut self, level: u32, quarters: [NodeId; 4]) -> Result<NodeId> {
        check_branch_level(level)?;
        quarters.into_iter().try_for_each(|quarter| self.check_node(level - 1, quarter))?;
        if quarters == [0; 4] {
            return Ok(0);
        }
        let branches = &mut self.nodes.branches[(level - LEAF_LEVEL - 1) as usize];
        add(branches, quarters, &mut self.bytes, self.memory)
    }

    /// The tree in which `root` lies on `square`.
    ///
    /// # Errors
    /// [`Error::BeyondPlane`] if a live cell is not on the plane, or [`Error::NoSuchNode`] unless
    /// `root` is a branch of the square's level.
    pub fn finish(mut self, square: Square, root: NodeId) -> Result<Quadtree> {
        check_branch_level(square.level)?;
        self.check_node(square.level, root)?;
        if square.x.unsigned_abs().max(square.y.unsigned_abs()) >> (Quadtree::MAX_LEVEL + 2) > 0 {
            return Err(Error::BeyondPlane);
        }
        self.nodes.branches.truncate((square.level - LEAF_LEVEL) as usize);
        let summary = self.nodes.summaries(square.level)[root as usize];
        let (population, live_bounds) = (summary.population(), summary.live_bounds(square)?);
        Ok(Quadtree { nodes: Arc::new(self.nodes), root, square, population, live_bounds })
    }

    /// Checks that the budget allows this many bytes beside the nodes.
    pub(super) fn check_room_for(&self, bytes: u64) -> Result<()> {
        self.memory.check(self.bytes.saturating_add(bytes))
    }

    fn check_node(&self, level: u32, node: NodeId) -> Result<()> {
        let exists = (node as usize) < self.nodes.count(level);
        if exists { Ok(()) } else { Err(Error::NoSuchNode { level }) }
    }
}

impl fmt::Debug for QuadtreeBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("QuadtreeBuilder").field("bytes", &self.bytes).finish_non_exhaustive()
    }
}

pub(super) fn check_branch_level(level: u32) -> Result<()> {
    let exists = (LEAF_LEVEL + 1..=Quadtree::MAX_LEVEL).contains(&level);
    if exists { Ok(()) } else { Err(Error::NoSuchNode { level }) }
}

/// Adds a node to its level, and any memory that this reserves to `bytes`.
fn add<T>(level: &mut Vec<T>, node: T, bytes: &mut u64, memory: MemoryBudget) -> Result<NodeId> {
    let too_many = |_| Error::OutOfMemory { needed: u64::MAX, budget: None };
    let id = NodeId::try_from(level.len()).map_err(too_many)?;
    if level.len() == level.capacity() {
        let more = level.len() / 4 + 1;
        // Finishing the tree takes a summary of each node.
        let needed = *bytes + (more * (size_of::<T>() + size_of::<NodeSummary>())) as u64;
        memory.check(needed)?;
        memory::reserve(level, more)?;
        *bytes = needed;
    }
    level.push(node);
    Ok(id)
}
