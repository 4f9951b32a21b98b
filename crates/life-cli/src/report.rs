//! What the commands that describe something print: labelled lines, or one JSON object.

use anyhow::Result;
use life_run::escape_control;
use serde::Serialize;

/// A line for each field that has a value.
pub fn labelled_lines<'a>(fields: impl IntoIterator<Item = (&'a str, Option<String>)>) -> String {
    let line = |(label, value): (&str, Option<String>)| {
        Some(format!("{label:12}{}\n", escape_control(value?)))
    };
    fields.into_iter().filter_map(line).collect()
}

pub fn json_line(value: &impl Serialize) -> Result<String> {
    // JSON leaves some control characters unescaped, and a terminal would obey them.
    let escaped =
        |c: char| if c.is_control() { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    Ok(serde_json::to_string(value)?.chars().map(escaped).collect::<String>() + "\n")
}
