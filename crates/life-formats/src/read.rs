//! Reading a pattern: decompress, decode, detect the format, and call its reader.

use std::cell::Cell;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs_io::DecodeReaderBytesBuilder;
use life_core::{Board, Edges, MemoryBudget};

use crate::detect::{self, Content};
use crate::shared::context::ReadContext;
use crate::shared::pasted::{Unwrapped, Wrapper};
use crate::shared::scanner::Scanner;
use crate::shared::{gzip, limits};
use crate::{
    Error, Format, Metadata, Result, Style, apgcode, csv, format, hints, json, life105, life106,
    macrocell, pbm, plaintext, rle,
};

/// The contents of a file: the board, and what is needed to write it back in the same form.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pattern {
    /// The board. Unless the file gives its edges, JSON, CSV, text and PBM are finite boards with
    /// dead edges, and the other formats lie on the open plane.
    pub board: Board,
    /// The format that the file is in.
    pub format: Format,
    /// The variant of that format, such as a CSV file's separator.
    pub style: Style,
    /// The pattern's name, author and comments.
    pub metadata: Metadata,
    /// A part of the file that is not kept here, and would be lost by overwriting the file with
    /// this pattern. It is a phrase for a message, such as `"the title or header above the rows"`.
    pub left_out: Option<&'static str>,
    /// Whether this is a macrocell file with far more cells than its length: over 2²⁶ blocks of 8×8
    /// that have live cells, and 64 more for each node. Reading each cell may never end.
    ///
    /// This decides which hash a checkpoint has, so the threshold never changes.
    pub is_huge: bool,
    /// Whether the rule was a `History` or `Super` one, which has been read as its base rule.
    pub has_dropped_marks: bool,
}

/// How to read a file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The format, or `None` to detect it from the content.
    pub format: Option<Format>,
    /// The memory that the board may take.
    pub memory: MemoryBudget,
}

impl ReadOptions {
    /// These options with the format fixed.
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// These options with another memory budget.
    #[must_use]
    pub fn with_memory(self, memory: MemoryBudget) -> Self {
        Self { memory, ..self }
    }

    fn context(&self) -> ReadContext {
        ReadContext { named_format: self.format, memory: self.memory, ..ReadContext::default() }
    }
}

/// Reads a board in any format, gzipped or not.
///
/// # Errors
/// If the input cannot be read, is malformed, exceeds a limit, or describes something other than a
/// two-state board of range 1.
pub fn read(input: impl Read) -> Result<Pattern> {
    read_with(input, &ReadOptions::default())
}

/// [`read`] with options.
pub fn read_with(mut input: impl Read, options: &ReadOptions) -> Result<Pattern> {
    read_any(&mut input, None, options.context())
}

/// [`read`]s a file. A plaintext file whose name ends in `.cells` is a [`Format::Cells`] pattern.
///
/// On Unix, the cells of a large binary PBM file stay in the file until they are needed, so that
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
    let file = File::open(&path)?;
    let has_cells_extension = matches!(format::of_path(path.as_ref()), Some((Format::Cells, _)));
    read_any(&mut &file, Some(&file), ReadContext { has_cells_extension, ..options.context() })
}

fn read_any(input: &mut dyn Read, file: Option<&File>, context: ReadContext) -> Result<Pattern> {
    let mut first = Vec::new();
    input.take(gzip::MAGIC.len() as u64).read_to_end(&mut first)?;
    let mut input = first.chain(input);
    if first != gzip::MAGIC {
        // After a byte order mark, offsets in the decoded text differ from those in the file.
        let file = file.filter(|_| first.is_ascii());
        return read_decompressed(&mut input, None, file, context);
    }

    let compressed = Cell::new(0);
    let mut input = gzip::Decompressor::new(input, &compressed);
    let outcome = read_decompressed(&mut input, Some(&compressed), None, context);
    if let Err(Error::Invalid { .. } | Error::NotAPattern { .. }) = outcome {
        // Corrupt gzip data decompresses to garbage. Read on to the checksum, to report that cause.
        io::copy(&mut input.take(limits::BYTES_WITHOUT_CELLS), &mut io::sink())?;
    }
    outcome
}

fn read_decompressed(
    input: &mut dyn Read,
    compressed: Option<&Cell<u64>>,
    file: Option<&File>,
    mut context: ReadContext,
) -> Result<Pattern> {
    let mut input =
        DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
    let scanner = &mut Scanner::new(&mut input, compressed, 1);
    let (board, format) = read_text(scanner, file, &mut context, MAX_WRAPPERS)?;
    if compressed.is_some() {
        // The gzip checksum is at the end, and is verified only when it is read.
        scanner.skip_to_end()?;
    }
    let style = Style { gzip: compressed.is_some(), ..context.style };
    let metadata = context.comments.metadata;
    Ok(Pattern {
        board,
        format,
        style,
        metadata,
        left_out: context.left_out,
        is_huge: context.is_huge,
        has_dropped_marks: context.has_dropped_marks,
    })
}

/// How deeply wrappers may nest: enough for one of each kind.
const MAX_WRAPPERS: u32 = 4;

/// Detects the format, removes up to `wrappers` [`Wrapper`]s, and calls the format's reader.
fn read_text(
    scanner: &mut Scanner,
    file: Option<&File>,
    context: &mut ReadContext,
    wrappers: u32,
) -> Result<(Board, Format)> {
    scanner.extend_head_past_whitespace()?;
    let head = scanner.head()?;
    if head.bytes.trim_ascii().is_empty() {
        return Err(Error::Empty);
    }
    let format = match (detect::content_of(head), context.named_format) {
        // Life 1.06's first pair of coordinates would be mistaken for a size line.
        (_, Some(Format::Life106)) => Format::Life106,
        (Some(Content::Wrapped(wrapper)), _) if wrappers > 0 => {
            return read_wrapped(scanner, wrapper, context, wrappers - 1);
        }
        (_, Some(format)) | (Some(Content::Board(format)), None) => format,
        _ => return Err(Error::NotAPattern { hint: hints::hint(head) }),
    };
    let board = match format {
        Format::Rle => rle::read(scanner, context)?,
        Format::Life105 => life105::read(scanner, context)?,
        Format::Life106 => life106::read(scanner, context)?,
        Format::Macrocell => macrocell::read(scanner, context)?,
        Format::Pbm => pbm::read(scanner, file, context)?,
        Format::Json => json::read(scanner, context)?,
        Format::Csv => csv::read(scanner, context)?,
        Format::Apgcode => apgcode::read(scanner, context)?,
        // These two can be told apart only after the whole file has been read.
        Format::Cells | Format::Text => return plaintext::read(scanner, context),
    };
    Ok((board, format))
}

fn read_wrapped(
    scanner: &mut Scanner,
    mut wrapper: Wrapper,
    context: &mut ReadContext,
    wrappers: u32,
) -> Result<(Board, Format)> {
    wrapper.record_in(context);
    let line = scanner.place().line;
    let mut text = Unwrapped::new(scanner, &mut wrapper);
    let inner = &mut Scanner::new(&mut text, None, line);
    let (board, format) = read_text(inner, None, context, wrappers)?;
    let Wrapper::Size(size) = wrapper else { return Ok((board, format)) };
    size.check(board.bounds(), scanner.place())?;
    // Plaintext with a size line is a finite board, whichever symbols it uses.
    let is_finite = format == Format::Cells && context.named_format.is_none();
    Ok(if is_finite { (board.with_edges(Edges::Dead), Format::Text) } else { (board, format) })
}
