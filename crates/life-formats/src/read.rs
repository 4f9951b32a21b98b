//! From bytes to a pattern: unpack, decode, tell the format, and call its reader.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use life_core::{Board, MemoryBudget};

use crate::comments::Comments;
use crate::scanner::Scanner;
use crate::{
    Error, Format, Metadata, Result, Style, csv, detect, gzip, json, life105, life106, limits,
    macrocell, pbm, picture, rle,
};

/// All that a file holds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// The board. A pattern that names no grid lies on the open plane. An array, a matrix, a text
    /// board or a plain bitmap is exactly its rectangle, with dead edges.
    pub board: Board,
    /// The format that the file is in.
    pub format: Format,
    /// The way in which it uses that format.
    pub style: Style,
    /// Its name, author and comments.
    pub metadata: Metadata,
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

/// Reads a board in any format, gzipped or not.
///
/// # Errors
/// If the input cannot be read, is damaged, passes a limit, or describes something other than a
/// Life-like board.
pub fn read(input: impl Read) -> Result<Pattern> {
    read_with(input, &ReadOptions::default())
}

/// [`read`] with options.
pub fn read_with(mut input: impl Read, options: &ReadOptions) -> Result<Pattern> {
    read_any(&mut input, None, options)
}

/// [`read`]s a file.
///
/// On Unix, the cells of a large binary PBM file stay in the file until they are wanted, so that
/// an engine loads them on all its threads and with no copy. While the board lives, that file may
/// be deleted or replaced by renaming, but must not be written to.
///
/// # Errors
/// Those of [`read`].
pub fn open(path: impl AsRef<Path>) -> Result<Pattern> {
    open_with(path, &ReadOptions::default())
}

/// [`open`] with options.
pub fn open_with(path: impl AsRef<Path>, options: &ReadOptions) -> Result<Pattern> {
    let file = File::open(path)?;
    read_any(&mut &file, Some(&file), options)
}

/// What a format's reader is given, and finds out, apart from the board.
#[derive(Default)]
pub(crate) struct Notes {
    pub memory: MemoryBudget,
    pub comments: Comments,
    pub style: Style,
}

fn read_any(input: &mut dyn Read, file: Option<&File>, options: &ReadOptions) -> Result<Pattern> {
    let mut first = Vec::new();
    input.take(gzip::MAGIC.len() as u64).read_to_end(&mut first)?;
    let mut input = first.chain(input);
    if first != gzip::MAGIC {
        // A byte order mark would put the text out of step with the file.
        let file = file.filter(|_| first.is_ascii());
        return read_unpacked(&mut input, None, file, options);
    }

    let packed = Cell::new(0);
    let mut input = gzip::Unpacker::new(input, &packed);
    let outcome = read_unpacked(&mut input, Some(&packed), None, options);
    if let Err(Error::Invalid { .. } | Error::NotAPattern { .. }) = outcome {
        // Damage unpacks to nonsense before the checksum gives it away.
        io::copy(&mut input.take(limits::BARREN_BYTES), &mut io::sink())?;
    }
    outcome
}

fn read_unpacked(
    input: &mut dyn Read,
    packed: Option<&Cell<u64>>,
    file: Option<&File>,
    options: &ReadOptions,
) -> Result<Pattern> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let scanner = &mut Scanner::new(&mut input, packed);
    scanner.skip_long_blank()?;
    let head = scanner.head()?;
    if head.bytes.trim_ascii().is_empty() {
        return Err(Error::Empty);
    }
    let mut format = options.format.map_or_else(|| detect::format_of(head), Ok)?;

    let mut notes = Notes { memory: options.memory, ..Notes::default() };
    let board = match format {
        Format::Rle => rle::read(scanner, &mut notes)?,
        Format::Life105 => life105::read(scanner, &mut notes)?,
        Format::Life106 => life106::read(scanner, &mut notes)?,
        Format::Macrocell => macrocell::read(scanner, &mut notes)?,
        Format::Pbm => pbm::read(scanner, file, &mut notes)?,
        Format::Json => json::read(scanner, &mut notes)?,
        Format::Csv => csv::read(scanner, &mut notes)?,
        // Only the whole picture tells which of the two it is.
        Format::Cells | Format::Text => {
            let board;
            (board, format) = picture::read(scanner, options.format, &mut notes)?;
            board
        }
    };
    if packed.is_some() {
        // The checksum comes last.
        scanner.skip_to_end()?;
    }
    let style = Style { gzip: packed.is_some(), ..notes.style };
    Ok(Pattern { board, format, style, metadata: notes.comments.metadata })
}
