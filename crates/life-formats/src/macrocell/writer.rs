//! Building the quadtree from the top of the board down, with one row of nodes per level in memory.

use std::io::Write;

use foldhash::HashMap;
use life_core::Rect;

use super::tree::{LEAF_LEVEL, corner_of_root};
use crate::shared::context::{Output, WriteContext};
use crate::shared::metadata::Labels;
use crate::shared::{blocks, golly_grid, limits};
use crate::{Format, Result};

pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    let WriteContext { board, bounds, metadata, .. } = context;
    let (level, corner) = enclosing_root(bounds, golly_grid::origin(board, bounds));
    let root = if board.population()? > 0 { level } else { 0 };
    writeln!(out, "[M2] (life {}) root={root}", env!("CARGO_PKG_VERSION"))?;
    writeln!(out, "#R {}{}", board.rule(), golly_grid::grid_suffix(board, bounds))?;
    if board.generation() > 0 {
        writeln!(out, "#G {}", board.generation())?;
    }
    Labels::TAGS.write(out, metadata)?;

    let mut writer = NodeWriter { out, count: 0, known: HashMap::default(), text: Vec::new() };
    let empty_band = |level| Band { level, row: 0, quarters: Vec::new() };
    let mut bands: Vec<Band> = (LEAF_LEVEL + 1..=level).map(empty_band).collect();
    let mut leaves_drawn = 0;
    blocks::for_each_band::<8>(board, corner, Format::Macrocell, |band, rows| {
        let mut leaves = Vec::new();
        for block in blocks::by_block(rows) {
            let cells = block.iter().map(|row| row.cells << (8 * row.row)).sum();
            leaves.push((block[0].block, writer.number_of(LEAF_LEVEL, [cells, 0, 0, 0])?));
        }
        leaves_drawn += leaves.len() as u64;
        if leaves_drawn > limits::macrocell_blocks(writer.count) {
            let problem =
                "it is too large: it would expand past the limit when read; use rle or pbm";
            return Err(Format::Macrocell.unwritable(problem));
        }
        add_row(&mut bands, band, &leaves, &mut writer)
    })?;
    (0..bands.len()).try_for_each(|lowest| end_band(&mut bands[lowest..], &mut writer))
}

/// The level of the smallest root that covers `bounds`, and the board's coordinates for its corner.
fn enclosing_root(bounds: Rect, origin: (i64, i64)) -> (u8, (i64, i64)) {
    let mut level = LEAF_LEVEL + 1;
    loop {
        let ((x, y), side) = (corner_of_root(level), 1 << level);
        let (x, y) = (x + i128::from(origin.0), y + i128::from(origin.1));
        let covers = |from: i128, start: i64, length: u64| {
            from <= start.into() && i128::from(start) + i128::from(length) <= from + side
        };
        if covers(x, bounds.x, bounds.width) && covers(y, bounds.y, bounds.height) {
            return (level, (x as i64, y as i64));
        }
        level += 1;
    }
}

/// A row of nodes of one level, whose quarters are still being collected.
struct Band {
    level: u8,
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

/// Writes nodes, numbers them, and reuses the number of a node that it wrote before.
struct NodeWriter<'a, 'b> {
    out: &'a mut Output<'b>,
    count: u64,
    /// The numbers of recent nodes. Remembering all would take more memory than the board does, and
    /// a node that is written twice does no harm.
    known: HashMap<(u8, [u64; 4]), u64>,
    text: Vec<u8>,
}

impl NodeWriter<'_, '_> {
    /// Returns the node's number, writing the node if it is new. A leaf's cells are in `parts[0]`.
    fn number_of(&mut self, level: u8, parts: [u64; 4]) -> Result<u64> {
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
