//! Finding the one array in a piece of source code, or in what a program printed.
//!
//! The code is not run or parsed. An array is two opening brackets and a row of values.

use crate::raster::Value;
use crate::scanner::is_line_end;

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

/// What Rust writes before the bracket of a row.
pub(super) fn prefix_length(code: &[u8]) -> usize {
    let is_there = |prefix: &&str| code.starts_with(prefix.as_bytes());
    ["vec!", "&"].into_iter().find(is_there).map_or(0, str::len)
}

/// The bytes that begin and end the comment at the start of `code`, if there is one.
pub(super) fn comment_marks(code: &[u8]) -> Option<(&'static [u8], &'static [u8])> {
    let marks: [(&[u8], &[u8]); 4] =
        [(b"/*", b"*/"), (b"//", b"\n"), (b"#", b"\n"), (b"-- ", b"\n")];
    marks.into_iter().find(|(start, _)| code.starts_with(start))
}

/// `code` from its first byte that is neither blank nor in a comment.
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

/// Whether the text is nothing but an array from its start, however that goes on.
pub(super) fn begins_with_array(text: &[u8]) -> bool {
    let inside = text.trim_ascii_start().strip_prefix(b"[").map(after_blanks);
    matches!(inside, Some([] | [b'[' | b']' | b'(', ..]))
}

/// The offset of the first array of rows.
pub(super) fn find_array(code: &[u8]) -> Option<usize> {
    let mut rest = after_blanks(code);
    while let [first, after @ ..] = rest {
        let offset = code.len() - rest.len();
        // In `array([0, 1])`, the first bracket belongs to the call.
        let is_call =
            *first == b'(' && code[..offset].last().is_some_and(u8::is_ascii_alphanumeric);
        if closer_of(*first).is_some() && !is_call && begins_with_row(after_blanks(after)) {
            return Some(offset);
        }
        rest = after_blanks(after);
    }
    None
}

/// Whether a list comes first that is mostly numbers, so that a row with a slip in it counts.
fn begins_with_row(code: &[u8]) -> bool {
    let [opener, rest @ ..] = &code[prefix_length(code)..] else { return false };
    let Some(closer) = closer_of(*opener) else { return false };
    let (mut rest, mut values, mut words) = (after_blanks(rest), 0, 0);
    while rest.first().is_some_and(|&byte| byte != closer) {
        let (word, after) =
            rest.split_at(rest.iter().take_while(|&&byte| !ends_value(byte)).count());
        match Value::of_field(word) {
            Value::Other if word.iter().any(|byte| byte.is_ascii_alphabetic() || *byte == b'.') => {
                words += 1;
            }
            // An operator, or another bracket.
            Value::Other => return false,
            _ => values += 1,
        }
        let after = after_blanks(after);
        rest = after_blanks(after.strip_prefix(b",").unwrap_or(after));
    }
    // `(1)` is only a number.
    values > words && (values > 1 || closer != b')')
}

/// The rows and columns in a declaration such as `int grid[4][6] =`.
pub(super) fn declared_size(code: &[u8]) -> Option<(u64, u64)> {
    fn last_index(code: &[u8]) -> Option<(&[u8], u64)> {
        let code = code.trim_ascii_end().strip_suffix(b"]")?;
        let start = code.iter().rposition(|&byte| byte == b'[')?;
        Some((&code[..start], str::from_utf8(&code[start + 1..]).ok()?.trim().parse().ok()?))
    }
    let code = code.trim_ascii_end();
    let (code, columns) = last_index(code.strip_suffix(b"=").unwrap_or(code))?;
    Some((last_index(code)?.1, columns))
}

/// Why the code after an array leaves the board in doubt, if it does.
pub(super) fn check_rest(code: &[u8], is_on_the_same_line: bool) -> Result<(), &'static str> {
    if find_array(code).is_some() {
        return Err("there is more than one array; keep only the board's");
    }
    let next = after_blanks(code);
    let next = after_blanks(next.strip_prefix(b",").unwrap_or(next));
    if matches!(next, [b'[' | b']' | b'{' | b'(' | b'0'..=b'9', ..]) {
        return Err("the array has ended, but its rows or brackets go on");
    }

    // Such as `] * 3` or `]).T`.
    let ends_statement =
        |at: &usize| b";\r\n".contains(&code[*at]) || comment_marks(&code[*at..]).is_some();
    let length = (0..code.len()).find(ends_statement).unwrap_or(code.len());
    let statement = if is_on_the_same_line { &code[..length] } else { &[] };
    let is_method =
        |code: &[u8]| matches!(code, [b'.', letter, ..] if letter.is_ascii_alphabetic());
    if statement.iter().any(|byte| b"*+[".contains(byte))
        || statement.split(|&byte| byte == b')').any(is_method)
        || is_method(next)
    {
        return Err("the code after the array may change its cells; take that code out");
    }
    Ok(())
}
