//! Writing PBM files, and the digest that is defined by them.

use std::io::Write;

use life_core::{Rect, View};
use sha2::{Digest, Sha256};

use super::bits::swap_bit_order;
use crate::Result;
use crate::shared::WINDOW_WORDS;
use crate::shared::context::{Output, WriteContext};
use crate::shared::life_comment::LifeComment;
use crate::shared::metadata::Labels;
use crate::shared::text_rows::TextRows;

pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    write_header(out, context)?;
    if context.style.plain_pbm {
        // A line should have no more than 70 characters.
        TextRows { cells_per_line: 64, ..TextRows::lines("0", "1") }.write(out, context, "\n")
    } else {
        write_rows(out, context.board, context.bounds)
    }
}

pub(crate) fn write_header(out: &mut Output, context: WriteContext) -> Result<()> {
    let WriteContext { board, bounds, style, metadata } = context;
    writeln!(out, "{}", if style.plain_pbm { "P1" } else { "P4" })?;
    if !style.bare_pbm {
        writeln!(out, "# {}", LifeComment::of(board, bounds))?;
        Labels { name: "# Name: ", author: "# Author: ", comment: "# " }.write(out, metadata)?;
    }
    Ok(writeln!(out, "{} {}", bounds.width, bounds.height)?)
}

/// A board's digest, as 64 hexadecimal digits: the SHA-256 of the board as a binary PBM file with
/// no comments. On the open plane it covers the live cells' bounding box.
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
    let bounds = board.trimmed_bounds()?;
    bounds.check_sides()?;
    let mut sha = Sha256::new_with_prefix(format!("P4\n{} {}\n", bounds.width, bounds.height));
    write_rows(&mut sha, board, bounds)?;
    Ok(format!("{:x}", sha.finalize()))
}

pub(crate) fn write_rows(out: &mut impl Write, board: View, bounds: Rect) -> Result<()> {
    let mut bytes = Vec::new();
    for area in bounds.strips_or_row_parts(WINDOW_WORDS) {
        let window = board.window(area)?;
        let row_bytes = area.width.div_ceil(8) as usize;
        let length = row_bytes * area.height as usize;
        // A row's last word may extend into the next row, which then overwrites it.
        bytes.resize(length + 8, 0);
        for (start, y) in (0..).step_by(row_bytes).zip(area.rows()) {
            for (eight, &word) in bytes[start..].as_chunks_mut().0.iter_mut().zip(window.row(y)) {
                *eight = swap_bit_order(word).to_le_bytes();
            }
        }
        out.write_all(&bytes[..length])?;
    }
    Ok(())
}
