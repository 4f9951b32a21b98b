use life_core::Board;

use crate::shared::life_comment::LifeComment;
use crate::shared::limits::{COMMENT_BYTES, COMMENT_OVERHEAD};
use crate::shared::metadata::{AUTHOR, NAME, looks_labelled, too_long_message};
use crate::shared::scanner::{Scanner, is_line_end, starts_with_nocase, until};
use crate::{Metadata, Place, Result};

/// Gathers the [`Metadata`] of a file that is being read.
#[derive(Default)]
pub(crate) struct Comments {
    pub metadata: Metadata,
    life: Option<LifeComment>,
    bytes: u64,
}

/// A line such as `#N Glider`. In `#Note`, the `N` is not a tag.
pub(crate) struct Tagged {
    pub tag: Option<char>,
    pub text: String,
}

impl Tagged {
    /// Parses the text after the `#`.
    pub fn of(mut text: String) -> Self {
        let has_tag = match text.as_bytes() {
            // A rule may follow at once: `#rb36/s23`.
            [b'r' | b'R', b'b' | b's', b'0'..=b'9' | b'/', ..] => true,
            [b'r' | b'R', next, ..] => !next.is_ascii_lowercase(),
            [b'C' | b'D' | b'N' | b'O', b'A'..=b'Z', b'a'..=b'z', ..] => true,
            [tag, next, ..] => tag.is_ascii_alphabetic() && !next.is_ascii_alphabetic(),
            [tag] => tag.is_ascii_alphabetic(),
            [] => false,
        };
        Self { tag: has_tag.then(|| text.remove(0)), text }
    }

    /// Parses a line of prose, which may or may not begin with `#`.
    pub fn of_any(line: &[u8]) -> Self {
        match line.strip_prefix(b"#") {
            Some(rest) => Self::of(decode(rest)),
            None => Self { tag: None, text: format!(" {}", decode(line)) },
        }
    }
}

fn decode(line: &[u8]) -> String {
    let line = line.trim_ascii_end();
    // Old pattern files that are not UTF-8 are usually Windows-1252.
    str::from_utf8(line).map_or_else(
        |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(line).0.into_owned(),
        String::from,
    )
}

impl Comments {
    /// Consumes a comment line, and returns it without the character that begins it.
    fn read(&mut self, scanner: &mut Scanner) -> Result<String> {
        let (place, mut line) = (scanner.place(), Vec::new());
        scanner.next()?;
        self.bytes += COMMENT_OVERHEAD;
        loop {
            if self.bytes > COMMENT_BYTES {
                return Err(place.too_large(too_long_message()));
            } else if scanner.peek()?.is_none_or(is_line_end) {
                break;
            }
            let part = until(scanner.buffered(), is_line_end);
            line.extend_from_slice(part);
            self.bytes += part.len() as u64;
            scanner.skip(part.len());
        }
        Ok(decode(&line))
    }

    pub fn read_tagged(&mut self, scanner: &mut Scanner) -> Result<Tagged> {
        self.read(scanner).map(Tagged::of)
    }

    /// Reads a comment and stores it with [`keep_life_or_labelled`](Self::keep_life_or_labelled).
    pub fn read_and_keep(&mut self, scanner: &mut Scanner) -> Result<()> {
        let (place, text) = (scanner.place(), self.read(scanner)?);
        self.keep_life_or_labelled(text, place)
    }

    /// Stores a line as the name, the author or a comment, according to its tag.
    pub fn keep_tagged(&mut self, Tagged { tag, text }: Tagged) {
        let Metadata { name, author, comments } = &mut self.metadata;
        match tag {
            Some('N' | 'n') if name.is_none() => *name = Some(text.trim_start().into()),
            Some('O' | 'o') if author.is_none() => *author = Some(text.trim_start().into()),
            None | Some('N' | 'n' | 'O' | 'o' | 'C' | 'c' | 'D' | 'd') => {
                comments.push(strip_one_space(text));
            }
            Some(tag) => comments.push(format!("{tag}{text}")),
        }
    }

    /// Stores a comment of a format that has a [`LifeComment`]. Only the first line that looks like
    /// a `life` comment is parsed as one; any later line is the pattern's own comment.
    pub fn keep_life_or_labelled(&mut self, text: String, place: Place) -> Result<()> {
        if self.life.is_none()
            && let Some(life) = LifeComment::parse(&text, place)?
        {
            self.life = Some(life);
        } else {
            self.keep_labelled(text);
        }
        Ok(())
    }

    pub fn has_life_comment(&self) -> bool {
        self.life.is_some()
    }

    /// Applies the [`LifeComment`] to the board, if there was one.
    pub fn apply_life_comment(&mut self, board: Board) -> Result<Board> {
        self.life.take().unwrap_or_default().apply_to(board)
    }

    /// Stores a comment of a format that marks the name and author with `Name:` and `Author:`.
    pub fn keep_labelled(&mut self, text: String) {
        let Metadata { name, author, comments } = &mut self.metadata;
        let text = strip_one_space(text);
        for (label, field) in [(NAME, name), (AUTHOR, author)] {
            if field.is_none() && starts_with_nocase(text.as_bytes(), label) {
                *field = Some(text[label.len()..].trim_start().into());
                return;
            }
        }
        comments.push(if looks_labelled(&text) { strip_one_space(text) } else { text });
    }
}

fn strip_one_space(mut text: String) -> String {
    if text.starts_with([' ', '\t']) {
        text.remove(0);
    }
    text
}
