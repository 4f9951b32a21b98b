use std::io::{self, Write};

use crate::shared::limits::{COMMENT_BYTES, COMMENT_OVERHEAD, MIB};
use crate::shared::scanner::starts_with_nocase;

/// A pattern's name, author and comments.
///
/// RLE, `.cells`, Life 1.05, macrocell and PBM can hold metadata. It is always written as comments:
/// a line break begins another comment, and other control characters become spaces.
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

impl Metadata {
    /// Every line of the name, the author and the comments, as [`lines`] writes them.
    pub(crate) fn written_lines(&self) -> impl Iterator<Item = String> {
        self.name.iter().chain(&self.author).chain(&self.comments).flat_map(|text| lines(text))
    }
}

pub(super) const NAME: &str = "Name:";
pub(super) const AUTHOR: &str = "Author:";

/// Whether a comment begins like a name or an author, after any spaces. Such a comment is written
/// with one extra space, so that it is read back as a plain comment.
pub(super) fn looks_labelled(comment: &str) -> bool {
    let start = comment.trim_start_matches(' ').as_bytes();
    starts_with_nocase(start, NAME) || starts_with_nocase(start, AUTHOR)
}

pub(super) fn too_long_message() -> String {
    format!("its comments are over {} MiB", COMMENT_BYTES / MIB)
}

/// A format's prefix for each kind of line.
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

/// Fails if these comments are too long to be read back.
pub(crate) fn check(metadata: &Metadata) -> Result<(), String> {
    const MAX_LABEL_BYTES: u64 = 16;
    const FORMAT_HEADER_BYTES: u64 = 1024;
    let lines = Labels::TAGS.entries(metadata).flat_map(|(_, text)| lines(text));
    let bytes: u64 = lines.map(|line| line.len() as u64 + MAX_LABEL_BYTES + COMMENT_OVERHEAD).sum();
    if bytes + FORMAT_HEADER_BYTES > COMMENT_BYTES { Err(too_long_message()) } else { Ok(()) }
}

/// The lines of `text` as they are written: with no control characters, and split short enough
/// for Golly, which reads the end of a very long comment as cells.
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

/// Replaces a character that could end a line, or control a terminal, with a space.
fn control_to_space(symbol: char) -> char {
    let is_harmful = symbol.is_control() && symbol != '\t' || "\u{2028}\u{2029}".contains(symbol);
    if is_harmful { ' ' } else { symbol }
}
