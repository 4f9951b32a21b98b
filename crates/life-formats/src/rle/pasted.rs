//! Finding RLE in a post or an email, where prose may precede the header and lines may be joined.

use crate::shared::scanner::{Head, is_line_end, until};

/// The offset of the first header that has runs after it.
pub(crate) fn find_header(head: Head) -> Option<usize> {
    // Each try may scan the rest of the head.
    const MAX_TRIES: usize = 100;
    let text = head.bytes;
    let begins_word = |at: usize| !text[..at].last().is_some_and(u8::is_ascii_alphanumeric);
    let headers = (0..text.len()).filter(|&at| begins_with_size(&text[at..]) && begins_word(at));
    // A `.cells` comment may give a position as `x=0 y=0`, and the next `!` would pass for runs.
    let is_in_cells_comment = |at: usize| {
        let line = text[..at].rsplit(|&byte| is_line_end(byte)).next().unwrap_or_default();
        line.trim_ascii_start().starts_with(b"!")
    };
    let start = headers.take(MAX_TRIES).filter(|&at| !is_in_cells_comment(at)).find(|&at| {
        let after = Head { bytes: &text[at + header_length(&text[at..])..], ..head };
        let mut lines = after.trimmed_lines().skip_while(|line| line.starts_with(b"#"));
        lines.next().is_some_and(is_runs)
    })?;
    // A NUL byte means binary data, such as an archive that contains an RLE file.
    (!text[..start].contains(&0)).then_some(start)
}

/// Whether a comment ends in a header, as when a mail program has joined their lines. Without a
/// rule or runs, `x = 1, y = 2` could just be a position.
pub(super) fn has_joined_header(comment: &[u8]) -> bool {
    let start = (0..comment.len()).find(|&at| begins_with_size(&comment[at..]));
    start.map(|start| &comment[start..]).is_some_and(|header| {
        header_length(header) < header.len() || header.windows(4).any(|word| word == b"rule")
    })
}

/// Whether `text` begins like `x = 3, y =`.
pub(super) fn begins_with_size(text: &[u8]) -> bool {
    fn after_key(text: &[u8], key: u8) -> Option<&[u8]> {
        let rest = text.split_first().filter(|(first, _)| first.eq_ignore_ascii_case(&key))?.1;
        Some(rest.trim_ascii_start().strip_prefix(b"=")?.trim_ascii_start())
    }
    after_key(text, b'x').is_some_and(|rest| {
        let width = rest.iter().take_while(|byte| byte.is_ascii_digit() || b", \t".contains(byte));
        after_key(&rest[width.count()..], b'y').is_some()
    })
}

/// The length of the header at the start of `text`: up to the end of its line, or to runs that
/// follow on that line.
pub(super) fn header_length(text: &[u8]) -> usize {
    let line = until(text, is_line_end);
    let (mut offset, mut is_a_value) = (0, true);
    for word in line.split(u8::is_ascii_whitespace) {
        if !is_a_value && is_runs(word) {
            return offset;
        } else if !word.is_empty() {
            is_a_value = word.ends_with(b"=");
        }
        offset += word.len() + 1;
    }
    line.len()
}

/// Whether `text`, up to any `!`, consists of runs, and could not be a word or a number.
fn is_runs(text: &[u8]) -> bool {
    let runs = text.split_inclusive(|&byte| byte == b'!').next().unwrap_or_default();
    let is_allowed =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'F' | b'x' | b'y' | b' ' | b'\\');
    let is_tag = |byte: &u8| b"bo.$!".contains(byte);
    runs.iter().all(|byte| is_tag(byte) || is_allowed(byte))
        && (runs.iter().any(|byte| b"bo$!".contains(byte)) || runs.contains(&b'A'))
}
