use std::{fmt, io};

use crate::Format;

/// A result that fails with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a board could not be read or written.
///
/// A message is one line, and any text that it quotes from the file is escaped.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input or the output failed.
    #[error(transparent)]
    Io(#[from] io::Error),

    /// The input has no bytes, or only whitespace.
    #[error("the input is empty")]
    Empty,

    /// The input is in none of the formats.
    #[error("not a pattern in a format that can be read: RLE, a JSON array or X/^ text")]
    NotAPattern,

    /// The input ends before the board does.
    #[error("{place}: the input is truncated: {missing}")]
    #[non_exhaustive]
    Truncated {
        /// Where it ends.
        place: Place,
        /// What should have come, for people to read.
        missing: &'static str,
    },

    /// The input breaks the rules of its format, or describes a board that cannot be run.
    #[error("{place}: {problem}")]
    #[non_exhaustive]
    Invalid {
        /// Where the problem is.
        place: Place,
        /// What it is, for people to read.
        problem: String,
    },

    /// `life-core` refused a rule or a size, or could not supply the cells to write.
    #[error("{}{error}", .place.map(|place| format!("{place}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Board {
        /// Where in the input, if it was at one place.
        place: Option<Place>,
        /// The refusal.
        error: life_core::Error,
    },

    /// The format cannot hold this board.
    #[error("cannot write this board as {format}: {problem}")]
    #[non_exhaustive]
    Unwritable {
        /// The format asked for.
        format: Format,
        /// Why not, for people to read.
        problem: String,
    },
}

impl Error {
    pub(crate) fn side_of_zero(format: Format) -> Self {
        Self::Unwritable { format, problem: "it has a side of 0; use json".into() }
    }
}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Self {
        Self::Board { place: None, error }
    }
}

/// A place in the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The line, counted from 1.
    pub line: u64,
    /// The byte in the line, counted from 1.
    pub column: u64,
}

impl Place {
    pub(crate) fn invalid(self, problem: impl Into<String>) -> Error {
        Error::Invalid { place: self, problem: problem.into() }
    }

    pub(crate) fn truncated(self, missing: &'static str) -> Error {
        Error::Truncated { place: self, missing }
    }

    pub(crate) fn refused(self, error: life_core::Error) -> Error {
        Error::Board { place: Some(self), error }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Text from the input, made safe and short enough for a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const LONGEST: usize = 40;
    let text = text.as_ref();
    let more = if text.len() > LONGEST { "..." } else { "" };
    format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(LONGEST)]))
}
