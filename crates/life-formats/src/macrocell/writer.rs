//! Writing a board's own tree, or else building one from the top of the board down, with one row of
//! nodes per level in memory.

use std::io::Write;

use life_core::{MemoryBudget, Square, View};

use super::node_writer::NodeWriter;
use super::tree::LEAF_LEVEL;
use crate::shared::context::{Output, WriteContext};
use crate::shared::metadata::Labels;
use crate::shared::{b0_mark, blocks, golly_grid};
use crate::{Format, Result};

/// A board with fewer live cells is always written by bands, so that the order of its nodes does
/// not depend on the engine.
const CELLS_FOR_OWN_TREE: u64 = 1 << 20;

pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    let WriteContext { board, bounds, metadata, .. } = context;
    let (x, y) = golly_grid::origin(board, bounds);
    let (across, down) = Square::MACROCELL_CENTER;
    let centre = (across + i128::from(x), down + i128::from(y));
    let square = Square::centered_on(centre, LEAF_LEVEL + 1).grown_to_cover(bounds);
    let population = board.population()?;
    let root = if population > 0 { square.level } else { 0 };
    writeln!(out, "[M2] (life {}) root={root}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "#R {}{}", board.rule(), golly_grid::grid_suffix(board, bounds))?;
    if board.generation() > 0 {
        writeln!(out, "#G {}", board.generation())?;
    }
    b0_mark::write(out, board, metadata)?;
    Labels::TAGS.write(out, metadata)?;

    let writer = &mut NodeWriter::new(out);
    if population >= CELLS_FOR_OWN_TREE && board.quadtree().is_some() {
        writer.write_tree(&board.to_quadtree(square, MemoryBudget::UNLIMITED)?)
    } else {
        write_by_bands(board, square, writer)
    }
}

fn write_by_bands(board: View, root: Square, writer: &mut NodeWriter) -> Result<()> {
    let empty_band = |level| Band { level, row: 0, quarters: Vec::new() };
    let mut bands: Vec<Band> = (LEAF_LEVEL + 1..=root.level).map(empty_band).collect();
    let corner = (root.x as i64, root.y as i64);
    blocks::for_each_band::<8>(board, corner, Format::Macrocell, |band, rows| {
        let mut leaves = Vec::new();
        for block in blocks::by_block(rows) {
            let cells = block.iter().map(|row| row.cells << (8 * row.row)).sum();
            leaves.push((block[0].block, writer.number_of(LEAF_LEVEL, [cells, 0, 0, 0])?));
        }
        add_row(&mut bands, band, &leaves, writer)
    })?;
    (0..bands.len()).try_for_each(|lowest| end_band(&mut bands[lowest..], writer))
}

/// A row of nodes of one level, whose quarters are still being collected.
struct Band {
    level: u32,
    row: u64,
    /// The column of the node, which of its quarters, and that quarter's number.
    quarters: Vec<(u64, usize, u64)>,
}

/// Adds a row of nodes, each as its column and number, as quarters to the first of `bands`.
fn add_row(
    bands: &mut [Band],
    row: u64,
    nodes: &[(u64, u64)],
    writer: &mut NodeWriter,
) -> Result<()> {
    if bands.first().is_some_and(|band| band.row != row / 2) {
        end_band(bands, writer)?;
    }
    if let Some(band) = bands.first_mut() {
        let quarter = |&(column, number)| (column / 2, (row % 2 * 2 + column % 2) as usize, number);
        band.row = row / 2;
        band.quarters.extend(nodes.iter().map(quarter));
    }
    Ok(())
}

/// Writes the nodes of the first of `bands`, and adds them to the next level's band.
fn end_band(bands: &mut [Band], writer: &mut NodeWriter) -> Result<()> {
    let [band, above @ ..] = bands else { return Ok(()) };
    band.quarters.sort_by_key(|&(column, ..)| column);
    let mut nodes = Vec::new();
    for quarters in band.quarters.chunk_by(|a, b| a.0 == b.0) {
        let mut parts = [0; 4];
        quarters.iter().for_each(|&(_, quarter, number)| parts[quarter] = number);
        nodes.push((quarters[0].0, writer.number_of(band.level, parts)?));
    }
    band.quarters.clear();
    if nodes.is_empty() { Ok(()) } else { add_row(above, band.row, &nodes, writer) }
}
