//! Advice for an input that is in no supported format: what it seems to be, and how to convert it.

use life_core::Rule;

use crate::csv::MarkSheet;
use crate::error::quoted;
use crate::shared::scanner::{Head, starts_with_nocase};
use crate::shared::{gzip, pasted};
use crate::{csv, plaintext, rle};

pub(crate) fn hint(head: Head) -> Option<String> {
    let kind = if let Some(kind) = other_kind_of_file(head) {
        kind
    } else if let Some(kind) = structured_text(head) {
        kind.into()
    } else if is_list_of_coordinates(head) {
        "a list of coordinates, and not cells of 0 or 1. Either the row or the column could \
         come first, so replace any count or size at the top with \"#Life 1.06\", and write each \
         live cell as its column and then its row, as in \"3 4\""
            .into()
    } else if let Some(MarkSheet::Ambiguous) = MarkSheet::find(head) {
        "a spreadsheet or a text board, and it is ambiguous which; write its cells as 1 and 0"
            .into()
    } else {
        return title_hint(head);
    };
    Some(format!("it seems to be {kind}"))
}

/// Recognises, by their first bytes, the kinds of file that never hold a board that we can read.
pub(crate) fn other_kind_of_file(head: Head) -> Option<String> {
    const IMAGE: &str = "an image; convert it to PBM, with a pixel for each cell. In PBM black is \
                         alive, so invert it if its live cells are white or light";
    let start = head.bytes.trim_ascii_start();
    let kind = match start {
        _ if start.starts_with(gzip::MAGIC) => "gzip inside gzip; unpack it once",
        [b'P', b'K', 3, 4, ..] => zip_hint(start),
        [0x89, b'P', b'N', b'G', ..] | [b'G', b'I', b'F', b'8', ..] | [0xff, 0xd8, 0xff, ..] => {
            IMAGE
        }
        [b'P', b'2' | b'3' | b'5' | b'6', rest @ ..] if is_image_header(rest) => IMAGE,
        [0x93, b'N', b'U', b'M', ..] => "a binary numpy array; save it with numpy.savetxt",
        [0, b' '..=b'~', 0, _, ..] | [b' '..=b'~', 0, _, 0, ..] => {
            "UTF-16 with no byte order mark; save it as UTF-8"
        }
        _ if starts_with_nocase(start, "#MCell") => return Some(mcell_hint(head)),
        _ => return None,
    };
    Some(kind.into())
}

/// Whether a comment or a width comes next. `P3` may also begin a title about an oscillator.
fn is_image_header(rest: &[u8]) -> bool {
    let word =
        rest.split(u8::is_ascii_whitespace).find(|word| !word.is_empty()).unwrap_or_default();
    let is_width = word.iter().all(u8::is_ascii_digit) && !matches!(word, b"0" | b"1");
    rest.first().is_some_and(u8::is_ascii_whitespace) && (is_width || word.starts_with(b"#"))
}

/// The names of the files in an archive are not compressed, and show what kind it is.
fn zip_hint(archive: &[u8]) -> &'static str {
    let has = |name: &str| archive.windows(name.len()).any(|bytes| bytes == name.as_bytes());
    if has("xl/workbook") || has("xl/worksheets") || has("opendocument.spreadsheet") {
        "a workbook; save the board's sheet as CSV"
    } else if has(".npy") {
        "a zip archive of numpy arrays; save the board with numpy.savetxt"
    } else if [".rule", ".table", ".tree"].into_iter().any(has) {
        "a zip archive with a rule table for Golly, and rule tables are not supported"
    } else {
        "a zip archive; unpack it, and name one of the pattern files in it"
    }
}

/// Suggests converting the file only if its rule is supported.
fn mcell_hint(head: Head) -> String {
    let value = |key: &str| {
        let line = head.trimmed_lines().find(|line| starts_with_nocase(line, key))?;
        Some(line[key.len()..].trim_ascii())
    };
    let rule = value("#RULE").map(|rule| String::from_utf8_lossy(rule).parse::<Rule>());
    match (value("#GAME"), rule) {
        (Some(game), _) if !game.eq_ignore_ascii_case(b"Life") => {
            format!("an MCell file of the family {}, which is not supported", quoted(game))
        }
        (_, Some(Err(error))) => format!("an MCell file; {error}"),
        _ => "an MCell file; Golly can save it as RLE".into(),
    }
}

/// Recognises HTML and JSON objects. An array inside one is not read: its context may matter.
pub(crate) fn structured_text(head: Head) -> Option<&'static str> {
    match head.bytes.trim_ascii_start() {
        [b'<', ..] => Some("a web page"),
        [b'{', rest @ ..] if matches!(rest.trim_ascii_start(), [b'"' | b'\'' | b'}', ..]) => {
            Some("a JSON object; give only its array of rows")
        }
        _ => None,
    }
}

/// Whether the lines are pairs of numbers, not all 0 or 1, perhaps below titles and a count.
pub(crate) fn is_list_of_coordinates(head: Head) -> bool {
    const MAX_LINES: usize = 100;
    let numbers = |line: &[u8]| -> Option<Vec<i64>> {
        let words = line.split(|byte| b" \t,;()".contains(byte)).filter(|word| !word.is_empty());
        words.take(3).map(|word| str::from_utf8(word).ok()?.parse().ok()).collect()
    };
    let lines = head.trimmed_lines().take(MAX_LINES).skip_while(|line| pasted::is_title(line));
    let mut has_a_coordinate = false;
    for (index, numbers) in lines.map(numbers).enumerate() {
        match numbers.as_deref() {
            // A count, a size or a header.
            Some([_]) if index < 3 => {}
            Some([_, _]) if index == 0 => {}
            Some(pair @ [_, _]) => has_a_coordinate |= pair.iter().any(|n| !(0..=1).contains(n)),
            _ => return false,
        }
    }
    // A matrix of one column has pairs too, if its rows are numbered.
    has_a_coordinate && !csv::has_index(head)
}

/// The hint for a line of words above a board. The line is not skipped: it could be a mistyped row.
fn title_hint(head: Head) -> Option<String> {
    const MAX_LINES: usize = 5;
    let title = head.trimmed_lines().next()?;
    let lines = head.lines_with_offsets().filter(|(_, line)| !line.trim_ascii().is_empty());
    let rests = lines.skip(1).map(|(offset, _)| Head { bytes: &head.bytes[offset..], ..head });
    let is_board = |rest| {
        plaintext::recognizes(rest) || rle::recognizes(rest) || MarkSheet::find(rest).is_some()
    };
    rests.take(MAX_LINES).any(is_board).then(|| {
        format!(
            "it is ambiguous whether {} is a title or cells; remove it if it is a title, or write cells as O and .",
            quoted(title)
        )
    })
}
