//! Tests of the public API, and the helpers that they share.

mod apgcode;
mod cases;
mod limits;
mod pasting;
mod reading;
mod round_trip;
mod writing;

use life_core::Board;
use life_formats::{Error, Pattern, WriteOptions};

fn read(input: impl AsRef<[u8]>) -> Pattern {
    let text = String::from_utf8_lossy(input.as_ref());
    life_formats::read(input.as_ref()).unwrap_or_else(|error| panic!("{text:.300} gave {error}"))
}

/// Checks that the input is refused with a message that contains `words`, and returns the error.
fn assert_refused(input: impl AsRef<[u8]>, words: &str) -> Error {
    let text = format!("{:.300}", String::from_utf8_lossy(input.as_ref()));
    let error = life_formats::read(input.as_ref()).expect_err(&text);
    assert!(error.to_string().contains(words), "{text:?} gave {error}");
    error
}

fn written(board: &Board, options: &WriteOptions) -> Vec<u8> {
    let mut bytes = Vec::new();
    life_formats::write_with(&mut bytes, board, options).unwrap();
    bytes
}

/// The board's cells as `X` and `.`, with `/` between the rows.
fn picture(board: &Board) -> String {
    let grid = board.to_grid().unwrap();
    let rows = grid.rows().map(|row| row.map(|alive| if alive { 'X' } else { '.' }).collect());
    rows.collect::<Vec<String>>().join("/")
}

fn assert_reads_as(text: &str, expected: &str) {
    let found = picture(&read(text).board);
    assert!(found == expected, "{text:.300} gave {found:.300}");
}
