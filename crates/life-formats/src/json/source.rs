//! Finding the one array in a piece of source code, or in what a program printed.
//!
//! The code is not run or parsed. An array is two opening brackets and a row of values.

use crate::shared::raster::Value;
use crate::shared::scanner::{Head, is_line_end, until};

/// The bracket that closes this one, if it opens a list in some language.
pub(super) fn closer_of(byte: u8) -> Option<u8> {
    match byte {
        b'[' => Some(b']'),
        b'{' => Some(b'}'),
        b'(' => Some(b')'),
        _ => None,
    }
}

pub(super) fn ends_value(byte: u8) -> bool {
    matches!(byte, b',' | b'[' | b']' | b'{' | b'}' | b'(' | b')' | b'/' | b'#')
        || byte.is_ascii_whitespace()
}

/// No [prefix](prefix_length) is this long.
pub(super) const MAX_PREFIX_BYTES: usize = 32;

/// The length of the prefix before a row's bracket: Rust's `vec!` or `&`, or a type (`new int[]`).
pub(super) fn prefix_length(code: &[u8]) -> usize {
    let is_in_a_type = |byte: &&u8| byte.is_ascii_alphanumeric() || b" []".contains(byte);
    let length = code.iter().take(MAX_PREFIX_BYTES - 1).take_while(is_in_a_type).count();
    match code {
        [b'v', b'e', b'c', b'!', ..] => "vec!".len(),
        [b'&', ..] => 1,
        _ if code.get(length) == Some(&b'{')
            && code[..length].windows(2).any(|pair| pair == b"[]") =>
        {
            length
        }
        _ => 0,
    }
}

/// The bytes that begin and end the comment at the start of `code`, if there is one.
pub(super) fn comment_marks(code: &[u8]) -> Option<(&'static [u8], &'static [u8])> {
    let marks: [(&[u8], &[u8]); 4] =
        [(b"/*", b"*/"), (b"//", b"\n"), (b"#", b"\n"), (b"-- ", b"\n")];
    marks.into_iter().find(|(start, _)| code.starts_with(start))
}

/// `code` from its first byte that is neither whitespace nor in a comment.
fn after_blanks(mut code: &[u8]) -> &[u8] {
    loop {
        code = code.trim_ascii_start();
        let Some((start, end)) = comment_marks(code) else { return code };
        code = &code[start.len()..];
        let length = match end {
            b"\n" => code.iter().position(|&byte| is_line_end(byte)),
            _ => code.windows(end.len()).position(|bytes| bytes == end).map(|at| at + end.len()),
        };
        code = &code[length.unwrap_or(code.len())..];
    }
}

/// Whether an array begins at the very start of the input, with no code before it.
pub(crate) fn recognizes(head: Head) -> bool {
    let inside = head.bytes.trim_ascii_start().strip_prefix(b"[").map(after_blanks);
    matches!(inside, Some([] | [b'[' | b']' | b'(', ..]))
}

/// Whether there is an array anywhere in the text.
pub(crate) fn is_in_code(head: Head) -> bool {
    !head.bytes.contains(&0) && find_array(head.bytes).is_some()
}

/// The offset of the first array of rows.
pub(super) fn find_array(code: &[u8]) -> Option<usize> {
    let mut rest = after_blanks(code);
    while let [first, after @ ..] = rest {
        let offset = code.len() - rest.len();
        // In `array([0, 1])`, the first bracket belongs to the call.
        let is_call =
            *first == b'(' && code[..offset].last().is_some_and(u8::is_ascii_alphanumeric);
        let is_array =
            closer_of(*first).is_some() && !is_call && after_row(after_blanks(after)).is_some();
        if is_array || begins_with_printed_rows(rest) {
            return Some(offset);
        }
        rest = after_blanks(after);
    }
    None
}

/// Whether the text begins with a list on each line and no outer brackets, as a loop prints rows.
pub(super) fn begins_with_printed_rows(text: &[u8]) -> bool {
    text.starts_with(b"[")
        && after_row(text).is_some_and(|rest| {
            next_printed_row(rest).is_some_and(|start| after_row(&rest[start..]).is_some())
        })
}

/// Given the text after a printed row, the offset of the row on the next line.
pub(super) fn next_printed_row(text: &[u8]) -> Option<usize> {
    let start = text.iter().position(|byte| !b", \t\r\n".contains(byte))?;
    let lines = text[..start].iter().filter(|&&byte| byte == b'\n').count();
    (lines == 1 && text[start] == b'[').then_some(start)
}

/// What follows the list at the start of `code`, if that is mostly numbers. A row with a typing
/// mistake still counts, so that the reader can point to the mistake.
fn after_row(code: &[u8]) -> Option<&[u8]> {
    let (opener, rest) = code[prefix_length(code)..].split_first()?;
    let closer = closer_of(*opener)?;
    let (mut rest, mut values, mut words) = (after_blanks(rest), 0, 0);
    while rest.first().is_some_and(|&byte| byte != closer) {
        let (word, after) = rest.split_at(until(rest, ends_value).len());
        match Value::of_field(word) {
            Value::Other if word.iter().any(|byte| byte.is_ascii_alphabetic() || *byte == b'.') => {
                words += 1;
            }
            // An operator, or another bracket.
            Value::Other => return None,
            _ => values += 1,
        }
        let after = after_blanks(after);
        rest = after_blanks(after.strip_prefix(b",").unwrap_or(after));
    }
    // `(1)` is only a number.
    (values > words && (values > 1 || closer != b')')).then(|| rest.get(1..).unwrap_or_default())
}

/// The rows and the columns, if a declaration such as `int grid[4][6] =` or `[4][6]int` gives them.
pub(super) fn declared_size(code: &[u8]) -> [Option<u64>; 2] {
    fn last_index(code: &[u8]) -> Option<(&[u8], Option<u64>)> {
        let code = code.trim_ascii_end().strip_suffix(b"]")?;
        let start = code.iter().rposition(|&byte| byte == b'[')?;
        Some((&code[..start], str::from_utf8(&code[start + 1..]).ok()?.trim().parse().ok()))
    }
    let type_name = code.iter().rev().take_while(|byte| byte.is_ascii_alphanumeric()).count();
    let code = code[..code.len() - type_name].trim_ascii_end();
    let sizes = last_index(code.strip_suffix(b"=").unwrap_or(code))
        .and_then(|(code, columns)| Some([last_index(code)?.1, columns]));
    sizes.unwrap_or_default()
}

/// Refuses the code around an array if it also has rows of cells, since either could be the board.
pub(super) fn check_for_rows(code: &[u8]) -> Result<(), &'static str> {
    let (mut rest, mut last_row_length) = (after_blanks(code), None);
    while !rest.is_empty() {
        let length = until(rest, is_line_end).len();
        let line = rest[..length].trim_ascii_end();
        let is_a_row = line.len() > 2 && line.iter().all(|byte| b".^OX*01, \t".contains(byte));
        if is_a_row && last_row_length == Some(line.len()) {
            return Err("there are both rows of cells and an array; keep only the board");
        }
        (rest, last_row_length) = (after_blanks(&rest[length..]), is_a_row.then_some(line.len()));
    }
    Ok(())
}

/// Refuses the code after an array if it could continue, replace or modify the array.
pub(super) fn check_rest(code: &[u8], is_on_the_same_line: bool) -> Result<(), &'static str> {
    if find_array(code).is_some() {
        return Err("there is more than one array; keep only the board");
    }
    check_for_rows(code)?;
    let next = after_blanks(code);
    let next = after_blanks(next.strip_prefix(b",").unwrap_or(next));
    // As in `step([[0, 1]], 5)`.
    let is_in_a_call = code.iter().find(|byte| b"()[]{}".contains(byte)) == Some(&b')');
    if matches!(next, [b'[' | b']' | b'{' | b'(', ..])
        || next.first().is_some_and(u8::is_ascii_digit) && !is_in_a_call
    {
        return Err("more rows or brackets follow the end of the array");
    }

    // Such as `] * 3`, `]) == 0` or `]).T`.
    let ends_statement =
        |at: &usize| b";\r\n".contains(&code[*at]) || comment_marks(&code[*at..]).is_some();
    let length = (0..code.len()).find(ends_statement).unwrap_or(code.len());
    let statement = if is_on_the_same_line { &code[..length] } else { &[] };
    let is_method =
        |code: &[u8]| matches!(code, [b'.', letter, ..] if letter.is_ascii_alphabetic());
    let is_operator = |code: &[u8]| {
        matches!(
            code.trim_ascii_start(),
            [b'!', b'=', ..] | [b'=' | b'<' | b'>' | b'^' | b'&' | b'|' | b'%' | b'-', ..]
        )
    };
    if statement.iter().any(|byte| b"*+[".contains(byte))
        || statement.split(|&byte| byte == b')').any(|code| is_method(code) || is_operator(code))
        || is_method(next)
    {
        return Err("the code after the array may change its cells; remove that code");
    }
    Ok(())
}
