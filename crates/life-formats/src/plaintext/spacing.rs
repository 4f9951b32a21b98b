//! What the spaces in a plaintext file mean.

use super::alphabet::{Alphabet, rows};
use crate::shared::scanner::Head;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Spacing {
    /// They only indent the rows, or trail after them.
    Margins,
    /// They are the dead cells, as in ` X `.
    DeadCells,
    /// One space or tab separates each cell from the next, as in `^ X ^`.
    AfterEachCell,
}

impl Spacing {
    pub fn of(head: Head, alphabet: &Alphabet) -> Self {
        match alphabet.symbols[..] {
            ['X'] if has_dead_spaces(head) => Self::DeadCells,
            // In `* * *`, the spaces could also be dead cells.
            [only] if alphabet.is_alive(only) => Self::Margins,
            _ if rows(head).all(is_spaced) && rows(head).any(|row| row.iter().any(is_gap)) => {
                Self::AfterEachCell
            }
            _ => Self::Margins,
        }
    }

    /// Whether `byte` is a space or a tab that is not a cell.
    pub fn is_padding(self, byte: u8) -> bool {
        byte == b'\t' || byte == b' ' && self != Self::DeadCells
    }
}

fn has_dead_spaces(head: Head) -> bool {
    let lines =
        head.lines().filter(|line| !line.is_empty() && !line.trim_ascii().starts_with(b"!"));
    let has_both = |line: &[u8]| line.contains(&b' ') && !line.trim_ascii().is_empty();
    // Rows of nothing but spaces count if they complete a rectangle, as around a blinker.
    let width = lines.clone().next().map(<[u8]>::len);
    let is_a_rectangle = lines.clone().all(|line| Some(line.len()) == width);
    !head.is_whole || lines.clone().any(has_both) || is_a_rectangle
}

fn is_spaced(row: &[u8]) -> bool {
    row.split(is_gap).all(|cell| String::from_utf8_lossy(cell).chars().count() == 1)
}

fn is_gap(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t')
}
