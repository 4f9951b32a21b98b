//! Telling formats apart by their first bytes.

use crate::error::quoted;
use crate::scanner::{Head, begins};
use crate::{Error, Format, Result, csv, gzip, life105, picture, rle};

pub(crate) fn format_of(head: Head) -> Result<Format> {
    recognized(head).ok_or_else(|| Error::NotAPattern { hint: hint(head) })
}

fn recognized(head: Head) -> Option<Format> {
    let start = head.bytes.trim_ascii_start();
    let mut comments = head.trimmed_lines().take_while(|line| line.starts_with(b"#"));
    let version = comments.find_map(life105::version);
    let version = version.filter(|_| begins(start, "#Life 1.0") || !rle::recognizes(head));
    Some(match start {
        [b'P' | b'p', b'1' | b'4', next, ..] if next.is_ascii_whitespace() || *next == b'#' => {
            Format::Pbm
        }
        _ if begins(start, "[M2]") => Format::Macrocell,
        [b'[', ..] => Format::Json,
        _ if begins(start, MCELL) || csv::is_marked_sheet(head) => return None,
        // Before matrices, which a list of small coordinates may look like.
        _ if version.is_some() => return version,
        [b'!', ..] => Format::Cells,
        // Before RLE, because `##..` is a row and not a comment.
        _ if picture::recognizes(head) && !csv::would_pass_for_a_picture(head) => Format::Text,
        _ if rle::recognizes(head) => Format::Rle,
        _ if csv::recognizes(head) => Format::Csv,
        _ => return None,
    })
}

const MCELL: &str = "#MCell";

/// What the input seems to be, and what to do about it.
fn hint(head: Head) -> Option<String> {
    let start = head.bytes.trim_ascii_start();
    let kind = match start {
        _ if start.starts_with(gzip::MAGIC) => "gzip inside gzip; unpack it once",
        [b'P', b'K', 3, 4, ..] => "a zip archive or a workbook; unpack it, or save it as CSV",
        [0x89, b'P', b'N', b'G', ..] | [b'G', b'I', b'F', b'8', ..] => {
            "an image; convert it to PBM"
        }
        [b'P', b'2' | b'3' | b'5' | b'6', b'\n' | b' ', ..] => {
            "a grey or colour image; convert it to PBM"
        }
        [0x93, b'N', b'U', b'M', ..] => "a binary numpy array; save it with numpy.savetxt",
        [0, b' '..=b'~', 0, _, ..] | [b' '..=b'~', 0, _, 0, ..] => {
            "UTF-16 with no byte order mark; save it as UTF-8"
        }
        [b'<', ..] => "a web page",
        [b'{', ..] => "a JSON object; give only its array of rows",
        _ if begins(start, MCELL) => "an MCell file; Golly can save it as RLE",
        _ if csv::is_marked_sheet(head) => {
            "a sheet of X and empty fields; write its cells as 1 and 0"
        }
        _ => return title_hint(Head { bytes: start, ..head }),
    };
    Some(format!("it seems to be {kind}"))
}

/// Only a matrix may have a title. Above anything else it could as well be damaged cells.
fn title_hint(head: Head) -> Option<String> {
    const MOST_LINES: usize = 5;
    let (title, mut rest) = (head.lines().next()?, head.bytes);
    for _ in 0..MOST_LINES {
        let line = Head { bytes: rest, ..head }.lines().next()?;
        rest = Some(rest[line.len()..].trim_ascii_start()).filter(|rest| !rest.is_empty())?;
        if recognized(Head { bytes: rest, ..head }).is_some() {
            let title = quoted(title);
            return Some(format!(
                "it is ambiguous whether {title} is a title or cells; take out a title, or write cells as O and ."
            ));
        }
    }
    None
}
