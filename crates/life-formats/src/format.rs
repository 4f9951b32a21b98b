use std::fmt;
use std::path::Path;

use life_core::{Edges, Rule};

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, as LifeWiki and Golly write it.
    Rle,
    /// LifeWiki's plain text, with `O` for a live cell, `.` for a dead one and `!` comments.
    Cells,
    /// Life 1.05: blocks of `*` and `.`, each at a position.
    Life105,
    /// Life 1.06: the coordinates of each live cell.
    Life106,
    /// Golly's quadtree, in which a square that occurs many times is written once.
    Macrocell,
    /// A netpbm bitmap, in which black is alive. It is the fastest format for a crowded board.
    Pbm,
    /// An array of rows, such as `[[0,1],[1,0]]`.
    Json,
    /// Rows of 0 and 1, separated by commas or another [`Separator`].
    Csv,
    /// A line for each row, with `X` for a live cell and `^` for a dead one.
    Text,
    /// An object's code on Catagolue, such as `xq4_153`. It can only be read, since writing it takes
    /// stepping; `life-census` gives an object's code.
    Apgcode,
}

impl Format {
    /// Every format that can be both read and written.
    pub const ALL: &[Self] = &[
        Self::Rle,
        Self::Cells,
        Self::Life105,
        Self::Life106,
        Self::Macrocell,
        Self::Pbm,
        Self::Json,
        Self::Csv,
        Self::Text,
    ];

    /// Its name: `rle`, `cells`, `life105`, `life106`, `mc`, `pbm`, `json`, `csv`, `text` or
    /// `apgcode`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Cells => "cells",
            Self::Life105 => "life105",
            Self::Life106 => "life106",
            Self::Macrocell => "mc",
            Self::Pbm => "pbm",
            Self::Json => "json",
            Self::Csv => "csv",
            Self::Text => "text",
            Self::Apgcode => "apgcode",
        }
    }

    /// The format with this [`name`](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut formats = Self::ALL.iter().copied().chain([Self::Apgcode]);
        formats.find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// Whether a board that is written in this format opens again with this rule.
    pub fn keeps_rule(self, rule: Rule) -> bool {
        self.keeps_generation() || self == Self::Life106 || rule == Rule::LIFE
    }

    /// Whether a board that is written in this format opens again with these edges.
    pub fn keeps_edges(self, edges: Edges) -> bool {
        match self {
            Self::Rle | Self::Cells | Self::Life105 | Self::Macrocell | Self::Pbm => true,
            Self::Life106 | Self::Apgcode => edges == Edges::Open,
            Self::Json | Self::Csv | Self::Text => edges == Edges::Dead,
        }
    }

    /// Whether the format keeps the generation. If so, it keeps all that is needed to resume a run.
    pub fn keeps_generation(self) -> bool {
        matches!(self, Self::Rle | Self::Cells | Self::Life105 | Self::Macrocell | Self::Pbm)
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The variant of a format. Each format ignores the fields that do not apply to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// Whether the file is gzipped.
    pub gzip: bool,
    /// Whether JSON writes its cells as `true` and `false`, and not `1` and `0`.
    pub booleans: bool,
    /// The separator between the cells of a CSV file.
    pub separator: Separator,
    /// Whether a PBM file is text (P1), and not binary (P4).
    pub plain_pbm: bool,
    /// Whether a PBM file is written with no comments, and so without its rule, edges, generation
    /// and position. The SHA-256 of such a binary file is the board's [`digest`](crate::digest).
    pub bare_pbm: bool,
    /// Whether a Life 1.06 file is written with its comments, which some programs cannot read.
    pub life106_comments: bool,
}

/// The separator between the cells of a [CSV](Format::Csv) file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Separator {
    /// `,`
    #[default]
    Comma,
    /// `;`
    Semicolon,
    /// A tab.
    Tab,
    /// A space; in reading, any number of them.
    Space,
    /// `|`
    Bar,
}

impl Separator {
    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Comma => ",",
            Self::Semicolon => ";",
            Self::Tab => "\t",
            Self::Space => " ",
            Self::Bar => "|",
        }
    }

    pub(crate) fn byte(self) -> u8 {
        self.as_str().as_bytes()[0]
    }
}

/// The format and style that a path's extension implies.
pub(crate) fn of_path(path: &Path) -> Option<(Format, Style)> {
    let extension = |path: &Path| Some(path.extension()?.to_str()?.to_ascii_lowercase());
    let mut style = Style { gzip: extension(path)? == "gz", ..Style::default() };
    let path = if style.gzip { Path::new(path.file_stem()?) } else { path };
    let format = match extension(path)?.as_str() {
        "txt" => Format::Text,
        "lif" | "life" => Format::Life105,
        "tsv" => {
            style.separator = Separator::Tab;
            Format::Csv
        }
        name => Format::from_name(name)?,
    };
    Some((format, style))
}
