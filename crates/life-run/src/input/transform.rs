//! Flipping, rotating and overlaying the cells of boards.
//!
//! This is done on trees, so that it is quick both for a crowded board and for a huge regular one.

use std::collections::HashMap;

use life_core::{
    Board, Leaf, MemoryBudget, NodeId, Quadtree, QuadtreeBuilder, Rect, Result, Square, View,
};
use serde::Serialize;

const LEAF_LEVEL: u32 = Quadtree::LEAF_LEVEL;

/// A rotation or reflection: first the rows may become the columns, and then each axis may be
/// reversed. Checkpoints hash it with the names of its fields.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize)]
pub struct Transform {
    transposes: bool,
    flips_x: bool,
    flips_y: bool,
}

impl Transform {
    pub const FLIP_X: Self = Self { transposes: false, flips_x: true, flips_y: false };
    pub const FLIP_Y: Self = Self { transposes: false, flips_x: false, flips_y: true };

    /// This, and then some clockwise quarter turns.
    pub fn then_rotated(self, quarter_turns: u32) -> Self {
        (0..quarter_turns).fold(self, |Self { transposes, flips_x, flips_y }, _| Self {
            transposes: !transposes,
            flips_x: !flips_y,
            flips_y: flips_x,
        })
    }

    /// The board's cells and bounds, with the top-left corner where it was.
    pub fn apply(self, board: &Board, memory: MemoryBudget) -> Result<Board> {
        let bounds = board.bounds();
        let tree = View::from(board).to_quadtree(square_for(board, bounds), memory)?;
        let mut state = (self, QuadtreeBuilder::new(memory.minus(tree.memory_used())));
        let root = tree.fold(
            &mut state,
            |(transform, builder), leaf| builder.leaf(transform.of_leaf(leaf)),
            |(transform, builder), level, quarters| {
                builder.branch(level, transform.of_quarters(quarters))
            },
        )?;

        // Each margin between the bounds and the square goes where the transform takes it.
        let old = tree.square();
        let mut margins = [(bounds.x, bounds.width, old.x), (bounds.y, bounds.height, old.y)]
            .map(|(start, length, edge)| (i128::from(start) - edge, length));
        if self.transposes {
            margins.reverse();
        }
        let [(left, width), (top, height)] = margins;
        let flipped = |margin: i128, length: u64| old.side() - margin - i128::from(length);
        let x = i128::from(bounds.x) - if self.flips_x { flipped(left, width) } else { left };
        let y = i128::from(bounds.y) - if self.flips_y { flipped(top, height) } else { top };
        let tree = state.1.finish(Square { x, y, ..old }, root)?;
        Board::from(tree).with_bounds(Rect { width, height, ..bounds })
    }

    fn of_quarters(self, quarters: [NodeId; 4]) -> [NodeId; 4] {
        let mut moved = quarters;
        for (index, quarter) in quarters.into_iter().enumerate() {
            let (x, y) =
                if self.transposes { (index / 2, index % 2) } else { (index % 2, index / 2) };
            let (x, y) = (x ^ usize::from(self.flips_x), y ^ usize::from(self.flips_y));
            moved[2 * y + x] = quarter;
        }
        moved
    }

    fn of_leaf(self, leaf: &Leaf) -> Leaf {
        let column = |x| (0..).zip(leaf).fold(0, |column, (y, row)| column | (row >> x & 1) << y);
        let mut rows: Leaf = if self.transposes { std::array::from_fn(column) } else { *leaf };
        if self.flips_y {
            rows.reverse();
        }
        if self.flips_x { rows.map(u32::reverse_bits) } else { rows }
    }
}

/// The live cells of both boards, within the smallest rectangle that holds the bounds of both.
pub fn overlay(under: &Board, over: &Board, memory: MemoryBudget) -> Result<Board> {
    let bounds = under.bounds().union(over.bounds());
    let (square, memory) = (square_for(under, bounds), memory.divided_by(3));
    let [under, over] = [under, over].map(|board| View::from(board).to_quadtree(square, memory));
    let (trees, builder) = ([under?, over?], QuadtreeBuilder::new(memory));
    let roots = trees.each_ref().map(Quadtree::root);
    let mut union = Union { trees, builder, known: HashMap::new() };
    let root = union.of(square.level, roots)?;
    Board::from(union.builder.finish(square, root)?).with_bounds(bounds)
}

/// A square that covers `area`. A board that is a tree keeps its alignment, and so its shared nodes.
fn square_for(board: &Board, area: Rect) -> Square {
    board.quadtree().map_or(Square::at_corner_of(area), |tree| tree.square().grown_to_cover(area))
}

struct Union {
    trees: [Quadtree; 2],
    builder: QuadtreeBuilder,
    known: HashMap<(u32, [NodeId; 2]), NodeId>,
}

impl Union {
    /// A new node with the live cells of one node from each tree.
    fn of(&mut self, level: u32, nodes: [NodeId; 2]) -> Result<NodeId> {
        if let Some(&node) = self.known.get(&(level, nodes)) {
            return Ok(node);
        }
        let node = if level == LEAF_LEVEL {
            let [a, b] = [0, 1].map(|tree| self.trees[tree].leaf(nodes[tree]));
            self.builder.leaf(std::array::from_fn(|y| a[y] | b[y]))?
        } else {
            let [mut a, b] = [0, 1].map(|tree| self.trees[tree].quarters(level, nodes[tree]));
            for (a, b) in a.iter_mut().zip(b) {
                *a = self.of(level - 1, [*a, b])?;
            }
            self.builder.branch(level, a)?
        };
        self.known.insert((level, nodes), node);
        Ok(node)
    }
}
