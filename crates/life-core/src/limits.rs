//! Checks of a rectangle against the limits of a finite board, of the plane and of a buffer.

use std::ops::Range;

use crate::{Error, MAX_SIDE, Rect, Result};

impl Rect {
    /// Checks that the width and height are allowed for a finite board.
    ///
    /// # Errors
    /// [`Error::SideTooLong`] if a side is over [`MAX_SIDE`].
    #[inline]
    pub fn check_sides(self) -> Result<()> {
        let Self { width, height, .. } = self;
        if width.max(height) > MAX_SIDE {
            Err(Error::SideTooLong { width, height })
        } else {
            Ok(())
        }
    }

    /// Checks that the rectangle is on the plane, and has a cell for each item of a buffer.
    pub(crate) fn check_buffer(self, length: usize) -> Result<()> {
        let (expected, found) = (self.width.saturating_mul(self.height), length as u64);
        if found != expected {
            return Err(Error::WrongLength { expected, found });
        }
        self.check_on_plane()
    }

    #[inline]
    pub(crate) fn check_on_plane(self) -> Result<()> {
        let plane = Self::PLANE.columns();
        let fits = |range: Range<i64>| plane.start <= range.start && range.end <= plane.end;
        if fits(self.columns()) && fits(self.rows()) { Ok(()) } else { Err(Error::BeyondPlane) }
    }
}
