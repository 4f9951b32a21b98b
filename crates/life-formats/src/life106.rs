//! Life 1.06: after `#Life 1.06`, a line `x y` for each live cell, in any order.

use std::io::Write;

use life_core::{Board, BoardBuilder, Run, View};

use crate::Result;
use crate::life105::Directives;
use crate::read::Notes;
use crate::scanner::Scanner;
use crate::write::Output;

pub(crate) fn read(scanner: &mut Scanner, notes: &mut Notes) -> Result<Board> {
    let mut cells = BoardBuilder::new().with_memory(notes.memory);
    let (mut directives, mut last) = (Directives::default(), None);
    while directives.read(scanner, notes)? {
        let place = scanner.place();
        let (x, y) = place.position(scanner.short_line()?)?;
        if last.replace((x, y)) != Some((x, y)) {
            cells.add(Run { x, y, length: 1 }).map_err(|error| place.refused(error))?;
            scanner.note_cells();
        }
    }
    directives.universe.settle(cells.finish()?)
}

pub(crate) fn write(out: &mut Output, board: View) -> Result<()> {
    let (mut column, mut row) = (itoa::Buffer::new(), itoa::Buffer::new());
    writeln!(out, "#Life 1.06")?;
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
