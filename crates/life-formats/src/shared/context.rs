//! What each format's reader and writer is given.

use std::io::{BufWriter, Write};

use life_core::MemoryBudget;

use crate::Style;
use crate::shared::comments::Comments;

pub(crate) type Output<'a> = BufWriter<&'a mut dyn Write>;

/// What a format's reader is given, and finds out, apart from the board.
#[derive(Default)]
pub(crate) struct ReadContext {
    pub memory: MemoryBudget,
    pub comments: Comments,
    pub style: Style,
    pub has_cells_extension: bool,
    /// Whether the board was pasted with a post or a reply round it.
    pub is_in_prose: bool,
    pub left_out: Option<&'static str>,
}

impl ReadContext {
    /// Records a part of the file that is [left out](crate::Pattern::left_out) of the pattern.
    pub fn leave_out(&mut self, part: &'static str) {
        self.left_out.get_or_insert(part);
    }

    pub fn leave_out_prose(&mut self) {
        self.is_in_prose = true;
        self.leave_out("the text round the board");
    }
}
