//! Spreadsheets in which one character, the mark, is a live cell and an empty field a dead one.
//!
//! ```text
//! ,X,
//! ,,X
//! X,X,X
//! ```

use life_core::Board;

use crate::error::quoted;
use crate::shared::context::ReadContext;
use crate::shared::raster::{MAX_VALUE_BYTES, Raster, unquoted};
use crate::shared::scanner::{Head, Scanner, is_line_end, until};
use crate::{Result, Separator};

pub(crate) enum MarkSheet {
    Of(Separator),
    /// The file could also be plaintext in which the separators are the dead cells.
    Ambiguous,
}

impl MarkSheet {
    pub fn find(head: Head) -> Option<Self> {
        use Separator::{Bar, Comma, Semicolon, Tab};
        [Tab, Comma, Semicolon, Bar].into_iter().find_map(|separator| Self::with(separator, head))
    }

    fn with(separator: Separator, head: Head) -> Option<Self> {
        let byte = separator.byte();
        // The last field of the head may be cut anywhere.
        let last_end = || head.bytes.iter().rposition(|&end| end == byte || is_line_end(end));
        let end = if head.is_whole { head.bytes.len() } else { last_end()? };
        let is_row = |line: &&[u8]| line.iter().any(|&byte| byte != b' ');
        let lines = Head { bytes: &head.bytes[..end], ..head }.lines().filter(is_row);

        let (mut mark, mut has_gap, mut has_marks_and_separators) = (None, false, false);
        let mut rows = Vec::new();
        for line in lines {
            let (mut fields, mut marks) = (0, 0);
            for field in line.split(|&found| found == byte) {
                if is_marked(field, separator, &mut mark)? {
                    has_gap |= marks < fields;
                    marks += 1;
                }
                fields += 1;
            }
            has_gap |= marks == 0 || marks + 1 < fields;
            has_marks_and_separators |= marks > 0 && fields > 1;
            rows.push((line, fields));
        }
        let has_enough_rows = rows.len() > 1 || mark == Some('X');
        if head.is_whole && !(has_enough_rows && has_marks_and_separators) {
            return None;
        }
        let whole_rows = &rows[..rows.len().saturating_sub((!head.is_whole).into())];
        let &(first, columns) = rows.first().filter(|_| rows.iter().any(|row| row.1 > 1))?;
        let has_equal_fields = whole_rows.iter().all(|&(_, fields)| fields == columns);
        let has_equal_lines = whole_rows.iter().all(|(line, _)| line.len() == first.len());
        let is_a_column = whole_rows.iter().all(|&(line, _)| line.trim_ascii_start().len() == 1);
        let is_framed = |line: &[u8]| line.starts_with(b"|") && line.ends_with(b"|");

        match (mark, separator) {
            // Plaintext that is one cell wide, and indented.
            (_, Separator::Tab) if is_a_column && has_equal_fields && head.is_whole => None,
            // A matrix of ones may have a separator at the end of each row.
            (Some('1'), _) if !has_gap || !has_equal_fields && separator != Separator::Tab => None,
            // Editors trim the tabs at the end of a line, so short rows are usual.
            (_, Separator::Tab) => Some(Self::Of(separator)),
            (Some('X'), _) if !has_equal_fields => (!has_equal_lines).then_some(Self::Ambiguous),
            _ if whole_rows.iter().all(|(line, _)| is_framed(line)) && is_framed(first) => {
                Some(Self::Ambiguous)
            }
            _ => Some(Self::Of(separator)),
        }
    }
}

/// Whether a field has the sheet's `mark`, which is the first one seen. `None` if the field is
/// neither that mark nor empty.
fn is_marked(field: &[u8], separator: Separator, mark: &mut Option<char>) -> Option<bool> {
    const NEVER_ALIVE: &str = "023456789.^-_,;|";
    // Beside tabs and bars, spaces may be the dead cells of plaintext.
    let may_be_padded = matches!(separator, Separator::Comma | Separator::Semicolon);
    if !may_be_padded && field.contains(&b' ') {
        return None;
    }
    let mut symbols = str::from_utf8(unquoted(field)).ok()?.chars();
    let Some(symbol) = symbols.next().map(|symbol| symbol.to_ascii_uppercase()) else {
        return Some(false);
    };
    let is_a_mark =
        !NEVER_ALIVE.contains(symbol) && !symbol.is_control() && !symbol.is_whitespace();
    (is_a_mark && symbols.next().is_none() && *mark.get_or_insert(symbol) == symbol).then_some(true)
}

/// As in plaintext, short rows are padded, and an empty line between rows is a dead row.
pub(super) fn read(
    scanner: &mut Scanner,
    separator: Separator,
    context: &mut ReadContext,
) -> Result<Board> {
    context.style.separator = separator;
    let (mut raster, mut mark) = (Raster::new(context.memory), None);
    while scanner.peek()?.is_some() {
        scanner.skip_while(|byte| byte == b' ')?;
        if scanner.peek()?.is_none_or(is_line_end) {
            raster.skip_row();
            scanner.next()?;
            continue;
        }
        loop {
            let (place, ahead) = (scanner.place(), scanner.ahead(MAX_VALUE_BYTES)?);
            let length = until(ahead, |byte| byte == separator.byte() || is_line_end(byte)).len();
            let alive = is_marked(&ahead[..length], separator, &mut mark);
            let Some(alive) = alive.filter(|_| length < MAX_VALUE_BYTES) else {
                let (row, found) = (raster.y + 1, quoted(&ahead[..length]));
                let problem =
                    format!("in row {row}, a field must be empty or the live mark, not {found}");
                return Err(place.invalid(problem));
            };
            scanner.skip(length);
            raster.push(scanner, alive)?;
            if scanner.next()? != Some(separator.byte()) {
                break;
            }
        }
        raster.end_row(scanner)?;
    }
    raster.finish()
}
