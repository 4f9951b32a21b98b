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
mod reader;
mod spacing;

use std::io::Write;

use alphabet::Alphabet;
use life_core::{Edges, Rule};
pub(crate) use reader::read;
use spacing::Spacing;

use crate::shared::context::{Output, WriteContext};
use crate::shared::life_comment::LifeComment;
use crate::shared::metadata::Labels;
use crate::shared::scanner::Head;
use crate::shared::text_rows::TextRows;
use crate::{Metadata, Result};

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
        // With no comment and no `O`, the file would read back as a text board.
        out.write_all(b"!\n")?;
    }
    TextRows::lines(".", "O").write(out, context, "\n")
}

pub(crate) fn write_text(out: &mut Output, context: WriteContext) -> Result<()> {
    TextRows::lines("^", "X").write(out, context, "\n")
}
