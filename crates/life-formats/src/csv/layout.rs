//! Finding a matrix's separator and its first row, below any titles and header.

use crate::Separator;
use crate::raster::Value;
use crate::scanner::Head;

#[derive(Default)]
pub(super) struct Layout {
    pub separator: Separator,
    /// The bytes of titles.
    pub start: usize,
    /// Whether a header comes next, and if all of it was seen, how many columns of cells it names.
    pub header: Option<Option<u64>>,
    /// Whether each row begins with a label.
    pub has_index: bool,
}

pub(crate) fn recognizes(head: Head) -> bool {
    Layout::of(head).is_some()
}

/// Whether this is a matrix that uses only the characters of a picture: `0 1`, or a column of `1.0`.
pub(crate) fn would_pass_for_a_picture(head: Head) -> bool {
    let is_float = |line: &[u8]| match line {
        [b'0' | b'1', b'.', b'0', zeros @ ..] => zeros.iter().all(|&byte| byte == b'0'),
        _ => false,
    };
    let mut lines = head.lines().map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    // The last line of the head may be cut anywhere.
    let whole_lines = lines.clone().count().saturating_sub((!head.is_whole).into());
    let is_column = whole_lines > 0 && lines.clone().take(whole_lines).all(is_float);
    let has_gaps =
        |line: &[u8]| !line.starts_with(b"!") && line.iter().any(u8::is_ascii_whitespace);
    is_column || lines.any(has_gaps) && recognizes(head)
}

impl Layout {
    pub fn of(head: Head) -> Option<Self> {
        const MOST_TITLES: usize = 100;
        let lines = head.lines().scan(0, |next, line| {
            let start = std::mem::replace(next, *next + line.len() + 1);
            Some((start, line))
        });
        let is_blank = |line: &[u8]| line.iter().all(|byte| b" \t,;|\"".contains(byte));
        let mut lines = lines.filter(|(_, line)| !is_blank(line) && !is_comment(line));
        for titles in 0..MOST_TITLES {
            let (start, line) = lines.next()?;
            let fields = Fields::of(line);
            let is_cut = !head.is_whole && start + line.len() == head.bytes.len();
            let next = lines.clone().next().map(|(_, line)| Fields::of(line));
            let has_rows_below = next.is_some_and(|next| next.is_row() && next.cells() > 0);
            let mut layout = Self { separator: fields.separator, start, ..Self::default() };

            // Below some words, a lone number is more likely prose than a board.
            let is_sure = has_rows_below
                || fields.cells() > 1
                || titles == 0 && !head.bytes[..start].contains(&b'#');
            if let Some(has_index) =
                fields.header(is_cut).filter(|_| has_rows_below || fields.is_row())
            {
                let columns = fields.values.len() as u64 - u64::from(has_index);
                (layout.header, layout.has_index) = (Some((!is_cut).then_some(columns)), has_index);
                return Some(layout);
            } else if fields.is_row() && is_sure {
                return Some(layout);
            } else if !may_be_a_title(line) {
                return None;
            }
        }
        None
    }

    pub fn ends_field(&self, byte: u8) -> bool {
        ends_field(self.separator, byte)
    }

    /// Whether it is a blank that may stand before a field.
    pub fn is_padding(&self, byte: u8) -> bool {
        byte == b' ' || byte == b'\t' && self.separator != Separator::Tab
    }
}

/// numpy writes its headers and footers so. `#N/A` is a spreadsheet's error in place of a cell.
pub(super) fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii_start(), [b'#'] | [b'#', b' ' | b'\t' | b'#' | b'\r' | b'\n', ..])
}

/// Neither binary data nor the start of an array is.
fn may_be_a_title(line: &[u8]) -> bool {
    let is_binary = line.iter().any(|&byte| byte.is_ascii_control() && byte != b'\t');
    !is_binary && !line.trim_ascii_start().starts_with(b"[")
}

fn ends_field(separator: Separator, byte: u8) -> bool {
    byte == separator.byte() || byte == b'\t' && separator == Separator::Space
}

/// One of the first lines.
struct Fields {
    separator: Separator,
    /// `None` for an empty field. Those at the end are left out.
    values: Vec<Option<Value>>,
}

impl Fields {
    fn of(line: &[u8]) -> Self {
        use Separator::{Bar, Comma, Semicolon, Space, Tab};
        let inner = line.trim_ascii();
        // A comma beside any of the first three is a decimal comma.
        let mut separators = [Semicolon, Bar, Tab, Comma, Space].into_iter();
        let is_padded_by_tabs = inner.windows(2).any(|pair| pair == b",\t");
        let separator = separators.find(|&separator| {
            inner.contains(&separator.byte()) && !(separator == Tab && is_padded_by_tabs)
        });
        let separator = separator.unwrap_or(if line.starts_with(b"\t") { Tab } else { Comma });

        let fields = line.split(|&byte| ends_field(separator, byte)).map(unquoted);
        let fields = fields.filter(|field| separator != Space || !field.is_empty());
        let mut values: Vec<_> =
            fields.map(|field| (!field.is_empty()).then(|| value(field, separator))).collect();
        while values.pop_if(|value| value.is_none()).is_some() {}
        Self { separator, values }
    }

    fn cells(&self) -> usize {
        self.values.iter().filter_map(|&value| value?.cell()).count()
    }

    /// Whether it is meant as a row. One with a slip in it must be refused, not dropped as a title.
    fn is_row(&self) -> bool {
        let words = self.values.iter().filter(|&&value| value == Some(Value::Other)).count();
        let begins_with_a_word = self.values.first() == Some(&Some(Value::Other));
        words == 0 || self.cells() > words || self.cells() == words && !begins_with_a_word
    }

    /// If it is a header, whether it has an index column.
    fn header(&self, is_cut: bool) -> Option<bool> {
        let values = &self.values[..self.values.len().saturating_sub(is_cut.into())];
        let counts = |values: &[Option<Value>]| {
            (0..).zip(values).all(|(n, &value)| value == Some(Value::Number(f64::from(n))))
        };
        let are_words = |values: &[Option<Value>]| values.iter().all(|&v| v == Some(Value::Other));
        match values {
            // `0,1` is a row.
            [_, _, _, ..] if counts(values) => Some(false),
            [None, rest @ ..] if !rest.is_empty() && (counts(rest) || are_words(rest)) => {
                Some(true)
            }
            [Some(Value::Other), rest @ ..] if rest.len() > 2 && counts(rest) => Some(true),
            _ => None,
        }
    }
}

pub(super) fn unquoted(field: &[u8]) -> &[u8] {
    match field.trim_ascii() {
        [b'"', inner @ .., b'"'] | [b'\'', inner @ .., b'\''] => inner.trim_ascii(),
        field => field,
    }
}

pub(super) fn value(field: &[u8], separator: Separator) -> Value {
    if separator != Separator::Space && field.contains(&b',') {
        let with_point = field.iter().map(|&byte| if byte == b',' { b'.' } else { byte });
        return Value::of(&with_point.collect::<Vec<_>>());
    }
    Value::of(field)
}
