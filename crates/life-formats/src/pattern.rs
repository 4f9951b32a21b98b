//! The result of reading a file.

use life_core::Board;

use crate::{Format, Metadata, Style};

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
}
