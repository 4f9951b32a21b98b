//! A size line above the rows, as programming courses and exercises write boards.
//!
//! ```text
//! Start:          titles
//! 2 3             one or two numbers, on one line or two, in either order
//! .X.
//! ..X
//! Two cells.      notes
//! ```

use life_core::Rect;

use super::line::{Action, LINE_START_BYTES, count_prose_letters, is_fence, is_title};
use crate::shared::scanner::Head;
use crate::{Place, Result};

/// The size, and what has been seen of the lines so far.
#[derive(Clone)]
pub(crate) struct SizedRows {
    sides: [u64; 2],
    /// Whether the size is the first line, so that the file cannot be a matrix with titles.
    pub is_first: bool,
    /// The titles and lines of the size that are still to be skipped, not counting blank lines.
    lines_above: usize,
    rows: u64,
    last_length: usize,
    /// Which bytes have occurred in the rows.
    seen: [bool; 256],
}

impl SizedRows {
    /// The size at the top of `head` if there is one, and the part of `head` that has the rows.
    pub fn find(head: Head) -> Option<(Self, Head)> {
        const MAX_TITLES: usize = 100;
        let lines = head.trimmed_lines().take(MAX_TITLES);
        let titles = lines.take_while(|line| is_title(line) && !is_fence(line)).count();
        let mut lines = head.trimmed_lines().skip(titles);
        let first_line = lines.next()?;
        let sized = |sides, lines: usize| {
            let size = Self {
                sides,
                is_first: titles == 0,
                lines_above: titles + lines,
                rows: 0,
                last_length: 0,
                seen: [false; _],
            };
            let rows = size.rows_in(head);
            (size, rows)
        };

        let (size, rows) = match numbers(first_line)?[..] {
            // These are the first row, and the header, of a matrix that is two cells wide.
            [1, 1] => return None,
            [1, 2] if lines.next()?.len() > 2 => return None,
            [first, second] => return Some(sized([first, second], 1)),
            [first] => {
                let (second_line, third_line) = (lines.next()?, lines.next().unwrap_or_default());
                let two_lines = numbers(second_line).and_then(|numbers| match numbers[..] {
                    [second] => Some(sized([first, second], 2)),
                    _ => None,
                });
                let is_a_row = is_binary(second_line) && second_line.len() == third_line.len();
                two_lines
                    .filter(|(size, rows)| !is_a_row || size.fits_digits(*rows))
                    .unwrap_or_else(|| sized([first, first], 1))
            }
            _ => return None,
        };
        (size.sides != [1, 1] && !size.may_be_cells(rows)).then_some((size, rows))
    }

    /// Whether lines such as `10` are more likely short rows of the 0/1 board below them.
    fn may_be_cells(&self, rows: Head) -> bool {
        // A board whose size is written with only 0 and 1 is at least 10 wide. This allows for
        // rows that lack a cell or two.
        const WIDE: usize = 8;
        let sides = self.sides.map(|side| side.to_string());
        let has_digits = rows.bytes.iter().any(|byte| b"01".contains(byte));
        if !has_digits || !sides.iter().all(|side| is_binary(side.as_bytes())) {
            return false;
        }
        let mut lengths: Vec<_> = rows.trimmed_lines().map(<[u8]>::len).collect();
        lengths.sort_unstable();
        let usual = lengths[lengths.len() / 2];
        let is_mostly_wide = usual >= WIDE
            && sides.iter().all(|side| side.len() < usual)
            && lengths.iter().filter(|&&length| length == usual).count() * 2 >= lengths.len();
        !is_mostly_wide && !self.fits_digits(rows)
    }

    /// Whether these rows have this size, if each byte is a cell.
    fn fits_digits(&self, rows: Head) -> bool {
        let width = rows.trimmed_lines().map(<[u8]>::len).max().unwrap_or(0);
        rows.is_whole && self.fits(width as u64, rows.trimmed_lines().count() as u64)
    }

    fn fits(&self, width: u64, height: u64) -> bool {
        self.sides == [width, height] || self.sides == [height, width]
    }

    fn rows_in<'a>(&self, head: Head<'a>) -> Head<'a> {
        let (mut size, mut start) = (self.clone(), 0);
        for (offset, line) in head.lines_with_offsets() {
            match size.action_for(&line[..line.len().min(LINE_START_BYTES)]) {
                Action::Clear => start = offset + line.len(),
                Action::KeepFrom(_) => {}
                Action::Stop => return Head { bytes: &head.bytes[start..offset], is_whole: true },
            }
        }
        Head { bytes: &head.bytes[start..], ..head }
    }

    pub(super) fn action_for(&mut self, line: &[u8]) -> Action {
        let line = line.trim_ascii();
        if self.lines_above > 0 {
            self.lines_above -= usize::from(!line.is_empty());
            return Action::Clear;
        } else if line.is_empty() {
            return Action::KeepFrom(0);
        } else if self.is_trailing_text(line) {
            return Action::Stop;
        }
        line.iter().for_each(|&byte| self.seen[usize::from(byte)] = true);
        (self.rows, self.last_length) = (self.rows + 1, line.len());
        Action::KeepFrom(0)
    }

    /// Whether a line that is not empty ends the rows. A line that could be a row, even a
    /// mistyped one, does not.
    fn is_trailing_text(&self, line: &[u8]) -> bool {
        let begins_like_a_row = self.seen[usize::from(line[0])];
        match count_prose_letters(line) {
            0 => {
                let is_a_number_or_comment =
                    line.iter().all(u8::is_ascii_digit) || b"#/!-=".contains(&line[0]);
                is_a_number_or_comment
                    && !begins_like_a_row
                    && line.len() != self.last_length
                    && self.sides.contains(&self.rows)
            }
            1 => !begins_like_a_row,
            _ => true,
        }
    }

    /// Refuses a board that is not of this size. The rows ended at `place`.
    pub fn check(&self, Rect { width, height, .. }: Rect, place: Place) -> Result<()> {
        if self.fits(width, height) {
            return Ok(());
        }
        let [first, second] = self.sides;
        Err(place.invalid(format!(
            "the size at the top is {first}x{second}, but the rows below it are {width}x{height}"
        )))
    }
}

/// The numbers in `4 6`, `4,6` or `4x6`. No number may begin with 0.
fn numbers(line: &[u8]) -> Option<Vec<u64>> {
    let text =
        str::from_utf8(line).ok().filter(|_| line.first().is_some_and(u8::is_ascii_digit))?;
    let words = text.split([' ', '\t', ',', ';', 'x', '×']).filter(|word| !word.is_empty());
    words.take(3).map(|word| word.parse().ok().filter(|_| !word.starts_with('0'))).collect()
}

fn is_binary(line: &[u8]) -> bool {
    line.iter().all(|byte| b"01".contains(byte))
}
