//! The result of reading a file.

use life_core::Board;

use crate::{Format, Metadata, Style};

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
    /// Something else that the file has, and that would be lost if this pattern were written over
    /// it, such as `"the title or header above the rows"`. The words are for people to read.
    pub left_out: Option<&'static str>,
}
