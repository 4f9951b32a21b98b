use std::io::Write;

use crate::Result;
use crate::shared::WINDOW_WORDS;
use crate::shared::context::{Output, WriteContext};

/// The text that a format writes for cells, and between them.
#[derive(Default)]
pub(crate) struct TextRows {
    pub dead: &'static str,
    pub alive: &'static str,
    /// What goes between two cells, and between two rows.
    pub between_cells: &'static str,
    pub between_rows: &'static str,
    /// A row wraps to a new line after this many cells, a multiple of 8; 0 for no wrapping.
    pub cells_per_line: u64,
}

impl TextRows {
    /// A line for each row.
    pub fn lines(dead: &'static str, alive: &'static str) -> Self {
        Self { dead, alive, between_rows: "\n", ..Self::default() }
    }

    /// Writes every cell of the board, and then `end`.
    pub fn write(&self, out: &mut Output, context: WriteContext, end: &str) -> Result<()> {
        let WriteContext { board, bounds, .. } = context;
        let byte_texts: Vec<String> = (0..=u8::MAX).map(|byte| self.text_of(byte, 8)).collect();
        for area in bounds.strips_or_row_parts(WINDOW_WORDS) {
            let window = board.window(area)?;
            for y in area.rows() {
                let bytes = window.row(y).iter().flat_map(|word| word.to_le_bytes());
                for (x, byte) in area.columns().step_by(8).zip(bytes) {
                    let separator = self.separator_before(x.abs_diff(bounds.x), y > bounds.y);
                    out.write_all(separator.as_bytes())?;
                    match area.columns().end.abs_diff(x) {
                        8.. => out.write_all(byte_texts[usize::from(byte)].as_bytes())?,
                        count => out.write_all(self.text_of(byte, count).as_bytes())?,
                    }
                }
            }
        }
        Ok(out.write_all(end.as_bytes())?)
    }

    fn separator_before(&self, column: u64, is_later_row: bool) -> &'static str {
        match column {
            0 if is_later_row => self.between_rows,
            0 => "",
            _ if column.is_multiple_of(self.cells_per_line) => "\n",
            _ => self.between_cells,
        }
    }

    /// The lowest `count` bits of `byte`.
    fn text_of(&self, byte: u8, count: u64) -> String {
        let cells = (0..count).map(|bit| if byte >> bit & 1 == 1 { self.alive } else { self.dead });
        cells.collect::<Vec<_>>().join(self.between_cells)
    }
}
