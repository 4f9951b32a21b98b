//! Turning errors and panics into codes and messages.

use std::cell::Cell;
use std::ffi::{c_char, c_int};
use std::panic::{self, AssertUnwindSafe};

use life_core::ErrorKind;

/// The call has succeeded.
pub const LIFE_OK: c_int = 0;
/// An argument, a rule or a pattern is wrong.
pub const LIFE_ERROR_INVALID_INPUT: c_int = 1;
/// The cells to write lie outside a finite board.
pub const LIFE_ERROR_OUT_OF_BOUNDS: c_int = 2;
/// A coordinate would pass 2^62, or the generation 2^64.
pub const LIFE_ERROR_OVERFLOW: c_int = 3;
/// The board needs too much memory, or has a side of over 2^31 cells.
pub const LIFE_ERROR_TOO_LARGE: c_int = 4;
/// The system would not start a thread.
pub const LIFE_ERROR_SYSTEM: c_int = 5;
/// The library has a bug. Free any simulation that the call was given.
pub const LIFE_ERROR_INTERNAL: c_int = 6;

const MESSAGE_BYTES: usize = 512;

thread_local! {
    // With no destructor, this can be used even while the thread or the program is ending.
    static MESSAGE: Cell<[u8; MESSAGE_BYTES]> = const { Cell::new([0; MESSAGE_BYTES]) };
}

pub(crate) type Result<T> = std::result::Result<T, Failure>;

pub(crate) struct Failure {
    status: c_int,
    message: String,
}

impl Failure {
    pub(crate) fn new(kind: ErrorKind, message: impl ToString) -> Self {
        let status = match kind {
            ErrorKind::InvalidInput => LIFE_ERROR_INVALID_INPUT,
            ErrorKind::OutOfBounds => LIFE_ERROR_OUT_OF_BOUNDS,
            ErrorKind::Overflow => LIFE_ERROR_OVERFLOW,
            ErrorKind::TooLarge => LIFE_ERROR_TOO_LARGE,
            _ => LIFE_ERROR_SYSTEM,
        };
        Self { status, message: message.to_string() }
    }

    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::new(ErrorKind::InvalidInput, message)
    }
}

impl From<life_core::Error> for Failure {
    fn from(error: life_core::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

impl From<life_formats::Error> for Failure {
    fn from(error: life_formats::Error) -> Self {
        Self::new(error.kind(), error)
    }
}

/// Runs the body of an exported function, and gives its status. No panic gets past this.
pub(crate) fn status_of(body: impl FnOnce() -> Result<()>) -> c_int {
    let outcome = panic::catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or(payload.downcast_ref::<&str>().copied()).unwrap_or_default();
        Err(Failure { status: LIFE_ERROR_INTERNAL, message: format!("internal error: {text}") })
    });
    let Err(Failure { status, message }) = outcome else { return LIFE_OK };
    let length = (0..MESSAGE_BYTES).rfind(|&length| message.is_char_boundary(length)).unwrap_or(0);
    let mut bytes = [0; MESSAGE_BYTES];
    bytes[..length].copy_from_slice(&message.as_bytes()[..length]);
    MESSAGE.set(bytes);
    status
}

/// Says why the last call that failed on this thread did so, in one line of UTF-8. The text is
/// empty before any failure, and is overwritten by the next. Do not free it.
#[unsafe(no_mangle)]
pub extern "C" fn life_last_error() -> *const c_char {
    MESSAGE.with(|message| message.as_ptr().cast())
}

/// A few fixed words for a status, such as "invalid input". Do not free them.
#[unsafe(no_mangle)]
pub extern "C" fn life_status_text(status: c_int) -> *const c_char {
    let text = match status {
        LIFE_OK => c"success",
        LIFE_ERROR_INVALID_INPUT => c"invalid input",
        LIFE_ERROR_OUT_OF_BOUNDS => c"out of bounds",
        LIFE_ERROR_OVERFLOW => c"overflow",
        LIFE_ERROR_TOO_LARGE => c"too large",
        LIFE_ERROR_SYSTEM => c"system error",
        LIFE_ERROR_INTERNAL => c"internal error",
        _ => c"unknown status",
    };
    text.as_ptr()
}

#[cfg(test)]
mod tests {
    use std::ffi::CStr;

    use super::*;

    fn last_error() -> String {
        // SAFETY: the buffer of this thread always ends with a zero.
        unsafe { CStr::from_ptr(life_last_error()) }.to_str().unwrap().into()
    }

    #[test]
    fn a_panic_becomes_a_status() {
        assert_eq!(status_of(|| panic!("{} bug", 1)), LIFE_ERROR_INTERNAL);
        assert_eq!(last_error(), "internal error: 1 bug");
    }

    #[test]
    fn a_long_message_is_cut_between_characters() {
        assert_eq!(status_of(|| Err(Failure::invalid("é".repeat(600)))), LIFE_ERROR_INVALID_INPUT);
        assert_eq!(last_error(), "é".repeat(255));
    }
}
