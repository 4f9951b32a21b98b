//! What B0 means in a file of Golly's formats. We say so in a comment:
//!
//! ```text
//! #C life b0=literal
//! ```
//!
//! Version 1 of our files has no such comment, and always means the literal cells.

use std::io::{self, Write};

use life_core::{B0, Board, Edges, View};

use crate::Metadata;

const PREFIX: &str = "life b0=";

/// How a checkpoint's first comment begins.
const CHECKPOINT: &str = "life checkpoint ";

/// Who has written a file, as far as its text tells.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Writer {
    Ours,
    PossiblyOurs,
    Other,
}

/// Gives the board the meaning of its file, and takes our comment out of the `metadata`.
pub(crate) fn apply(board: Board, metadata: &mut Metadata, writer: Writer) -> Board {
    let comments = &mut metadata.comments;
    if let Some(mark) = comments.iter().position(|comment| parse(comment).is_some())
        && let Some(b0) = parse(&comments.remove(mark))
    {
        return board.with_b0(b0);
    }
    let is_checkpoint = comments.iter().any(|comment| comment.starts_with(CHECKPOINT));
    with_unmarked_meaning(board, if is_checkpoint { Writer::Ours } else { writer })
}

/// Gives the board the meaning of a file that does not say.
pub(crate) fn with_unmarked_meaning(board: Board, writer: Writer) -> Board {
    let (rule, edges) = (board.rule(), board.edges());
    let fits_version_1 = rule.is_life_like() && !matches!(edges, Edges::Surface(_));
    match writer {
        Writer::Ours => board,
        Writer::PossiblyOurs if rule.has_b0() && fits_version_1 => board.with_b0(B0::Unknown),
        _ if rule.has_b0() || edges != Edges::Open => board.with_b0(B0::Golly),
        _ => board,
    }
}

/// Writes our comment if the rule has B0, or if one of the other comments would be taken for it.
pub(crate) fn write(out: &mut impl Write, board: View, metadata: &Metadata) -> io::Result<()> {
    let has_lookalike = metadata.written_lines().any(|line| parse(&line).is_some());
    if board.rule().has_b0() || has_lookalike {
        writeln!(out, "#C {PREFIX}{}", board.b0())?;
    }
    Ok(())
}

fn parse(comment: &str) -> Option<B0> {
    B0::from_name(comment.trim().strip_prefix(PREFIX)?)
}
