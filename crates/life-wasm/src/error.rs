//! Turning the libraries' errors into the exceptions that a JavaScript programmer expects.

use js_sys::{RangeError, SyntaxError};
use life_core::ErrorKind;
use wasm_bindgen::JsValue;

pub type Result<T> = std::result::Result<T, Error>;

/// An exception that `?` can make from an error of any of the libraries.
pub struct Error(JsValue);

impl Error {
    pub fn range(message: impl ToString) -> Self {
        Self(RangeError::new(&message.to_string()).into())
    }

    /// For an error in reading a pattern.
    pub fn of_pattern(error: life_formats::Error) -> Self {
        match error.kind() {
            ErrorKind::InvalidInput => Self(SyntaxError::new(&error.to_string()).into()),
            _ => Self::range(error),
        }
    }
}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Self {
        Self::range(error)
    }
}

impl From<Error> for JsValue {
    fn from(error: Error) -> Self {
        error.0
    }
}
