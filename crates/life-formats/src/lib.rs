//! Reads and writes Game of Life boards: RLE, JSON arrays and `X`/`^` text.
//!
//! ```
//! use life_formats::Format;
//!
//! let glider = life_formats::read("x = 3, y = 3\nbo$2bo$3o!".as_bytes())?;
//! assert_eq!(glider.format, Format::Rle);
//!
//! let mut text = Vec::new();
//! life_formats::write(&mut text, &glider.board, Format::Text)?;
//! assert_eq!(text, b"^X^\n^^X\nXXX\n");
//! # Ok::<(), life_formats::Error>(())
//! ```
//!
//! Formats are told apart by content. Readers and writers stream, and do their own buffering.

#![forbid(unsafe_code)]

mod detect;
mod error;
mod format;
mod json;
mod matrix;
mod rle;
mod scanner;
mod text;

use std::io::{BufWriter, Read, Write};

pub use error::{Error, Place, Result};
pub use format::Format;
use life_core::{Board, MemoryBudget, View};
use scanner::Scanner;

/// All that a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// The board. An RLE file that names no grid gives the open plane; arrays and text give
    /// exactly their rectangle, with dead edges.
    pub board: Board,
    /// The format that the file is in.
    pub format: Format,
    /// What [`write_with`] needs to write the board back in the same manner.
    pub metadata: Metadata,
}

/// What a file says apart from its board.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// Whether an array spells its cells `true` and `false`, and not `1` and `0`.
    pub booleans: bool,
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, or `None` to tell it from the content.
    pub format: Option<Format>,
    /// The memory that the board may take.
    pub memory: MemoryBudget,
}

impl ReadOptions {
    /// These options with the format fixed.
    #[must_use]
    pub fn with_format(mut self, format: Format) -> Self {
        self.format = Some(format);
        self
    }

    /// These options with another memory budget.
    #[must_use]
    pub fn with_memory(mut self, memory: MemoryBudget) -> Self {
        self.memory = memory;
        self
    }
}

/// Reads a board in any format.
///
/// # Errors
/// If the input cannot be read, is damaged, or describes something other than a Life-like board.
pub fn read(input: impl Read) -> Result<Pattern> {
    read_with(input, &ReadOptions::default())
}

/// [`read`] with options.
pub fn read_with(mut input: impl Read, options: &ReadOptions) -> Result<Pattern> {
    let mut scanner = Scanner::new(&mut input)?;
    let head = scanner.head()?;
    if head.is_whole && head.bytes.trim_ascii().is_empty() {
        return Err(Error::Empty);
    }
    let format = options.format.or_else(|| detect::format_of(head)).ok_or(Error::NotAPattern)?;

    let mut metadata = Metadata::default();
    let board = match format {
        Format::Rle => rle::read(&mut scanner, options.memory)?,
        Format::Json => json::read(&mut scanner, options.memory, &mut metadata)?,
        Format::Text => text::read(&mut scanner, options.memory)?,
    };
    Ok(Pattern { board, format, metadata })
}

/// Writes a [`Board`] or a [`Simulation`](life_core::Simulation), without copying it.
///
/// RLE keeps the rule, the edges, the generation and, on the open plane, the position. The other
/// formats keep only the cells of the board's bounds.
///
/// # Errors
/// If the output fails, or the format cannot hold a board of this size.
pub fn write<'a>(output: impl Write, board: impl Into<View<'a>>, format: Format) -> Result<()> {
    write_with(output, board, format, &Metadata::default())
}

/// [`write()`] with the metadata of a file that was read.
pub fn write_with<'a>(
    mut output: impl Write,
    board: impl Into<View<'a>>,
    format: Format,
    metadata: &Metadata,
) -> Result<()> {
    let mut output: Output = BufWriter::with_capacity(1 << 16, &mut output);
    match format {
        Format::Rle => rle::write(&mut output, board.into())?,
        Format::Json => json::write(&mut output, board.into(), metadata)?,
        Format::Text => text::write(&mut output, board.into())?,
    }
    Ok(output.flush()?)
}

type Output<'a> = BufWriter<&'a mut dyn Write>;
