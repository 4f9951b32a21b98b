use std::io::Write;

use life_core::{Edges, Rect, View};
use sha2::{Digest, Sha256};

use super::flip;
use crate::comments::Labels;
use crate::spelling::Spelling;
use crate::write::Output;
use crate::{Metadata, Result, Style, rows};

pub(crate) fn write(
    out: &mut Output,
    board: View,
    bounds: Rect,
    style: Style,
    metadata: &Metadata,
) -> Result<()> {
    let Rect { x, y, width, height } = bounds;
    let (rule, edges, generation) = (board.rule(), board.edges(), board.generation());
    writeln!(out, "{}", if style.plain_pbm { "P1" } else { "P4" })?;
    if !style.bare_pbm {
        writeln!(out, "# life rule={rule} edges={edges} generation={generation} x={x} y={y}")?;
        Labels { name: "# Name: ", author: "# Author: ", comment: "# " }.write(out, metadata)?;
    }
    writeln!(out, "{width} {height}")?;
    if style.plain_pbm {
        // A line should have no more than 70 characters.
        Spelling { bytes_per_line: 8, ..Spelling::lines("0", "1") }.write(out, board, bounds, "\n")
    } else {
        write_rows(out, board, bounds)
    }
}

/// A board's digest, as 64 hexadecimal digits: the SHA-256 of the board as a binary PBM file with
/// no comments. On the open plane it covers the box round the live cells.
///
/// It takes time in proportion to the area, however few cells are alive.
///
/// ```
/// let cell = life_core::Board::from_rows(&[[true]])?;
/// // The same as `printf 'P4\n1 1\n\200' | sha256sum`.
/// assert!(life_formats::digest(&cell)?.starts_with("a293aabff7eae7f9"));
/// # Ok::<(), life_formats::Error>(())
/// ```
///
/// # Errors
/// If a side is over [`MAX_SIDE`](life_core::MAX_SIDE), or the board cannot supply its cells.
pub fn digest<'a>(board: impl Into<View<'a>>) -> Result<String> {
    let board = board.into();
    let bounds = if board.edges() == Edges::Open { board.live_bounds()? } else { board.bounds() };
    bounds.check_sides()?;
    let mut sha = Sha256::new_with_prefix(format!("P4\n{} {}\n", bounds.width, bounds.height));
    write_rows(&mut sha, board, bounds)?;
    Ok(format!("{:x}", sha.finalize()))
}

fn write_rows(out: &mut impl Write, board: View, bounds: Rect) -> Result<()> {
    let mut bytes = Vec::new();
    rows::for_each_window(board, bounds, |window| {
        let area = window.area();
        let row_bytes = area.width.div_ceil(8) as usize;
        let length = row_bytes * area.height as usize;
        // A row's last word may reach into the next row, which then overwrites it.
        bytes.resize(length + 8, 0);
        for (start, y) in (0..).step_by(row_bytes).zip(area.rows()) {
            for (eight, &word) in bytes[start..].as_chunks_mut().0.iter_mut().zip(window.row(y)) {
                *eight = flip(word).to_le_bytes();
            }
        }
        Ok(out.write_all(&bytes[..length])?)
    })
}
