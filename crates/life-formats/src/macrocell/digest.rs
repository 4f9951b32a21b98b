use life_core::{Leaf, MemoryBudget, Square, View};
use sha2::{Digest, Sha256};

use crate::Result;

/// A digest for a board that is too large for [`digest`](crate::digest): `tree:` and 64 hexadecimal
/// digits. It covers the same rectangle, and depends only on its size and cells.
///
/// It takes time in proportion to the nodes of a board that is a [`Quadtree`](life_core::Quadtree),
/// and to the runs of live cells of any other.
///
/// ```
/// use life_core::Board;
/// use life_formats::tree_digest;
///
/// let here = Board::from_cells([(0, 0), (1 << 50, 7)])?;
/// let there = Board::from_cells([(-5, 1), ((1 << 50) - 5, 8)])?;
/// assert_eq!(tree_digest(&here)?, tree_digest(&there)?);
/// # Ok::<(), life_formats::Error>(())
/// ```
///
/// # Errors
/// If the board cannot supply its cells, or there is no memory for its tree.
pub fn tree_digest<'a>(board: impl Into<View<'a>>) -> Result<String> {
    // Checkpoints record this digest, so it must never change. `docs/formats.md` defines it.
    let board = board.into();
    let bounds = board.trimmed_bounds()?;
    let square = Square::at_corner_of(bounds);
    let root = board.to_quadtree(square, MemoryBudget::UNLIMITED)?.fold(
        &mut (),
        |(), rows: &Leaf| hash(rows.map(u32::to_le_bytes).as_flattened()),
        |(), _, quarters| hash(quarters.as_flattened()),
    )?;
    let sha = Sha256::new_with_prefix(format!("{} {}\n", bounds.width, bounds.height));
    Ok(format!("tree:{:x}", sha.chain_update(root).finalize()))
}

fn hash(bytes: &[u8]) -> Result<[u8; 32]> {
    Ok(Sha256::digest(bytes).into())
}
