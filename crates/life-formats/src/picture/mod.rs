//! Pictures of boards, with a line for each row and a character for each cell.
//!
//! ```text
//! !Name: Glider
//! .O.                 ^X^
//! ..O                 ^^X
//! OOO                 XXX
//! ```
//!
//! One with a `!` comment or with `O` for alive is a `.cells` pattern, which lies on the open
//! plane. Any other is a text board, with dead edges.

mod palette;
mod reader;

use std::io::Write;

use life_core::{Rect, View};
use palette::Palette;
pub(crate) use reader::read;

use crate::comments::Labels;
use crate::scanner::Head;
use crate::spelling::Spelling;
use crate::write::Output;
use crate::{Metadata, Result};

pub(crate) fn recognizes(head: Head) -> bool {
    Palette::of(head).is_some_and(|palette| palette.is_whole())
}

pub(crate) fn write_cells(
    out: &mut Output,
    board: View,
    bounds: Rect,
    metadata: &Metadata,
) -> Result<()> {
    Labels { name: "!Name: ", author: "!Author: ", comment: "!" }.write(out, metadata)?;
    if *metadata == Metadata::default() && board.population()? == 0 {
        // With no `O` either, it would be a text board.
        out.write_all(b"!\n")?;
    }
    Spelling::lines(".", "O").write(out, board, bounds, "\n")
}

pub(crate) fn write_text(out: &mut Output, board: View, bounds: Rect) -> Result<()> {
    Spelling::lines("^", "X").write(out, board, bounds, "\n")
}
