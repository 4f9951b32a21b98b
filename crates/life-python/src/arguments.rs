//! The kinds of argument that several functions take.

use std::str::FromStr;

use life_core::Rect;
use life_pools::Pool;
use numpy::{PyReadonlyArrayDyn, PyReadwriteArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyString;

use crate::error::{Error, Result};

/// Boards to read, and boards to overwrite. The last two axes are the rows and the columns.
pub type Source<'py> = PyReadonlyArrayDyn<'py, u8>;
pub type Target<'py> = PyReadwriteArrayDyn<'py, u8>;

/// A board of the array, at (0, 0).
pub fn board_of(array: &Bound<PyUntypedArray>) -> Result<Rect> {
    match *array.shape() {
        [.., height, width] if array.is_c_contiguous() => {
            Ok(Rect::new(0, 0, width as u64, height as u64))
        }
        _ => Err(Error::value("expected a C-contiguous array with two or more axes")),
    }
}

/// A rule, edges or a meaning of B0, from a string.
pub struct Parsed<T>(pub T);

impl<T: FromStr<Err = life_core::Error>> FromPyObject<'_, '_> for Parsed<T> {
    type Error = Error;

    fn extract(text: Borrowed<PyAny>) -> Result<Self> {
        let Ok(text) = text.cast::<PyString>() else {
            let message =
                format!("rule, edges and b0 must be a str, not {}", text.get_type().name()?);
            return Err(PyTypeError::new_err(message).into());
        };
        Ok(Self(text.to_str()?.parse()?))
    }
}

/// The number for [`Pool::take`], from a positive integer or `None`.
#[derive(Clone, Copy, Default)]
pub struct Threads(pub usize);

impl FromPyObject<'_, '_> for Threads {
    type Error = Error;

    fn extract(number: Borrowed<PyAny>) -> Result<Self> {
        let Some(number) = number.extract::<Option<i64>>()? else { return Ok(Self::default()) };
        let Ok(threads @ 1..) = usize::try_from(number) else {
            return Err(Error::value(format!("threads must be None or at least 1, not {number}")));
        };
        Pool::check_threads(threads)?;
        Ok(Self(threads))
    }
}
