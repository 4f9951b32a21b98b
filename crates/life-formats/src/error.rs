use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::num::ParseIntError;
use std::str::FromStr;
use std::{fmt, io};

use life_core::ErrorKind;

use crate::Format;
use crate::shared::limits::LINE_BYTES;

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
    Io(io::Error),

    /// The input has no bytes, or only whitespace.
    #[error("the input is empty")]
    Empty,

    /// The input is in none of the formats.
    #[error("not a pattern in a format that can be read{}", after_colon(.hint))]
    #[non_exhaustive]
    NotAPattern {
        /// A description of what the input seems to be.
        hint: Option<String>,
    },

    /// The input is gzipped, and cannot be decompressed.
    #[error("the gzip data is {problem}")]
    #[non_exhaustive]
    Gzip {
        /// A description of what is wrong with the data.
        problem: String,
    },

    /// The input exceeds one of the limits that guard against mistakes. A number that overflows
    /// is [`Invalid`](Self::Invalid), and a board too large for memory is [`Board`](Self::Board).
    #[error("{place}: the input is too large: {problem}")]
    #[non_exhaustive]
    TooLarge {
        /// Where the limit was exceeded.
        place: Place,
        /// A description of the limit.
        problem: String,
    },

    /// The input ends before the board does.
    #[error("{place}: the input is truncated: {missing}")]
    #[non_exhaustive]
    Truncated {
        /// Where the input ends.
        place: Place,
        /// A description of what is missing.
        missing: String,
    },

    /// The input breaks the rules of its format, or describes a board that cannot be run.
    #[error("{place}: {problem}")]
    #[non_exhaustive]
    Invalid {
        /// Where the problem is.
        place: Place,
        /// A description of the problem.
        problem: String,
    },

    /// `life-core` refused a rule or a size, or could not supply the cells to write.
    #[error("{}{error}", .place.map(|place| format!("{place}: ")).unwrap_or_default())]
    #[non_exhaustive]
    Board {
        /// The place in the input that caused the error, if there is one.
        place: Option<Place>,
        /// The error from `life-core`.
        error: life_core::Error,
    },

    /// The format cannot hold this board.
    #[error("the {format} format cannot hold this board: {problem}")]
    #[non_exhaustive]
    Unwritable {
        /// The format asked for.
        format: Format,
        /// A description of the reason.
        problem: String,
    },
}

impl Error {
    /// What sort of error this is.
    pub fn kind(&self) -> ErrorKind {
        match self {
            Self::Io(_) => ErrorKind::Other,
            Self::TooLarge { .. } => ErrorKind::TooLarge,
            Self::Board { error, .. } if error.kind() != ErrorKind::OutOfBounds => error.kind(),
            // A file whose cells lie outside its own grid is a wrong file, not a wrong index.
            Self::Board { .. }
            | Self::Empty
            | Self::NotAPattern { .. }
            | Self::Gzip { .. }
            | Self::Truncated { .. }
            | Self::Invalid { .. }
            | Self::Unwritable { .. } => ErrorKind::InvalidInput,
        }
    }
}

fn after_colon(text: &Option<String>) -> String {
    text.as_ref().map(|text| format!(": {text}")).unwrap_or_default()
}

impl Format {
    pub(crate) fn unwritable(self, problem: impl Into<String>) -> Error {
        Error::Unwritable { format: self, problem: problem.into() }
    }
}

/// Unwraps an error of this crate that was wrapped to pass through `Read` or `Write`.
impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        error.downcast().unwrap_or_else(Self::Io)
    }
}

impl From<Error> for io::Error {
    fn from(error: Error) -> Self {
        match error {
            Error::Io(error) => error,
            error => Self::other(error),
        }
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

    /// The error for finding the text `found` in place of `what`.
    pub(crate) fn expected(self, what: &str, found: impl AsRef<[u8]>) -> Error {
        self.invalid(format!("expected {what}, but found {}", quoted(found)))
    }

    pub(crate) fn truncated(self, missing: impl Into<String>) -> Error {
        Error::Truncated { place: self, missing: missing.into() }
    }

    pub(crate) fn too_large(self, problem: impl Into<String>) -> Error {
        Error::TooLarge { place: self, problem: problem.into() }
    }

    pub(crate) fn line_too_long(self) -> Error {
        self.too_large(format!("this line is over {LINE_BYTES} bytes"))
    }

    pub(crate) fn board_error(self, error: life_core::Error) -> Error {
        Error::Board { place: Some(self), error }
    }

    /// Parses a whole number found at this place. Error messages call it `name`.
    pub(crate) fn parse_number<T>(self, word: impl AsRef<[u8]>, name: &str) -> Result<T>
    where
        T: FromStr<Err = ParseIntError>,
    {
        let word = word.as_ref();
        let parsed = str::from_utf8(word).unwrap_or_default().parse();
        parsed.map_err(|error: ParseIntError| match error.kind() {
            PosOverflow | NegOverflow => {
                self.invalid(format!("{name} is too large: {}", quoted(word)))
            }
            _ => self.invalid(format!("{name} should be a whole number, not {}", quoted(word))),
        })
    }

    /// Parses `x y` or `x,y`.
    pub(crate) fn parse_position(self, text: &[u8]) -> Result<(i64, i64)> {
        let words = text.split(|byte| b" \t,;".contains(byte));
        let mut words = words.filter(|word| !word.is_empty());
        match (words.next(), words.next(), words.next()) {
            (Some(x), Some(y), None) => {
                Ok((self.parse_number(x, "x")?, self.parse_number(y, "y")?))
            }
            _ => Err(self.expected("an x and a y", text)),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}", self.line, self.column)
    }
}

/// Text from the input, quoted, escaped and truncated for a message.
pub(crate) fn quoted(text: impl AsRef<[u8]>) -> String {
    const MAX_BYTES: usize = 40;
    let text = text.as_ref();
    let more = if text.len() > MAX_BYTES { "..." } else { "" };
    format!("{:?}{more}", String::from_utf8_lossy(&text[..text.len().min(MAX_BYTES)]))
}
