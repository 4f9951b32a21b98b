//! Checking what C passes, as far as that can be done.

use std::ffi::{CStr, c_char, c_int};
use std::ptr::NonNull;

use life_core::{Edges, ErrorKind, Rect, Rule};

use crate::status::{Failure, Result};

/// Cells outside the board are dead.
pub const LIFE_EDGES_DEAD: c_int = 0;
/// Opposite sides meet, making a torus.
pub const LIFE_EDGES_WRAP: c_int = 1;
/// The board grows over the open plane. Only a simulation can have these edges.
pub const LIFE_EDGES_OPEN: c_int = 2;

/// A rectangle of cells. `x` runs to the right, and `y` down.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LifeRect {
    x: i64,
    y: i64,
    width: u64,
    height: u64,
}

impl From<LifeRect> for Rect {
    fn from(LifeRect { x, y, width, height }: LifeRect) -> Self {
        Self { x, y, width, height }
    }
}

impl From<Rect> for LifeRect {
    fn from(Rect { x, y, width, height }: Rect) -> Self {
        Self { x, y, width, height }
    }
}

pub(crate) fn edges_of(edges: c_int) -> Result<Edges> {
    match edges {
        LIFE_EDGES_DEAD => Ok(Edges::Dead),
        LIFE_EDGES_WRAP => Ok(Edges::Wrap),
        LIFE_EDGES_OPEN => Ok(Edges::Open),
        _ => Err(Failure::invalid(format!("{edges} is none of the LIFE_EDGES constants"))),
    }
}

/// # Safety
/// `text` is null, or a string that ends with a zero.
pub(crate) unsafe fn rule_of(text: *const c_char) -> Result<Rule> {
    if text.is_null() {
        return Ok(Rule::LIFE);
    }
    // SAFETY: the caller has promised this.
    Ok(unsafe { CStr::from_ptr(text) }.to_string_lossy().parse()?)
}

/// Checks that the argument with this name is not null.
pub(crate) fn non_null<T>(name: &str, pointer: *const T) -> Result<NonNull<T>> {
    NonNull::new(pointer.cast_mut()).ok_or_else(|| Failure::invalid(format!("{name} is NULL")))
}

/// The buffer with this name, whose length is the product of `counts`. An empty one may be null.
pub(crate) fn buffer<T>(name: &str, start: *const T, counts: &[usize]) -> Result<NonNull<[T]>> {
    let length = counts.iter().fold(1_usize, |length, &count| length.saturating_mul(count));
    if length > isize::MAX as usize / size_of::<T>() {
        let message = format!("{name} would be larger than any buffer can be");
        return Err(Failure::new(ErrorKind::TooLarge, message));
    }
    let start = if length == 0 { NonNull::dangling() } else { non_null(name, start)? };
    if !start.is_aligned() {
        return Err(Failure::invalid(format!("{name} is not aligned")));
    }
    Ok(NonNull::slice_from_raw_parts(start, length))
}
