//! The two plaintext formats, with a line for each row and a character for each cell.
//!
//! ```text
//! !Name: Glider
//! .O.                 ^X^
//! ..O                 ^^X
//! OOO                 XXX
//! ```
//!
//! A file with a `!` comment, `O` for alive or the extension `.cells` is a `.cells` pattern, which
//! lies on the open plane unless its `life` comment says otherwise. Any other file is a text board,
//! with dead edges.

mod alphabet;
mod spacing;

use std::io::Write;

use alphabet::{Alphabet, ZERO_OR_O, not_a_cell};
use life_core::{Board, Edges, Rule};
use spacing::Spacing;

use crate::shared::context::{Output, ReadContext, WriteContext};
use crate::shared::life_comment::LifeComment;
use crate::shared::metadata::Labels;
use crate::shared::raster::Raster;
use crate::shared::scanner::{Head, Scanner};
use crate::shared::text_rows::TextRows;
use crate::{Format, Metadata, Result};

pub(crate) fn recognizes(head: Head) -> bool {
    Alphabet::of(head).is_some_and(|alphabet| alphabet.is_valid())
}

/// Whether each cell is followed by a space, and the symbols rule out a matrix of 0 and 1.
pub(crate) fn has_spaced_symbols(head: Head) -> bool {
    Alphabet::of(head).is_some_and(|alphabet| {
        let has_both_digits = alphabet.has_any("0") && alphabet.has_any("1");
        !alphabet.has_only("01")
            && !has_both_digits
            && Spacing::of(head, &alphabet) == Spacing::AfterEachCell
    })
}

/// Returns the board and which of the two formats it is. A format that the caller named wins.
pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<(Board, Format)> {
    let head = scanner.head()?;
    let expected = Alphabet::of(head).unwrap_or_default();
    let (spacing, raster) = (Spacing::of(head, &expected), Raster::new(context.memory));
    let mut reader = RowReader { raster, used: Alphabet::default(), expected, known: [None; _] };
    let (mut has_comments, mut indent, mut uneven_indent) = (false, None, None);

    while scanner.peek()?.is_some() {
        scanner.skip_while(|byte| spacing.is_padding(byte))?;
        let place = scanner.place();
        if scanner.peek()? == Some(b'!') {
            has_comments = true;
            context.comments.read_and_keep(scanner)?;
        } else if reader.read_row(scanner, spacing)? {
            if *indent.get_or_insert(place.column) != place.column {
                uneven_indent = uneven_indent.or(Some(place));
            }
            reader.raster.end_row(scanner)?;
        } else {
            reader.raster.skip_row();
        }
        scanner.next()?;
    }

    let RowReader { raster, used, .. } = reader;
    if let (Some(place), &[only]) = (uneven_indent, &used.symbols[..])
        && used.is_alive(only)
    {
        let problem = "it is ambiguous whether these spaces are dead cells; use . for dead";
        return Err(place.invalid(problem));
    } else if !used.is_valid() {
        return Err(scanner.place().invalid(not_a_cell(used.symbols[0])));
    } else if used.symbols.len() == 2 && used.has_only("0^") {
        return Err(scanner.place().invalid(ZERO_OR_O));
    }
    let board = raster.finish()?;
    // We write `X` and `^` only for a text board, whatever the file is called.
    let is_named_cells = context.has_cells_extension && !used.has_only("X^");
    let is_a_pattern = has_comments || used.has_live_o() || is_named_cells;
    if context.named_format.map_or(is_a_pattern, |format| format == Format::Cells) {
        let board = context.comments.apply_life_comment(board.with_edges(Edges::Open))?;
        return Ok((board, Format::Cells));
    } else if has_comments {
        context.leave_out("the comments");
    }
    Ok((board, Format::Text))
}

/// The cells so far, and what their characters were taken to mean.
struct RowReader {
    raster: Raster,
    /// The characters so far.
    used: Alphabet,
    /// The characters so far plus all those of the head. This set decides which are alive.
    expected: Alphabet,
    /// For each ASCII character that has been used, whether it is alive.
    known: [Option<bool>; 256],
}

impl RowReader {
    /// Reads up to the end of the line, and returns whether the line has cells.
    fn read_row(&mut self, scanner: &mut Scanner, spacing: Spacing) -> Result<bool> {
        loop {
            let known = |byte: u8| self.known[usize::from(byte)];
            if spacing == Spacing::AfterEachCell {
                self.raster.push_fast(scanner, u64::MAX, |bytes| match *bytes {
                    [cell, b' ', ..] => Some((known(cell)?, 2)),
                    _ => None,
                })?;
            } else {
                self.raster
                    .push_fast(scanner, u64::MAX, |bytes| Some((known(*bytes.first()?)?, 1)))?;
            }
            let place = scanner.place();
            if scanner.peek()?.is_some_and(|byte| spacing.is_padding(byte)) {
                scanner.skip_while(|byte| byte == b'\t' || byte == b' ')?;
                if scanner.peek()?.is_some_and(|byte| byte != b'\n') {
                    return Err(place.invalid("expected one character per cell, with no gaps"));
                }
            }
            let Some(byte) = scanner.next_if(|byte| byte != b'\n')? else {
                return Ok(self.raster.x > 0);
            };
            let alive = self.classify(scanner.finish_char(byte)?);
            let alive = alive.map_err(|problem| place.invalid(problem))?;
            self.raster.push(scanner, alive)?;
            if spacing == Spacing::AfterEachCell
                && scanner.next_if(|byte| byte == b' ' || byte == b'\t')?.is_none()
                && scanner.peek()?.is_some_and(|byte| byte != b'\n')
            {
                return Err(scanner.place().invalid("expected a space, as after the other cells"));
            }
        }
    }

    /// Whether a character is alive. A new one may change the meaning of the others.
    fn classify(&mut self, symbol: char) -> Result<bool, String> {
        let count = self.used.symbols.len();
        if self.used.add(symbol)? {
            let expected = self.expected.and(&self.used);
            let is_changed = |&&old: &&char| expected.is_alive(old) != self.expected.is_alive(old);
            match self.used.symbols[..count].iter().find(is_changed) {
                Some(&old) if expected.is_alive(old) => return Err(self.used.ambiguity()),
                // This is the first `X`, and all cells so far were one other character, now dead.
                Some(_) => {
                    self.raster.clear();
                    self.known = [None; _];
                }
                None => {}
            }
            self.expected = expected;
        }
        let alive = self.expected.is_alive(symbol);
        if symbol.is_ascii() {
            self.known[symbol as usize] = Some(alive);
        }
        Ok(alive)
    }
}

pub(crate) fn write_cells(out: &mut Output, context: WriteContext) -> Result<()> {
    let WriteContext { board, bounds, metadata, .. } = context;
    let state = (board.rule(), board.edges(), board.generation(), bounds.x, bounds.y);
    let needs_comment =
        state != (Rule::LIFE, Edges::Open, 0, 0, 0) || LifeComment::has_lookalike_in(metadata);
    if needs_comment {
        writeln!(out, "!{}", LifeComment::of(board, bounds))?;
    }
    Labels { name: "!Name: ", author: "!Author: ", comment: "!" }.write(out, metadata)?;
    if !needs_comment && *metadata == Metadata::default() && board.population()? == 0 {
        // With neither a `!` nor an `O`, the file would be detected as `Format::Text`.
        out.write_all(b"!\n")?;
    }
    TextRows::lines(".", "O").write(out, context, "\n")
}

pub(crate) fn write_text(out: &mut Output, context: WriteContext) -> Result<()> {
    TextRows::lines("^", "X").write(out, context, "\n")
}
