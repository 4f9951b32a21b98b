//! Arrays of rows: `[[0,1,0],[0,0,1]]`.
//!
//! People paste these from source code and from what programs print, with a declaration, comments,
//! other brackets, no commas or Python's `True`. A JSON parser would refuse all of those.

mod source;

use std::io::Write;

use life_core::{Board, Rect};
pub(crate) use source::{is_in_code, recognizes};

use crate::shared::context::{Output, ReadContext, WriteContext};
use crate::shared::raster::{CELLS_LEFT_OUT, MAX_VALUE_BYTES, Raster, Value, not_a_cell};
use crate::shared::scanner::Scanner;
use crate::shared::text_rows::TextRows;
use crate::{Error, Result};

const CODE: &str = "the code and comments around the array";

pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<Board> {
    let (top, head) = (scanner.place(), scanner.head()?);
    let start = if recognizes(head) { 0 } else { source::find_array(head.bytes).unwrap_or(0) };
    let (before, array) = head.bytes.split_at(start);
    source::check_for_rows(before).map_err(|why| top.invalid(why))?;
    let [rows, columns] = source::declared_size(before);
    let is_printed_by_rows = source::begins_with_printed_rows(array);
    if !before.trim_ascii().is_empty() {
        context.leave_out(CODE);
    }
    scanner.skip_text(start)?;

    let mut raster = Raster::new(context.memory);
    let mut read_row = |scanner: &mut Scanner, context: &mut ReadContext| {
        let place = scanner.place();
        read_list(scanner, context, "\"[\" to begin a row", |scanner, context| {
            let booleans = context.style.booleans;
            raster.push_fast(scanner, u64::MAX, |bytes| fast_cell(bytes, booleans))?;
            let (alive, is_boolean) = read_cell(scanner)?;
            context.style.booleans |= is_boolean;
            raster.push(scanner, alive)
        })?;
        raster.end_rectangular_row(scanner, place)
    };
    let place = scanner.place();
    if is_printed_by_rows {
        read_row(scanner, context)?;
        while let Some(start) = source::next_printed_row(scanner.ahead(MAX_VALUE_BYTES)?) {
            scanner.skip_text(start)?;
            read_row(scanner, context)?;
        }
    } else {
        read_list(scanner, context, "\"[\" to begin the board", read_row)?;
    }
    read_rest(scanner, context)?;

    let board = raster.finish()?;
    let Rect { width, height, .. } = board.bounds();
    let (rows, columns) = (rows.unwrap_or(height), columns.unwrap_or(width));
    if (rows, columns) != (height, width) {
        // C would fill in the rest with zeros.
        return Err(place.invalid(format!(
            "the declared size is [{rows}][{columns}], but the array is [{height}][{width}]"
        )));
    }
    Ok(board)
}

/// Checks what follows the array.
fn read_rest(scanner: &mut Scanner, context: &mut ReadContext) -> Result<()> {
    let line = scanner.place().line;
    scanner.skip_whitespace()?;
    let has_ended = scanner.next_if(|byte| byte == b';')?.is_some();
    scanner.skip_whitespace()?;
    let (place, rest) = (scanner.place(), scanner.head()?);
    if !rest.is_whole {
        return Err(place.too_large("over 1 MiB of text follows the array"));
    } else if !rest.bytes.is_empty() {
        context.leave_out(CODE);
    }
    source::check_rest(rest.bytes, place.line == line && !has_ended)
        .map_err(|why| place.invalid(why))
}

/// The fast path: parses a cell and its comma, if another cell follows on the same line.
#[inline]
fn fast_cell(bytes: &[u8], booleans: bool) -> Option<(bool, usize)> {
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

/// Reads `[item, item, ...]`, in any kind of brackets, with or without the commas.
fn read_list(
    scanner: &mut Scanner,
    context: &mut ReadContext,
    opening: &str,
    mut read_item: impl FnMut(&mut Scanner, &mut ReadContext) -> Result<()>,
) -> Result<()> {
    skip_blanks(scanner, context)?;
    let prefix = source::prefix_length(scanner.ahead(source::MAX_PREFIX_BYTES)?);
    scanner.skip(prefix);
    let Some(closer) = scanner.peek()?.and_then(source::closer_of) else {
        return Err(unexpected(scanner, opening)?);
    };
    scanner.next()?;
    while !skip_symbol(scanner, context, closer)? {
        read_item(scanner, context)?;
        skip_symbol(scanner, context, b',')?;
    }
    Ok(())
}

/// Skips whitespace and comments, then skips `symbol` if it comes next, and returns whether it did.
#[inline]
fn skip_symbol(scanner: &mut Scanner, context: &mut ReadContext, symbol: u8) -> Result<bool> {
    skip_blanks(scanner, context)?;
    Ok(scanner.next_if(|byte| byte == symbol)?.is_some())
}

/// Skips whitespace and comments.
#[inline]
fn skip_blanks(scanner: &mut Scanner, context: &mut ReadContext) -> Result<()> {
    scanner.skip_whitespace()?;
    if matches!(scanner.peek()?, Some(b'/' | b'#' | b'-')) {
        skip_comments(scanner, context)?;
    }
    Ok(())
}

#[cold]
fn skip_comments(scanner: &mut Scanner, context: &mut ReadContext) -> Result<()> {
    while let Some((start, end)) = source::comment_marks(scanner.ahead(3)?) {
        context.leave_out(CODE);
        scanner.skip(start.len());
        if end == b"\n" {
            scanner.skip_line()?;
        } else {
            while scanner.ahead(end.len())? != end && scanner.next()?.is_some() {}
            scanner.skip_text(end.len())?;
        }
        scanner.skip_whitespace()?;
    }
    Ok(())
}

/// Returns whether the cell is alive, and whether it is spelt as a boolean.
fn read_cell(scanner: &mut Scanner) -> Result<(bool, bool)> {
    let place = scanner.place();
    let ahead = scanner.ahead(MAX_VALUE_BYTES)?;
    let end = ahead.iter().position(|&byte| source::ends_value(byte));
    if end.is_none() && ahead.len() < MAX_VALUE_BYTES {
        return Err(place.truncated(MISSING_BRACKET));
    }
    let text = &ahead[..end.unwrap_or(ahead.len())];
    if text.is_empty() {
        return Err(unexpected(scanner, "a cell, 0 or 1")?);
    }
    let (value, length) = (Value::of_field(text), text.len());
    let alive = value.cell().ok_or_else(|| place.invalid(not_a_cell(text)))?;
    scanner.skip(length);
    Ok((alive, matches!(value, Value::Boolean(_))))
}

const MISSING_BRACKET: &str = "a \"]\" is missing";

/// The error for finding the next character in place of what was `expected`.
fn unexpected(scanner: &mut Scanner, expected: &str) -> Result<Error> {
    let place = scanner.place();
    if scanner.ahead(3)? == b"..." {
        return Ok(place.invalid(CELLS_LEFT_OUT));
    }
    let Some(byte) = scanner.next()? else { return Ok(place.truncated(MISSING_BRACKET)) };
    Ok(place.expected(expected, scanner.finish_char(byte)?.to_string()))
}

pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    let WriteContext { bounds, style, .. } = context;
    if bounds.is_empty() {
        out.write_all(b"[")?;
        for row in 0..bounds.height {
            out.write_all(if row == 0 { b"[]" } else { b",[]" })?;
        }
        return Ok(out.write_all(b"]\n")?);
    }
    let (dead, alive) = if style.booleans { ("false", "true") } else { ("0", "1") };
    let text_rows =
        TextRows { dead, alive, between_cells: ",", between_rows: "],[", cells_per_line: 0 };
    out.write_all(b"[[")?;
    text_rows.write(out, context, "]]\n")
}
