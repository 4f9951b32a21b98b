//! From a board to bytes: check that the format can hold it, and call its writer.

use std::io::Write;

use life_core::{Rect, View};

use crate::shared::context::Output;
use crate::shared::gzip;
use crate::{
    Format, Result, WriteOptions, csv, json, life105, life106, macrocell, pbm, plaintext, rle,
};

/// Writes a [`Board`](life_core::Board) or a [`Simulation`](life_core::Simulation), without
/// copying it.
///
/// RLE, macrocell, PBM, `.cells` and Life 1.05 keep the rule, the edges, the generation and, on the
/// open plane, the position. [`Format`] tells what the others keep.
///
/// # Errors
/// If the output fails, or the format cannot hold this board.
pub fn write<'a>(output: impl Write, board: impl Into<View<'a>>, format: Format) -> Result<()> {
    write_with(output, board, &WriteOptions::new(format))
}

/// [`write()`] with options.
pub fn write_with<'a>(
    mut output: impl Write,
    board: impl Into<View<'a>>,
    options: &WriteOptions,
) -> Result<()> {
    let board = board.into();
    let bounds = options.bounds_to_write(board)?;
    let fill = |output: &mut dyn Write| write_uncompressed(output, board, bounds, options);
    if options.style.gzip {
        gzip::compress(&mut output, (!options.is_binary_pbm()).then_some(options.format), fill)
    } else {
        fill(&mut output)
    }
}

fn write_uncompressed(
    output: &mut dyn Write,
    board: View,
    bounds: Rect,
    WriteOptions { format, style, metadata, .. }: &WriteOptions,
) -> Result<()> {
    let out = &mut Output::with_capacity(1 << 16, output);
    match format {
        Format::Rle => rle::write(out, board, bounds, metadata)?,
        Format::Cells => plaintext::write_cells(out, board, bounds, metadata)?,
        Format::Life105 => life105::write(out, board, bounds, metadata)?,
        Format::Life106 => life106::write(out, board, *style, metadata)?,
        Format::Macrocell => macrocell::write(out, board, bounds, metadata)?,
        Format::Pbm => pbm::write(out, board, bounds, *style, metadata)?,
        Format::Json => json::write(out, board, bounds, style.booleans)?,
        Format::Csv => csv::write(out, board, bounds, style.separator)?,
        Format::Text => plaintext::write_text(out, board, bounds)?,
    }
    Ok(out.flush()?)
}
