//! The options for writing, and the check that a format can hold a board.

use std::path::Path;

use life_core::{Edges, Rect, View};

use crate::shared::context::WriteContext;
use crate::shared::limits::{self, GIB};
use crate::shared::metadata;
use crate::{Format, Metadata, Pattern, Result, Style, format};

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

    /// The format, style and comments of a file that was read.
    pub fn like(pattern: &Pattern) -> Self {
        Self::new(pattern.format).with_style(pattern.style).with_metadata(pattern.metadata.clone())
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
            (Edges::Dead | Edges::Wrap, Format::Json) => {}
            // Golly reads a side of 0 as infinite, and the other formats cannot express one.
            (Edges::Dead | Edges::Wrap, _) if bounds.is_empty() => {
                return refuse("it has a side of 0; use json".into());
            }
            (Edges::Dead | Edges::Wrap, _) => bounds.check_sides()?,
            // An empty file could not be read back.
            (Edges::Open, Format::Cells | Format::Pbm | Format::Csv | Format::Text)
                if bounds.is_empty() =>
            {
                bounds = Rect::new(0, 0, 1, 1);
            }
            (Edges::Open, _) => {}
            (edges, _) => return refuse(format!("it has {edges} edges")),
        }
        match self.why_too_large(board, bounds)? {
            Some(why) => refuse(format!("it is too large, {why}; use rle")),
            None => Ok(WriteContext { board, bounds, style: self.style, metadata: &self.metadata }),
        }
    }

    fn why_too_large(&self, board: View, bounds: Rect) -> Result<Option<String>> {
        let Rect { width, height, .. } = bounds;
        let cells = width.max(1).saturating_mul(height);
        let (bytes, max_cells) = match self.format {
            Format::Rle | Format::Macrocell => return Ok(None),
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
