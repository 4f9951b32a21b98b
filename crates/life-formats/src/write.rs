//! Writing a board: check that the format can hold it, compress, and call the format's writer.

use std::io::Write;

use life_core::View;

use crate::shared::context::{Output, WriteContext};
use crate::shared::gzip;
use crate::{
    Format, Result, WriteOptions, csv, json, life105, life106, macrocell, pbm, plaintext, rle,
};

/// Writes a [`Board`](life_core::Board) or a [`Simulation`](life_core::Simulation), without
/// copying it.
///
/// RLE, macrocell, PBM, `.cells` and Life 1.05 keep the rule, the edges, the generation and, on the
/// open plane, the position. For the others, see [`Format::keeps_rule`] and
/// [`Format::keeps_edges`].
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
    let context = options.context_for(board.into())?;
    let fill = |output: &mut dyn Write| write_uncompressed(output, options.format, context);
    if options.style.gzip {
        gzip::compress(&mut output, (!options.is_binary_pbm()).then_some(options.format), fill)
    } else {
        fill(&mut output)
    }
}

fn write_uncompressed(output: &mut dyn Write, format: Format, context: WriteContext) -> Result<()> {
    let out = &mut Output::with_capacity(1 << 16, output);
    match format {
        Format::Rle => rle::write(out, context)?,
        Format::Cells => plaintext::write_cells(out, context)?,
        Format::Life105 => life105::write(out, context)?,
        Format::Life106 => life106::write(out, context)?,
        Format::Macrocell => macrocell::write(out, context)?,
        Format::Pbm => pbm::write(out, context)?,
        Format::Json => json::write(out, context)?,
        Format::Csv => csv::write(out, context)?,
        Format::Text => plaintext::write_text(out, context)?,
    }
    Ok(out.flush()?)
}
