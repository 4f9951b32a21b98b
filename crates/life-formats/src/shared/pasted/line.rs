use crate::shared::scanner::starts_with_nocase;

/// How much of a line is examined to choose its [`Action`].
pub(super) const LINE_START_BYTES: usize = 256;

/// What a wrapper does with a line.
pub(super) enum Action {
    /// Keep the line from this byte on.
    KeepFrom(usize),
    /// Replace it with an empty line, so that error messages keep the original line numbers.
    Clear,
    /// End the input: the board ended above this line.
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

/// Whether a trimmed line is words or a comment.
pub(crate) fn is_title(line: &[u8]) -> bool {
    matches!(line, [b'!', ..] | [b'#'] | [b'/', b'/', ..])
        || count_prose_letters(&line[..line.len().min(LINE_START_BYTES)]) > 0
}

/// The number of letters in the line, not counting those that plaintext or CSV uses for cells.
pub(super) fn count_prose_letters(line: &[u8]) -> usize {
    // Prefixes count, since only the start of a long line is examined. `e` is an exponent's.
    let is_cells = |word: &str| {
        word.chars().all(|letter| "XxOo".contains(letter))
            || ["e", "true", "false"].iter().any(|value| starts_with_nocase(value.as_bytes(), word))
    };
    let text = String::from_utf8_lossy(line);
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !is_cells(word));
    words.flat_map(str::chars).filter(|&letter| !"XO".contains(letter)).count()
}
