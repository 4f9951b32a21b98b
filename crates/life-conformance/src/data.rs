//! Parses the crate's own data files. They are compiled in and tested, so nothing here can fail.

use std::fmt::Debug;
use std::str::FromStr;

use life_core::Grid;
use serde_json::Value;

pub(crate) fn records(lines: &str) -> impl Iterator<Item = Value> {
    lines.lines().map(|line| serde_json::from_str(line).expect("a line of JSON"))
}

pub(crate) fn parsed<T: FromStr<Err: Debug>>(value: &Value) -> T {
    value.as_str().expect("a string").parse().expect("a known name")
}

pub(crate) fn number(value: &Value) -> u64 {
    value.as_u64().expect("a whole number")
}

pub(crate) fn list(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().expect("a list").iter()
}

/// A list of rows such as `".O."`.
pub(crate) fn grid(value: &Value) -> Grid {
    let cells = |row| parsed::<String>(row).chars().map(|cell| cell == 'O').collect();
    Grid::from_rows(&list(value).map(cells).collect::<Vec<Vec<bool>>>())
        .expect("rows of equal length")
}
