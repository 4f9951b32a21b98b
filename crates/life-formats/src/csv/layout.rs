//! Finding a matrix's separator and its first row, below any titles and header.

use super::fields::Fields;
use crate::Separator;
use crate::shared::scanner::Head;

#[derive(Default)]
pub(super) struct Layout {
    pub separator: Separator,
    /// The offset of the header or the first row, after any titles.
    pub start: usize,
    /// Whether a header line follows the titles.
    pub has_header: bool,
    /// The number of cell columns that the header names, if the whole header is in the head.
    pub header_width: Option<u64>,
    /// Whether each row begins with a label.
    pub has_index: bool,
}

pub(crate) fn recognizes(head: Head) -> bool {
    Layout::of(head).is_some()
}

/// Whether the input is a matrix with no prose or source code from its first row on.
pub(crate) fn is_bare(head: Head) -> bool {
    let is_code_or_markup = |byte| {
        matches!(byte, b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'`' | b'~' | b'$' | b'!' | b'>')
    };
    // With no early exit, the compiler turns this loop into vector instructions.
    let has_code_or_markup =
        |rows: &[u8]| rows.iter().fold(false, |found, &byte| found | is_code_or_markup(byte));
    Layout::of(head).is_some_and(|layout| !has_code_or_markup(&head.bytes[layout.start..]))
}

pub(crate) fn has_index(head: Head) -> bool {
    Layout::of(head).is_some_and(|layout| layout.has_index)
}

/// Whether this is a matrix with only the characters of plaintext: `0 1`, or a column of `1.0`.
pub(crate) fn could_be_plaintext(head: Head) -> bool {
    let is_float = |line: &[u8]| match line {
        [b'0' | b'1', b'.', b'0', zeros @ ..] => zeros.iter().all(|&byte| byte == b'0'),
        _ => false,
    };
    let mut lines = head.trimmed_lines();
    // The last line of the head may be cut anywhere.
    let whole_lines = lines.clone().count().saturating_sub((!head.is_whole).into());
    let is_column = whole_lines > 0 && lines.clone().take(whole_lines).all(is_float);
    let has_gaps =
        |line: &[u8]| !line.starts_with(b"!") && line.iter().any(u8::is_ascii_whitespace);
    is_column || lines.any(has_gaps) && recognizes(head)
}

impl Layout {
    pub fn of(head: Head) -> Option<Self> {
        const MAX_TITLES: usize = 100;
        let lines = head.lines_with_offsets();
        let is_blank = |line: &[u8]| line.iter().all(|byte| b" \t,;|\"".contains(byte));
        let mut lines = lines.filter(|(_, line)| !is_blank(line) && !is_comment(line));
        let mut titles: Vec<(usize, Fields)> = Vec::new();
        while titles.len() < MAX_TITLES {
            let (start, line) = lines.next()?;
            let fields = Fields::of(line);
            let is_cut = !head.is_whole && start + line.len() == head.bytes.len();
            let next = lines.clone().next().map(|(_, line)| Fields::of(line));
            let row_below = next.filter(|next| next.is_row() && next.cells() > 0);
            let layout = Self { separator: fields.separator, start, ..Self::default() };

            // Below some words, a lone number is more likely prose than a board.
            let is_first = head.bytes[..start].trim_ascii().is_empty();
            let is_sure = is_first || row_below.is_some() || fields.cells() > 1;
            if fields.is_printed_header(lines.clone().map(|(_, line)| line)) {
                let columns = fields.values.len() as u64;
                let layout = Self { separator: Separator::Space, has_index: true, ..layout };
                return Some(Self { has_header: true, header_width: Some(columns), ..layout });
            } else if let Some(has_index) = fields.header(is_cut, row_below.as_ref()) {
                let columns = fields.values.len() as u64 - u64::from(has_index);
                let header_width = (!is_cut).then_some(columns);
                return Some(Self { has_header: true, header_width, has_index, ..layout });
            } else if fields.is_row() && is_sure {
                // Start at any "title" that resembles this row, so that its typo is reported.
                let damaged = titles.iter().find(|(_, title)| title.resembles(&fields));
                let start = damaged.map_or(start, |&(start, _)| start);
                return Some(Self { start, ..layout });
            } else if !may_be_a_title(line) {
                return None;
            }
            titles.push((start, fields));
        }
        None
    }

    /// Whether `byte` is whitespace to skip before a field.
    pub fn is_padding(&self, byte: u8) -> bool {
        byte == b' ' || byte == b'\t' && self.separator != Separator::Tab
    }
}

/// numpy begins its headers and footers with `# `. `#N/A` is no comment but a spreadsheet's error.
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'#'] | [b'#', b' ' | b'\t' | b'#' | b'\r' | b'\n', ..])
}

/// Any line may be a title, except binary data and a row of JSON or plaintext.
fn may_be_a_title(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_binary = line.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t');
    let is_plaintext_row = line.len() > 1 && line.iter().all(|byte| b".^OX".contains(byte));
    !is_binary && !is_plaintext_row && !line.starts_with(b"[")
}
