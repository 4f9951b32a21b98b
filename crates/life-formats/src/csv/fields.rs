//! The fields of a line, and whether they make a row, a header or a title.

use crate::Separator;
use crate::shared::raster::{Value, unquoted};

pub(super) fn ends_field(separator: Separator, byte: u8) -> bool {
    byte == separator.byte() || byte == b'\t' && separator == Separator::Space
}

/// A line near the top of the file, split into fields to find where the rows begin.
pub(super) struct Fields<'a> {
    line: &'a [u8],
    pub separator: Separator,
    /// `None` for an empty field. Trailing empty fields are dropped.
    pub values: Vec<Option<Value>>,
}

fn texts(line: &[u8], separator: Separator) -> impl Iterator<Item = &[u8]> + Clone {
    let fields = line.split(move |&byte| ends_field(separator, byte)).map(unquoted);
    fields.filter(move |field| separator != Separator::Space || !field.is_empty())
}

impl<'a> Fields<'a> {
    pub fn of(line: &'a [u8]) -> Self {
        use Separator::{Bar, Comma, Semicolon, Space, Tab};
        let inner = line.trim_ascii();
        // In order of priority: in a line with `;`, `|` or a tab, a comma is a decimal comma.
        let mut separators = [Semicolon, Bar, Tab, Comma, Space].into_iter();
        let is_padded_by_tabs = inner.windows(2).any(|pair| pair == b",\t");
        let separator = separators.find(|&separator| {
            inner.contains(&separator.byte()) && !(separator == Tab && is_padded_by_tabs)
        });
        let separator = separator.unwrap_or(if line.starts_with(b"\t") { Tab } else { Comma });

        let fields = texts(line, separator);
        let mut values: Vec<_> =
            fields.map(|field| (!field.is_empty()).then(|| value(field, separator))).collect();
        while values.pop_if(|value| value.is_none()).is_some() {}
        Self { line, separator, values }
    }

    pub fn cells(&self) -> usize {
        self.values.iter().filter_map(|&value| value?.cell()).count()
    }

    pub fn is_row(&self) -> bool {
        let words = self.values.iter().filter(|&&value| value == Some(Value::Other)).count();
        words == 0 || self.cells() > words
    }

    /// Whether this line, which has words in it, could be one more row like `row`.
    pub fn resembles(&self, row: &Self) -> bool {
        // Such as "Generation 0".
        let is_numbered = self.separator == Separator::Space
            && matches!(self.values[..], [Some(Value::Other), _]);
        let is_alike = (self.separator, self.values.len()) == (row.separator, row.values.len());
        is_alike && self.cells() > 0 && !is_numbered || self.is_in_other_symbols(row)
    }

    /// Whether this line is as long as `row`, and holds cells such as `.,X,.` or `no,yes,no`.
    /// Column names, in contrast, are words that differ from each other.
    fn is_in_other_symbols(&self, row: &Self) -> bool {
        if self.is_plaintext_row(row.values.len()) {
            return true;
        }
        let fields = texts(self.line, self.separator);
        let lengths = row.values.len().max(2)..=texts(row.line, row.separator).count();
        if self.separator != row.separator || !lengths.contains(&fields.clone().count()) {
            return false;
        }
        let is_symbol = |field: &[u8]| {
            let text = String::from_utf8_lossy(field);
            text.chars().count() == 1
                && text.chars().all(|c| !c.is_alphabetic() || "XxOo".contains(c))
        };
        let mut words: Vec<_> = fields.filter(|field| !field.is_empty()).collect();
        let count = words.len();
        words.sort_unstable();
        words.dedup();
        let are_repeated = words.len() <= 2 && words.len() < count;
        words.iter().all(|word| is_symbol(word))
            || are_repeated && words.iter().all(|word| word.iter().any(u8::is_ascii_alphabetic))
    }

    /// Whether the line is a plaintext row of this many cells, such as `.*.`.
    fn is_plaintext_row(&self, cells: usize) -> bool {
        let line = self.line.trim_ascii();
        line.len() == cells
            && line.iter().all(|byte| b".^-_*#@OoXx".contains(byte))
            && line.iter().any(|&byte| byte != line[0])
    }

    /// Whether this is the header of a data frame as pandas prints it: right-aligned names, with
    /// none above the first column, which numbers the rows.
    pub fn is_printed_header(&self, rows_below: impl Iterator<Item = &'a [u8]>) -> bool {
        let mut rows = rows_below.take(3).map(Self::of).peekable();
        let first_number = rows.peek().and_then(|row| *row.values.first()?);
        let is_numbered = |(number, row): (u32, Self)| {
            row.separator == Separator::Space
                && row.values.first() == Some(&Some(Value::Number(number.into())))
                && row.values.len() == self.values.len() + 1
                && row.line.trim_ascii_end().len() == self.line.trim_ascii_end().len()
        };
        let Some(from_one) = first_number.and_then(Value::cell) else { return false };
        self.line.starts_with(b" ") && (from_one.into()..).zip(rows).all(is_numbered)
    }

    /// `None` if this line is not a header, and otherwise whether it has an index column.
    /// `is_cut` means that the head ends inside the line, so its last field is unreliable.
    pub fn header(&self, is_cut: bool, row_below: Option<&Self>) -> Option<bool> {
        let values = &self.values[..self.values.len().saturating_sub(is_cut.into())];
        let counts = |first: u32, values: &[Option<Value>]| {
            (first..).zip(values).all(|(n, &value)| value == Some(Value::Number(n.into())))
        };
        let are_names = |names: &[Option<Value>]| {
            row_below.is_some_and(|row| row.values.len() == names.len() + 1)
                && names.iter().all(|&name| name == Some(Value::Other))
        };
        match values {
            // `0,1` is a row.
            [_, _, _, ..] if counts(0, values) => Some(false),
            [_, _, ..] if counts(1, values) => Some(false),
            [None, rest @ ..] if !rest.is_empty() => {
                (counts(0, rest) || rest.len() > 1 && counts(1, rest) || are_names(rest))
                    .then_some(true)
            }
            [Some(Value::Other), rest @ ..]
                if rest.len() > 2
                    && (counts(0, rest)
                        || counts(1, rest) && self.separator != Separator::Space) =>
            {
                Some(true)
            }
            _ => None,
        }
    }
}

pub(super) fn value(field: &[u8], separator: Separator) -> Value {
    if separator != Separator::Space && field.contains(&b',') {
        let with_point = field.iter().map(|&byte| if byte == b',' { b'.' } else { byte });
        return Value::of(&with_point.collect::<Vec<_>>());
    }
    Value::of(field)
}
