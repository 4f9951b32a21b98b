//! Building a tree from runs of live cells.

use super::square::{LEAF_LEVEL, NodeId, Square};
use super::tree::{Quadtree, QuadtreeBuilder};
use crate::{Result, Run};

/// A node with its row and column among the nodes of its level.
type Placed = ([u64; 2], NodeId);

/// One row of a leaf: the leaf's column, the row in the leaf, and the cells.
type LeafRow = (u64, u32, u32);

/// The runs must be in reading order, and inside `square`.
pub(super) fn build(
    runs: impl Iterator<Item = Result<Run>>,
    square: Square,
    mut nodes: QuadtreeBuilder,
) -> Result<Quadtree> {
    let mut placed = leaves(runs, square, &mut nodes)?;
    for level in LEAF_LEVEL + 1..=square.level {
        let parent = |&([row, column], _): &Placed| [row / 2, column / 2];
        placed.sort_by_key(parent);
        let parents = placed.chunk_by(|a, b| parent(a) == parent(b)).map(|siblings| {
            let mut quarters = [0; 4];
            for &([row, column], node) in siblings {
                quarters[(row % 2 * 2 + column % 2) as usize] = node;
            }
            Ok((parent(&siblings[0]), nodes.branch(level, quarters)?))
        });
        placed = parents.collect::<Result<_>>()?;
    }
    nodes.finish(square, placed.first().map_or(0, |&(_, root)| root))
}

fn leaves(
    runs: impl Iterator<Item = Result<Run>>,
    square: Square,
    nodes: &mut QuadtreeBuilder,
) -> Result<Vec<Placed>> {
    let (mut placed, mut band, mut rows) = (Vec::new(), 0, Vec::<LeafRow>::new());
    for run in runs {
        let run = run?;
        let (mut x, y) = ((run.x as i128 - square.x) as u64, (run.y as i128 - square.y) as u64);
        if y / 32 != band {
            add_band(std::mem::replace(&mut band, y / 32), &mut rows, &mut placed, nodes)?;
        }
        let most_rows = rows.len() as u64 + run.length / 32 + 2;
        if most_rows > rows.capacity() as u64 {
            // The list doubles as it grows, and sorting it takes half as much again.
            nodes.check_room_for(most_rows.saturating_mul(3 * size_of::<LeafRow>() as u64))?;
            rows.reserve(most_rows as usize - rows.len());
        }
        let mut left = run.length;
        while left > 0 {
            let length = left.min(32 - x % 32);
            let (column, row, cells) =
                (x / 32, y as u32 % 32, u32::MAX >> (32 - length) << (x % 32));
            match rows.last_mut() {
                Some(last) if (last.0, last.1) == (column, row) => last.2 |= cells,
                _ => rows.push((column, row, cells)),
            }
            (x, left) = (x.wrapping_add(length), left - length);
        }
    }
    add_band(band, &mut rows, &mut placed, nodes)?;
    Ok(placed)
}

/// Turns the rows of one band of leaves into leaves.
fn add_band(
    band: u64,
    rows: &mut Vec<LeafRow>,
    placed: &mut Vec<Placed>,
    nodes: &mut QuadtreeBuilder,
) -> Result<()> {
    rows.sort_by_key(|&(column, ..)| column);
    for rows in rows.chunk_by(|a, b| a.0 == b.0) {
        let mut leaf = [0; 32];
        rows.iter().for_each(|&(_, row, cells)| leaf[row as usize] = cells);
        placed.push(([band, rows[0].0], nodes.leaf(leaf)?));
    }
    rows.clear();
    Ok(())
}
