//! Life 1.06: after `#Life 1.06`, a line `x y` for each live cell, in any order.

use std::io::Write;

use life_core::{Board, BoardBuilder, Rule, Run};

use crate::Result;
use crate::life105::{self, Directives};
use crate::shared::context::{Output, ReadContext, WriteContext};
use crate::shared::scanner::Scanner;

pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<Board> {
    let mut cells = BoardBuilder::new().with_memory(context.memory);
    let mut directives = Directives { is_life106: true, ..Directives::default() };
    let mut last = None;
    while directives.read(scanner, context)? {
        let place = scanner.place();
        let (x, y) = place.parse_position(scanner.short_line()?)?;
        if last.replace((x, y)) != Some((x, y)) {
            cells.add(Run { x, y, length: 1 }).map_err(|error| place.board_error(error))?;
            scanner.mark_progress();
        }
    }
    context.style.life106_comments = true;
    if directives.golly_rule.grid.is_some() {
        context.leave_out("the grid");
    }
    context.drop_marks_of(&directives.golly_rule);
    directives.golly_rule.apply_to(cells.finish()?)
}

/// Programs that read this format seldom expect more than coordinates, so comments are written only
/// if the style asks for them, and the rule only if it is not B3/S23.
pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    let WriteContext { board, style, metadata, .. } = context;
    let (mut column, mut row) = (itoa::Buffer::new(), itoa::Buffer::new());
    writeln!(out, "#Life 1.06")?;
    if style.life106_comments {
        life105::LABELS.write(out, metadata)?;
    }
    if board.rule() != Rule::LIFE {
        writeln!(out, "#R {}", life105::rule_text(board.rule()))?;
    }
    for run in board.runs() {
        let run = run?;
        let y = row.format(run.y);
        for x in run.area().columns() {
            for text in [column.format(x), " ", y, "\n"] {
                out.write_all(text.as_bytes())?;
            }
        }
    }
    Ok(())
}
