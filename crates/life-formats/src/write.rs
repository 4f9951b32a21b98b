//! Writing a board: check that the format can hold it, compress, and call the format's writer.

use std::io::Write;
use std::path::Path;

use life_core::{Edges, Rect, View};

use crate::shared::context::{Output, WriteContext};
use crate::shared::limits::{self, GIB};
use crate::shared::{gzip, metadata};
use crate::{
    Format, Metadata, Pattern, Result, Style, csv, format, json, life105, life106, macrocell, pbm,
    plaintext, rle,
};

/// Writes a [`Board`](life_core::Board) or a [`Simulation`](life_core::Simulation), without
/// copying it.
///
/// RLE, macrocell, PBM, `.cells` and Life 1.05 keep the rule, the meaning of B0, the edges, the
/// generation and, on the open plane, the position. For the others, see [`Format::keeps_rule`] and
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
        Format::Apgcode => unreachable!("there is no context for writing an apgcode"),
    }
    Ok(out.flush()?)
}

/// Writes all that comes before the rows in a binary PBM file of this board. It reads no cell.
///
/// With [`write_pbm_rows`], it lets several writers each fill in a band of one file.
///
/// ```
/// use life_formats::{Format, Metadata};
///
/// let mut board = life_core::Board::soup(70, 9, 0.5, 1)?;
/// let (mut whole, mut in_parts) = (Vec::new(), Vec::new());
/// life_formats::write(&mut whole, &board, Format::Pbm)?;
///
/// life_formats::write_pbm_header(&mut in_parts, &board, &Metadata::default())?;
/// life_formats::write_pbm_rows(&mut in_parts, &board.take_rows(4))?;
/// life_formats::write_pbm_rows(&mut in_parts, &board)?;
/// assert_eq!(in_parts, whole);
/// # Ok::<(), life_formats::Error>(())
/// ```
///
/// # Errors
/// If the output fails, or PBM cannot hold this board.
pub fn write_pbm_header<'a>(
    mut output: impl Write,
    board: impl Into<View<'a>>,
    metadata: &Metadata,
) -> Result<()> {
    let out = &mut Output::new(&mut output);
    pbm::write_header(out, pbm_options(metadata.clone()).context_for(board.into())?)?;
    Ok(out.flush()?)
}

/// Writes a board's rows as they appear in a binary PBM file: `width.div_ceil(8)` bytes each.
///
/// # Errors
/// Those of [`write_pbm_header`], or if the board cannot supply its cells.
pub fn write_pbm_rows<'a>(mut output: impl Write, board: impl Into<View<'a>>) -> Result<()> {
    let options = pbm_options(Metadata::default());
    let WriteContext { board, bounds, .. } = options.context_for(board.into())?;
    pbm::write_rows(&mut output, board, bounds)
}

fn pbm_options(metadata: Metadata) -> WriteOptions {
    WriteOptions { metadata, allow_mostly_dead: true, ..WriteOptions::new(Format::Pbm) }
}

/// How to write a board.
///
/// ```
/// use life_formats::WriteOptions;
///
/// let glider = life_formats::read("#N Glider\nbo$2bo$3o!".as_bytes())?;
/// let options = WriteOptions::for_path("glider.cells").unwrap().with_metadata(glider.metadata);
/// let mut cells = Vec::new();
/// life_formats::write_with(&mut cells, &glider.board, &options)?;
/// assert_eq!(cells, b"!Name: Glider\n.O.\n..O\nOOO\n");
/// # Ok::<(), life_formats::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct WriteOptions {
    /// The format.
    pub format: Format,
    /// The variant of that format.
    pub style: Style,
    /// The name, author and comments, which are left out if the format cannot hold them.
    pub metadata: Metadata,
    /// Whether to allow a file of over 4 GiB that is nearly all dead cells. By default such a file
    /// is refused as a likely mistake.
    pub allow_mostly_dead: bool,
}

impl WriteOptions {
    /// This format in its default style, with no comments.
    pub fn new(format: Format) -> Self {
        let (style, metadata) = Default::default();
        Self { format, style, metadata, allow_mostly_dead: false }
    }

    /// The options that a path's extension implies. The extension is a format's
    /// [name](Format::name), `.txt`, `.tsv`, or `.lif` or `.life` for Life 1.05. It may be in any
    /// case, and `.gz` may follow it.
    pub fn for_path(path: impl AsRef<Path>) -> Option<Self> {
        format::of_path(path.as_ref()).map(|(format, style)| Self::new(format).with_style(style))
    }

    /// The format, style and comments of a file that was read. For an apgcode, the format is RLE.
    pub fn like(pattern: &Pattern) -> Self {
        let format = if pattern.format == Format::Apgcode { Format::Rle } else { pattern.format };
        Self::new(format).with_style(pattern.style).with_metadata(pattern.metadata.clone())
    }

    /// These options with another style.
    #[must_use]
    pub fn with_style(self, style: Style) -> Self {
        Self { style, ..self }
    }

    /// These options with another name, author and comments.
    #[must_use]
    pub fn with_metadata(self, metadata: Metadata) -> Self {
        Self { metadata, ..self }
    }

    /// Whether the file would be text, and so safe to print on a terminal.
    pub fn is_text(&self) -> bool {
        !self.style.gzip && !self.is_binary_pbm()
    }

    /// Checks, without writing anything, that a board of this size and kind can be written.
    ///
    /// # Errors
    /// [`Unwritable`](crate::Error::Unwritable), with the reason.
    pub fn check<'a>(&self, board: impl Into<View<'a>>) -> Result<()> {
        self.context_for(board.into()).map(drop)
    }

    pub(crate) fn is_binary_pbm(&self) -> bool {
        self.format == Format::Pbm && !self.style.plain_pbm
    }

    /// Checks that the format can hold the board, and chooses the rectangle to write.
    pub(crate) fn context_for<'a>(&'a self, board: View<'a>) -> Result<WriteContext<'a>> {
        let refuse = |problem: String| Err(self.format.unwritable(problem));
        let mut bounds = board.bounds();
        metadata::check(&self.metadata).map_err(|problem| self.format.unwritable(problem))?;
        match (board.edges(), self.format) {
            (_, Format::Apgcode) => return refuse("it can only be read; use rle".into()),
            (Edges::Dead | Edges::Wrap, Format::Json) => {}
            // Golly reads a side of 0 as infinite, and the other formats cannot express one.
            (Edges::Dead | Edges::Wrap, _) if bounds.is_empty() => {
                return refuse("it has a side of 0; use json".into());
            }
            (edges, _) => edges.check_bounds(bounds)?,
        }
        // An empty file could not be read back.
        if bounds.is_empty()
            && matches!(self.format, Format::Cells | Format::Pbm | Format::Csv | Format::Text)
        {
            bounds = board.edges().limit(bounds, Rect::new(0, 0, 1, 1));
        }
        match self.why_too_large(board, bounds)? {
            Some(why) => {
                let other =
                    if population_if_too_large_for_rle(board).is_some() { "mc" } else { "rle" };
                refuse(format!("it is too large, {why}; use {other}"))
            }
            None => Ok(WriteContext { board, bounds, style: self.style, metadata: &self.metadata }),
        }
    }

    fn why_too_large(&self, board: View, bounds: Rect) -> Result<Option<String>> {
        let Rect { width, height, .. } = bounds;
        let cells = width.max(1).saturating_mul(height);
        let (bytes, max_cells) = match self.format {
            Format::Macrocell | Format::Apgcode => return Ok(None),
            Format::Rle => {
                return Ok(population_if_too_large_for_rle(board)
                    .map(|cells| format!("at {cells} live cells")));
            }
            Format::Life105 | Format::Life106 => {
                let max = limits::LISTED_CELLS;
                let is_over = cells > max && board.population()? > max;
                return Ok(is_over.then(|| format!("at over 2^{} live cells", max.ilog2())));
            }
            _ if self.is_binary_pbm() => (cells / 8, limits::PBM_CELLS),
            Format::Pbm | Format::Cells | Format::Text => (cells, limits::TEXT_CELLS),
            Format::Json if self.style.booleans => (cells.saturating_mul(6), limits::TEXT_CELLS),
            Format::Json | Format::Csv => (cells.saturating_mul(2), limits::TEXT_CELLS),
        };
        Ok(if bounds.check_sides().is_err() || cells > max_cells {
            Some(format!("at {width}x{height} cells"))
        } else if !self.allow_mostly_dead
            && bytes > limits::LARGE_OUTPUT_BYTES
            && bytes / limits::OUTPUT_BYTES_PER_LIVE_CELL > board.population()?
        {
            let gib = bytes / GIB;
            Some(format!("at {gib} GiB for {width}x{height} cells that are nearly all dead"))
        } else {
            None
        })
    }
}

/// The population of a board that is held as a tree, if that is too large to write run by run.
fn population_if_too_large_for_rle(board: View) -> Option<u128> {
    let tree = board.quadtree()?;
    let max = limits::rle_cells_of_tree(tree.memory_used());
    Some(tree.exact_population()).filter(|&population| population > max.into())
}
