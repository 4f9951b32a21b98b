//! The fields of a line, and whether they make a row, a header or a title.

use crate::Separator;
use crate::raster::Value;

pub(super) fn ends_field(separator: Separator, byte: u8) -> bool {
    byte == separator.byte() || byte == b'\t' && separator == Separator::Space
}

/// One of the first lines.
pub(super) struct Fields {
    pub separator: Separator,
    /// `None` for an empty field. Those at the end are left out.
    pub values: Vec<Option<Value>>,
}

impl Fields {
    pub fn of(line: &[u8]) -> Self {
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
        is_alike && self.cells() > 0 && !is_numbered
    }

    /// If it is a header, whether it has an index column.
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
            [None, rest @ ..] if !rest.is_empty() => {
                (counts(0, rest) || rest.len() > 1 && counts(1, rest) || are_names(rest))
                    .then_some(true)
            }
            [Some(Value::Other), rest @ ..] if rest.len() > 2 && counts(0, rest) => Some(true),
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
