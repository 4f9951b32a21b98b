use std::fmt;
use std::path::Path;

/// A file format.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, as LifeWiki and Golly write it.
    Rle,
    /// An array of rows, such as `[[0,1],[1,0]]`.
    Json,
    /// A line for each row, with `X` for a live cell and `^` for a dead one.
    Text,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Rle, Self::Json, Self::Text];

    /// Its name: `rle`, `json` or `text`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Rle => "rle",
            Self::Json => "json",
            Self::Text => "text",
        }
    }

    /// The format with this [`name`](Self::name), in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|format| format.name().eq_ignore_ascii_case(name))
    }

    /// The format that a file name asks for: `.rle`, `.json`, or `.txt` or `.text`, in any case.
    pub fn from_path(path: impl AsRef<Path>) -> Option<Self> {
        let extension = path.as_ref().extension()?.to_str()?;
        Self::from_name(if extension.eq_ignore_ascii_case("txt") { "text" } else { extension })
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
