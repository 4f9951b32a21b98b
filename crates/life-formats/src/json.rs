//! Arrays of rows, as JSON, JavaScript and Python write them: `[[0,1,0],[0,0,1]]`.
//!
//! People paste these from source code, with trailing commas and Python's `True`, which a JSON
//! parser would refuse.

use life_core::{Board, MemoryBudget, View};

use crate::error::quoted;
use crate::matrix::{self, Cells, Spelling};
use crate::scanner::Scanner;
use crate::{Error, Format, Metadata, Output, Result};

pub(crate) fn read(
    scanner: &mut Scanner,
    memory: MemoryBudget,
    metadata: &mut Metadata,
) -> Result<Board> {
    let mut cells = Cells::new(memory);
    let mut width = None;
    let height = read_list(scanner, "\"[\" to begin the board", |scanner, y| {
        let place = scanner.place();
        matrix::check_position(0, y).map_err(|error| place.refused(error))?;
        let length = read_list(scanner, "\"[\" to begin a row", |scanner, x| {
            let place = scanner.place();
            let (alive, is_boolean) = read_cell(scanner)?;
            metadata.booleans |= is_boolean;
            matrix::check_position(x, y)
                .and_then(|()| if alive { cells.add(x, y) } else { Ok(()) })
                .map_err(|error| place.refused(error))
        })?;
        match *width.get_or_insert(length) {
            first if first == length => Ok(()),
            first => Err(place.invalid(format!(
                "row {} has length {length}, but the first row has length {first}",
                y + 1
            ))),
        }
    })?;

    scanner.skip_whitespace()?;
    if scanner.peek()?.is_some() {
        return Err(unexpected(scanner, "nothing after the board's last \"]\"")?);
    }
    Ok(cells.finish(width.unwrap_or(0), height)?)
}

/// Reads `[item, item, ...]`, and returns the number of items.
fn read_list(
    scanner: &mut Scanner,
    opening: &str,
    mut read_item: impl FnMut(&mut Scanner, u64) -> Result<()>,
) -> Result<u64> {
    if !takes(scanner, b'[')? {
        return Err(unexpected(scanner, opening)?);
    }
    let mut count = 0;
    while !takes(scanner, b']')? {
        read_item(scanner, count)?;
        count += 1;
        if !takes(scanner, b',')? && scanner.peek()? != Some(b']') {
            return Err(unexpected(scanner, "\",\" or \"]\"")?);
        }
    }
    Ok(count)
}

/// Skips whitespace, and takes `symbol` if it comes next.
fn takes(scanner: &mut Scanner, symbol: u8) -> Result<bool> {
    scanner.skip_whitespace()?;
    Ok(scanner.next_if(|byte| byte == symbol)?.is_some())
}

/// Returns whether the cell is alive, and whether it is spelt as a boolean.
fn read_cell(scanner: &mut Scanner) -> Result<(bool, bool)> {
    const LONGEST_VALUE: usize = 64;
    let place = scanner.place();
    let ahead = scanner.ahead(LONGEST_VALUE)?;
    let end = ahead.iter().position(|byte| b",[]".contains(byte) || byte.is_ascii_whitespace());
    if end.is_none() && ahead.len() < LONGEST_VALUE {
        return Err(place.truncated(CLOSING));
    }
    let value = &ahead[..end.unwrap_or(ahead.len())];
    let cell = match value {
        b"" => return Err(unexpected(scanner, "a cell, 0 or 1")?),
        b"0" | b"1" => (value == b"1", false),
        _ if value.eq_ignore_ascii_case(b"false") => (false, true),
        _ if value.eq_ignore_ascii_case(b"true") => (true, true),
        _ => match str::from_utf8(value).map(str::parse::<f64>) {
            Ok(Ok(number @ (0.0 | 1.0))) => (number == 1.0, false),
            _ => {
                let problem = format!("a cell is 0 or 1, or true or false, not {}", quoted(value));
                return Err(place.invalid(problem));
            }
        },
    };
    for _ in 0..value.len() {
        scanner.next()?;
    }
    Ok(cell)
}

const CLOSING: &str = "a \"]\" is missing";

/// The error for finding the next character in place of what was `expected`.
fn unexpected(scanner: &mut Scanner, expected: &str) -> Result<Error> {
    let place = scanner.place();
    let Some(byte) = scanner.next()? else { return Ok(place.truncated(CLOSING)) };
    let found = quoted(scanner.finish_char(byte)?.to_string());
    Ok(place.invalid(format!("expected {expected}, but found {found}")))
}

pub(crate) fn write(out: &mut Output, board: View, metadata: &Metadata) -> Result<()> {
    let (dead, alive) = if metadata.booleans { ("false", "true") } else { ("0", "1") };
    let spelling = Spelling {
        format: Format::Json,
        board: ["[", "]\n"],
        row: ["[", "]"],
        separator: ",",
        dead,
        alive,
    };
    matrix::write(out, board, board.bounds(), &spelling)
}
