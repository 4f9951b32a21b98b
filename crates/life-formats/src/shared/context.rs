use std::io::{BufWriter, Write};

use life_core::{MemoryBudget, Rect, View};

use crate::shared::comments::Comments;
use crate::{Format, GollyRule, Metadata, Style};

pub(crate) type Output<'a> = BufWriter<&'a mut dyn Write>;

/// What a format's writer is asked to write.
#[derive(Clone, Copy)]
pub(crate) struct WriteContext<'a> {
    pub board: View<'a>,
    pub bounds: Rect,
    pub style: Style,
    pub metadata: &'a Metadata,
}

/// The options for a format's reader, and everything that it finds apart from the board.
#[derive(Default)]
pub(crate) struct ReadContext {
    /// The format that the caller asked for, if any.
    pub named_format: Option<Format>,
    pub memory: MemoryBudget,
    pub comments: Comments,
    pub style: Style,
    pub has_cells_extension: bool,
    /// Whether the board was pasted inside a post or a reply.
    pub is_in_prose: bool,
    pub left_out: Option<&'static str>,
    pub is_huge: bool,
    pub has_dropped_marks: bool,
}

impl ReadContext {
    /// Records a part of the file that is [left out](crate::Pattern::left_out) of the pattern.
    pub fn leave_out(&mut self, part: &'static str) {
        self.left_out.get_or_insert(part);
    }

    /// Records that the cells' marks are dropped, if the rule has any.
    pub fn drop_marks_of(&mut self, rule: &GollyRule) {
        if rule.last_marked_state.is_some() {
            self.has_dropped_marks = true;
            self.leave_out("the marks of its History or Super rule");
        }
    }

    pub fn leave_out_prose(&mut self) {
        self.is_in_prose = true;
        self.leave_out("the text around the board");
    }
}
