//! Arrays of rows, as JSON, JavaScript and Python write them: `[[0,1,0],[0,0,1]]`.
//!
//! People paste these from source code, with trailing commas and Python's `True`, which a JSON
//! parser would refuse.

use std::io::Write;

use life_core::{Board, Rect, View};

use crate::error::quoted;
use crate::raster::{LONGEST_VALUE, Raster, Value, not_a_cell};
use crate::read::Notes;
use crate::scanner::Scanner;
use crate::spelling::Spelling;
use crate::write::Output;
use crate::{Error, Result};

pub(crate) fn read(scanner: &mut Scanner, notes: &mut Notes) -> Result<Board> {
    let (mut raster, mut width) = (Raster::new(notes.memory), None);
    read_list(scanner, "\"[\" to begin the board", |scanner| {
        let place = scanner.place();
        read_list(scanner, "\"[\" to begin a row", |scanner| {
            let booleans = notes.style.booleans;
            raster.push_usual(scanner, u64::MAX, |bytes| usual_cell(bytes, booleans))?;
            let (alive, is_boolean) = read_cell(scanner)?;
            notes.style.booleans |= is_boolean;
            raster.push(scanner, alive)
        })?;
        raster.end_even_row(scanner, place, &mut width)
    })?;

    // The end of a statement in JavaScript.
    takes(scanner, b';')?;
    scanner.skip_whitespace()?;
    if scanner.peek()?.is_some() {
        return Err(unexpected(scanner, "nothing after the board's last \"]\"")?);
    }
    let height = raster.y;
    raster.finish(width.unwrap_or(0), height)
}

/// A cell and its comma, if another cell follows on the same line.
#[inline]
fn usual_cell(bytes: &[u8], booleans: bool) -> Option<(bool, usize)> {
    let (alive, length) = match bytes {
        &[digit @ (b'0' | b'1'), b',', ..] => (digit == b'1', 2),
        [b't', b'r', b'u', b'e', b',', ..] if booleans => (true, 5),
        [b'f', b'a', b'l', b's', b'e', b',', ..] if booleans => (false, 6),
        _ => return None,
    };
    match bytes[length..] {
        [b'0' | b'1' | b't' | b'f', ..] => Some((alive, length)),
        [b' ', b'0' | b'1' | b't' | b'f', ..] => Some((alive, length + 1)),
        _ => None,
    }
}

/// Reads `[item, item, ...]`.
fn read_list(
    scanner: &mut Scanner,
    opening: &str,
    mut read_item: impl FnMut(&mut Scanner) -> Result<()>,
) -> Result<()> {
    if !takes(scanner, b'[')? {
        return Err(unexpected(scanner, opening)?);
    }
    while !takes(scanner, b']')? {
        read_item(scanner)?;
        if !takes(scanner, b',')? && scanner.peek()? != Some(b']') {
            return Err(unexpected(scanner, "\",\" or \"]\"")?);
        }
    }
    Ok(())
}

/// Skips whitespace, and takes `symbol` if it comes next.
fn takes(scanner: &mut Scanner, symbol: u8) -> Result<bool> {
    scanner.skip_whitespace()?;
    Ok(scanner.next_if(|byte| byte == symbol)?.is_some())
}

/// Returns whether the cell is alive, and whether it is spelt as a boolean.
fn read_cell(scanner: &mut Scanner) -> Result<(bool, bool)> {
    let place = scanner.place();
    let ahead = scanner.ahead(LONGEST_VALUE)?;
    let end = ahead.iter().position(|byte| b",[]".contains(byte) || byte.is_ascii_whitespace());
    if end.is_none() && ahead.len() < LONGEST_VALUE {
        return Err(place.truncated(CLOSING));
    }
    let text = &ahead[..end.unwrap_or(ahead.len())];
    if text.is_empty() {
        return Err(unexpected(scanner, "a cell, 0 or 1")?);
    }
    let (value, length) = (Value::of(text), text.len());
    let alive = value.cell().ok_or_else(|| place.invalid(not_a_cell(text)))?;
    scanner.skip(length);
    Ok((alive, matches!(value, Value::Boolean(_))))
}

const CLOSING: &str = "a \"]\" is missing";

/// The error for finding the next character in place of what was `expected`.
fn unexpected(scanner: &mut Scanner, expected: &str) -> Result<Error> {
    let place = scanner.place();
    let Some(byte) = scanner.next()? else { return Ok(place.truncated(CLOSING)) };
    let found = quoted(scanner.finish_char(byte)?.to_string());
    Ok(place.invalid(format!("expected {expected}, but found {found}")))
}

pub(crate) fn write(out: &mut Output, board: View, bounds: Rect, booleans: bool) -> Result<()> {
    if bounds.is_empty() {
        out.write_all(b"[")?;
        for row in 0..bounds.height {
            out.write_all(if row == 0 { b"[]" } else { b",[]" })?;
        }
        return Ok(out.write_all(b"]\n")?);
    }
    let (dead, alive) = if booleans { ("false", "true") } else { ("0", "1") };
    let spelling =
        Spelling { dead, alive, between_cells: ",", between_rows: "],[", bytes_per_line: 0 };
    out.write_all(b"[[")?;
    spelling.write(out, board, bounds, "]]\n")
}
