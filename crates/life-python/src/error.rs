//! Turning the libraries' errors into the exceptions that a Python programmer expects.

use std::io;
use std::path::Path;

use life_core::ErrorKind;
use pyo3::PyErr;
use pyo3::exceptions::{
    PyIndexError, PyMemoryError, PyOSError, PyOverflowError, PyRuntimeError, PyValueError,
};

pub type Result<T> = std::result::Result<T, Error>;

/// An exception that `?` can make from an error of any of the libraries.
pub struct Error(PyErr);

impl Error {
    /// A `ValueError`.
    pub fn value(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::InvalidInput, message.into())
    }

    fn new(kind: ErrorKind, message: String) -> Self {
        Self(match kind {
            ErrorKind::InvalidInput => PyValueError::new_err(message),
            ErrorKind::OutOfBounds => PyIndexError::new_err(message),
            ErrorKind::Overflow => PyOverflowError::new_err(message),
            ErrorKind::TooLarge => PyMemoryError::new_err(message),
            _ => PyRuntimeError::new_err(message),
        })
    }

    /// The exception for an error in reading or writing the file at `path`, which it names.
    pub fn of_file(path: &Path, error: &(dyn std::error::Error + 'static)) -> Self {
        let named = |cause: &dyn std::error::Error| format!("{}: {cause}", path.display());
        if let Some(cause) = error.downcast_ref::<io::Error>() {
            // With a number, `OSError` becomes a subclass such as `FileNotFoundError`.
            return Self(match cause.raw_os_error().filter(|_| cfg!(unix)) {
                Some(number) => {
                    let message = cause.to_string().replace(&format!(" (os error {number})"), "");
                    PyOSError::new_err((number, message, path.as_os_str().to_owned()))
                }
                None => io::Error::new(cause.kind(), named(cause)).into(),
            });
        }
        match (error.downcast_ref(), error.downcast_ref::<life_core::Error>()) {
            (Some(life_formats::Error::Io(cause)), _) => Self::of_file(path, cause),
            (Some(cause), _) => Self::new(cause.kind(), named(cause)),
            (_, Some(cause)) => Self::new(cause.kind(), named(cause)),
            _ => Self::value(named(error)),
        }
    }
}

impl From<life_core::Error> for Error {
    fn from(error: life_core::Error) -> Self {
        match error {
            life_core::Error::AmbiguousB0(_) => Self::value(format!(
                "{error}; pass b0=\"golly\" if Golly saved it, or b0=\"literal\" if `life` did"
            )),
            _ => Self::new(error.kind(), error.to_string()),
        }
    }
}

impl From<life_formats::Error> for Error {
    fn from(error: life_formats::Error) -> Self {
        Self::new(error.kind(), error.to_string())
    }
}

impl From<numpy::AsSliceError> for Error {
    fn from(error: numpy::AsSliceError) -> Self {
        Self(error.into())
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        Self(error.into())
    }
}

impl From<PyErr> for Error {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Error> for PyErr {
    fn from(error: Error) -> Self {
        error.0
    }
}
