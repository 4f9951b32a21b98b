//! A pattern's name, author and comments, in the spelling of each format.

use std::io::{self, Write};

use life_core::Board;

use crate::shared::life_comment::LifeComment;
use crate::shared::limits::{COMMENT_BYTES, COMMENT_OVERHEAD, MIB};
use crate::shared::scanner::{Scanner, is_line_end, starts_with_nocase};
use crate::{Place, Result};

/// What a file says for people to read.
///
/// RLE, `.cells`, Life 1.05, macrocell and PBM have room for it. It is always written as comments:
/// a line break in it begins another comment, and other control characters become spaces.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Metadata {
    /// The name of the pattern.
    pub name: Option<String>,
    /// Who found or made it.
    pub author: Option<String>,
    /// The other comments, a line each.
    pub comments: Vec<String>,
}

/// Gathers the [`Metadata`] of a file that is being read.
#[derive(Default)]
pub(crate) struct Comments {
    pub metadata: Metadata,
    life: Option<LifeComment>,
    bytes: u64,
}

/// A line such as `#N Glider`. In `#Note`, the `N` is no tag.
pub(crate) struct Tagged {
    pub tag: Option<char>,
    pub text: String,
}

impl Tagged {
    /// From the text after the `#`.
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

    /// From a line of prose, which may or may not begin with `#`.
    pub fn of_any(line: &[u8]) -> Self {
        match line.strip_prefix(b"#") {
            Some(rest) => Self::of(decode(rest)),
            None => Self { tag: None, text: format!(" {}", decode(line)) },
        }
    }
}

fn decode(line: &[u8]) -> String {
    let line = line.trim_ascii_end();
    // Old pattern files that are not UTF-8 come from Western Windows.
    str::from_utf8(line).map_or_else(
        |_| encoding_rs::WINDOWS_1252.decode_without_bom_handling(line).0.into_owned(),
        String::from,
    )
}

impl Comments {
    /// Takes the character that begins a comment, and the rest of its line, which it returns.
    pub fn read(&mut self, scanner: &mut Scanner) -> Result<String> {
        let (place, mut line) = (scanner.place(), Vec::new());
        scanner.next()?;
        self.bytes += COMMENT_OVERHEAD;
        loop {
            if self.bytes > COMMENT_BYTES {
                return Err(place.too_large(too_long_message()));
            } else if scanner.peek()?.is_none_or(is_line_end) {
                break;
            }
            let bytes = scanner.buffered();
            let length = bytes.iter().position(|&byte| is_line_end(byte)).unwrap_or(bytes.len());
            line.extend_from_slice(&bytes[..length]);
            self.bytes += length as u64;
            scanner.skip(length);
        }
        Ok(decode(&line))
    }

    pub fn read_tagged(&mut self, scanner: &mut Scanner) -> Result<Tagged> {
        self.read(scanner).map(Tagged::of)
    }

    /// Keeps a line whose tag means nothing more to the format.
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

    /// Keeps a comment of a format that has a [`LifeComment`]. Only the first that looks like one
    /// is one: any other came from a pattern's own comments.
    pub fn keep_life_or_labelled(&mut self, text: String, place: Place) -> Result<()> {
        if self.life.is_none() {
            self.life = LifeComment::parse(&text, place)?;
            if self.life.is_some() {
                return Ok(());
            }
        }
        self.keep_labelled(text);
        Ok(())
    }

    /// The board with what the [`LifeComment`] says, if there was one.
    pub fn apply_life_comment(&mut self, board: Board) -> Result<Board> {
        match self.life.take() {
            Some(comment) => comment.apply_to(board),
            None => Ok(board),
        }
    }

    /// Keeps a comment of a format that says `Name:` and `Author:`.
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

const NAME: &str = "Name:";
const AUTHOR: &str = "Author:";

/// Whether a comment begins like a name or an author, after any spaces. In a file it has one space
/// more, so that it reads as neither.
fn looks_labelled(comment: &str) -> bool {
    let start = comment.trim_start_matches(' ').as_bytes();
    starts_with_nocase(start, NAME) || starts_with_nocase(start, AUTHOR)
}

fn strip_one_space(mut text: String) -> String {
    if text.starts_with([' ', '\t']) {
        text.remove(0);
    }
    text
}

fn too_long_message() -> String {
    format!("its comments are over {} MiB", COMMENT_BYTES / MIB)
}

/// What begins each kind of line in a format.
pub(crate) struct Labels {
    pub name: &'static str,
    pub author: &'static str,
    pub comment: &'static str,
}

impl Labels {
    pub const TAGS: Self = Self { name: "#N ", author: "#O ", comment: "#C " };

    pub fn write(&self, out: &mut impl Write, metadata: &Metadata) -> io::Result<()> {
        for (mut label, text) in self.entries(metadata) {
            for line in lines(text) {
                // The space keeps a comment from reading as a name, or losing its indentation.
                let is_labelled = looks_labelled(&line);
                let space = match (label == self.comment, label.ends_with(' ')) {
                    (true, true) if is_labelled && self.name.contains(NAME) => " ",
                    (true, false) if is_labelled => "  ",
                    (true, false) if line.starts_with([' ', '\t']) => " ",
                    _ => "",
                };
                writeln!(out, "{}", format!("{label}{space}{line}").trim_ascii_end())?;
                label = self.comment;
            }
        }
        Ok(())
    }

    fn entries<'a>(&self, metadata: &'a Metadata) -> impl Iterator<Item = (&'static str, &'a str)> {
        let Self { name, author, comment } = *self;
        let named = [(name, &metadata.name), (author, &metadata.author)];
        let named = named.into_iter().filter_map(|(label, text)| Some((label, text.as_deref()?)));
        named.chain(metadata.comments.iter().map(move |text| (comment, text.as_str())))
    }
}

/// Says why, if these comments could not be read back.
pub(crate) fn check(metadata: &Metadata) -> Result<(), String> {
    const MAX_LABEL_BYTES: u64 = 16;
    const FORMAT_HEADER_BYTES: u64 = 1024;
    let lines = Labels::TAGS.entries(metadata).flat_map(|(_, text)| lines(text));
    let bytes: u64 = lines.map(|line| line.len() as u64 + MAX_LABEL_BYTES + COMMENT_OVERHEAD).sum();
    if bytes + FORMAT_HEADER_BYTES > COMMENT_BYTES { Err(too_long_message()) } else { Ok(()) }
}

/// The lines of `text` as they are written: with no control characters, and cut short enough for
/// Golly, which takes the end of a very long comment for cells.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = String> {
    const MAX_BYTES: usize = 8000;
    text.split('\n').flat_map(|line| {
        let mut rest = Some(line);
        std::iter::from_fn(move || {
            let line = rest.take()?;
            let end = (0..=MAX_BYTES.min(line.len())).rfind(|&end| line.is_char_boundary(end))?;
            rest = Some(&line[end..]).filter(|rest| !rest.is_empty());
            Some(line[..end].chars().map(control_to_space).collect())
        })
    })
}

/// A space in place of what could end a line or drive a terminal.
fn control_to_space(symbol: char) -> char {
    let is_harmful = symbol.is_control() && symbol != '\t' || "\u{2028}\u{2029}".contains(symbol);
    if is_harmful { ' ' } else { symbol }
}
