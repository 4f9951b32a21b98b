//! Classifying one line of pasted text.

use crate::shared::scanner::starts_with_nocase;

/// How much of a line decides what becomes of it.
pub(super) const LINE_START_BYTES: usize = 256;

/// What becomes of a line.
pub(super) enum Action {
    /// It is passed on, from this byte.
    KeepFrom(usize),
    /// It is passed on as an empty line, so that the others keep their numbers in messages.
    Clear,
    /// The board has ended above it.
    Stop,
}

/// Whether a line opens or closes a block of code.
pub(crate) fn is_fence(line: &[u8]) -> bool {
    let line = line.trim_ascii();
    let is_markdown = |mark: u8| {
        let marks = line.iter().take_while(|&&byte| byte == mark).count();
        marks >= 3 && !line[marks..].contains(&mark)
    };
    is_markdown(b'`')
        || is_markdown(b'~')
        || line.eq_ignore_ascii_case(b"[code]")
        || line.eq_ignore_ascii_case(b"[/code]")
}

/// Whether a line, with no blanks round it, is words or a comment.
pub(crate) fn is_title(line: &[u8]) -> bool {
    matches!(line, [b'!', ..] | [b'#'] | [b'/', b'/', ..])
        || count_prose_letters(&line[..line.len().min(LINE_START_BYTES)]) > 0
}

/// How many letters it has, apart from those that a picture or a matrix uses for cells.
pub(super) fn count_prose_letters(line: &[u8]) -> usize {
    // A value may be cut short, since only the start of a long line is looked at.
    let is_cells = |word: &str| {
        word.chars().all(|letter| "XxOo".contains(letter))
            || ["e", "true", "false"].iter().any(|value| starts_with_nocase(value.as_bytes(), word))
    };
    let text = String::from_utf8_lossy(line);
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !is_cells(word));
    words.flat_map(str::chars).filter(|&letter| !"XO".contains(letter)).count()
}
