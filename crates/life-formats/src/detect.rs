//! Detecting the format from the [`Head`] of the input.

use crate::csv::MarkSheet;
use crate::shared::pasted::{self, SizedRows, Wrapper};
use crate::shared::scanner::{Head, starts_with_nocase};
use crate::{Format, apgcode, csv, hints, json, life105, plaintext, rle};

pub(crate) enum Content {
    Board(Format),
    /// A wrapper, which must be removed before the format can be detected.
    Wrapped(Wrapper),
}

/// The order matters: a file that is valid as it stands is never searched for a pasted board.
pub(crate) fn content_of(head: Head) -> Option<Content> {
    if let Some(format) = by_signature(head) {
        return Some(Content::Board(format));
    } else if hints::other_kind_of_file(head).is_some() || hints::is_list_of_coordinates(head) {
        return None;
    } else if head.bytes.trim_ascii_start().starts_with(b"> ") {
        return Some(Content::Wrapped(Wrapper::QUOTE));
    } else if let Some((size, rows)) = SizedRows::find(head)
        && are_rows(rows, &size)
        && !rle::recognizes(head)
        && rle::find_header(head).is_none()
    {
        return Some(Content::Wrapped(Wrapper::Size(Box::new(size))));
    }
    match MarkSheet::find(head) {
        Some(MarkSheet::Of(_)) => return Some(Content::Board(Format::Csv)),
        Some(MarkSheet::Ambiguous) => return None,
        None => {}
    }
    match bare_format(head) {
        // A no-break space may be the dead cell of plaintext.
        Some(format @ (Format::Cells | Format::Text)) => Some(Content::Board(format)),
        _ if pasted::has_odd_spaces(head) => Some(Content::Wrapped(Wrapper::OddSpaces)),
        Some(format) => Some(Content::Board(format)),
        None => pasted_content(head),
    }
}

/// Detects the formats whose first bytes are unambiguous.
fn by_signature(head: Head) -> Option<Format> {
    let start = head.bytes.trim_ascii_start();
    match start {
        _ if after_pbm_magic(start).is_some_and(continues_a_pbm_header) => Some(Format::Pbm),
        _ if apgcode::recognizes(head) => Some(Format::Apgcode),
        _ if starts_with_nocase(start, "[M2]") => Some(Format::Macrocell),
        // Text that is not ASCII may have no-break spaces, which must be replaced first.
        _ if json::recognizes(head) && head.bytes.is_ascii() => Some(Format::Json),
        _ => {
            let mut comments = head.trimmed_lines().take_while(|line| line.starts_with(b"#"));
            let version = comments.find_map(life105::version);
            version.filter(|_| starts_with_nocase(start, "#Life 1.0") || !rle::recognizes(head))
        }
    }
}

fn after_pbm_magic(start: &[u8]) -> Option<&[u8]> {
    let [b'P' | b'p', b'1' | b'4', rest @ ..] = start else { return None };
    rest.first().filter(|next| next.is_ascii_whitespace() || **next == b'#').and(Some(rest))
}

/// `p4` may also be the name of an array, or begin a title about an oscillator.
fn continues_a_pbm_header(rest: &[u8]) -> bool {
    let next = rest.iter().find(|byte| !b" \t".contains(byte));
    next.is_some_and(|&next| next.is_ascii_digit() || next.is_ascii_whitespace() || next == b'#')
}

/// Detects a file that holds only a board, with no prose or source code around it.
fn bare_format(head: Head) -> Option<Format> {
    Some(match head.bytes.trim_ascii_start() {
        _ if json::recognizes(head) => Format::Json,
        [b'!', ..] => Format::Cells,
        // Before RLE, because `##..` is a row and not a comment.
        _ if is_plaintext(head) => Format::Text,
        _ if rle::recognizes(head) => Format::Rle,
        _ if csv::is_bare(head) => Format::Csv,
        _ => return None,
    })
}

/// Detects a board that was pasted with other text, or that is malformed.
fn pasted_content(head: Head) -> Option<Content> {
    let fences = head.lines().filter(|line| pasted::is_fence(line)).count();
    Some(match head.bytes.trim_ascii_start() {
        _ if pasted::is_quoted(head) => Content::Wrapped(Wrapper::QUOTE),
        _ if rle::find_header(head).is_some() => Content::Board(Format::Rle),
        _ if (1..=2).contains(&fences) => Content::Wrapped(Wrapper::Fence(0)),
        _ if json::is_in_code(head) && hints::structured_text(head).is_none() => {
            Content::Board(Format::Json)
        }
        // The remaining cases are malformed, and the format's reader will report where.
        _ if fences > 0 => Content::Wrapped(Wrapper::Fence(0)),
        [b'[', ..] => Content::Board(Format::Json),
        start if after_pbm_magic(start).is_some() => Content::Board(Format::Pbm),
        _ if rle::has_damaged_header(head) => Content::Board(Format::Rle),
        _ if csv::recognizes(head) => Content::Board(Format::Csv),
        _ => return None,
    })
}

fn is_plaintext(head: Head) -> bool {
    plaintext::recognizes(head)
        && (!csv::could_be_plaintext(head) || plaintext::has_spaced_symbols(head))
        && !pasted::wraps_plaintext(head)
}

/// Whether the lines below a size line are plaintext or CSV, or can only be meant as such.
fn are_rows(rows: Head, size: &SizedRows) -> bool {
    if rows.bytes.trim_ascii().is_empty() {
        return !rows.is_whole;
    }
    size.is_first
        || plaintext::recognizes(rows)
        || csv::recognizes(rows)
        || MarkSheet::find(rows).is_some()
}
