use std::ops::Range;
use std::{fmt, iter};

/// The maximum width or height of a finite board: 2³¹ cells.
pub const MAX_SIDE: u64 = 1 << 31;

/// A rectangle of cells on the plane.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: i64,
    /// The top row.
    pub y: i64,
    /// The number of columns.
    pub width: u64,
    /// The number of rows.
    pub height: u64,
}

impl Rect {
    /// No cells, at the origin.
    pub const EMPTY: Self = Self::new(0, 0, 0, 0);

    /// Every cell that a board may use: coordinates from −2⁶² up to, but not including, 2⁶².
    pub const PLANE: Self = Self::new(-(1 << 62), -(1 << 62), 1 << 63, 1 << 63);

    /// The rectangle whose top-left cell is (`x`, `y`).
    pub const fn new(x: i64, y: i64, width: u64, height: u64) -> Self {
        Self { x, y, width, height }
    }

    /// Whether it has no cells.
    pub const fn is_empty(self) -> bool {
        self.width == 0 || self.height == 0
    }

    /// The `x` of each column.
    pub const fn columns(self) -> Range<i64> {
        self.x..self.x.saturating_add_unsigned(self.width)
    }

    /// The `y` of each row.
    pub const fn rows(self) -> Range<i64> {
        self.y..self.y.saturating_add_unsigned(self.height)
    }

    /// Whether the cell (`x`, `y`) is inside.
    #[inline]
    pub fn contains(self, x: i64, y: i64) -> bool {
        self.columns().contains(&x) && self.rows().contains(&y)
    }

    /// Whether every cell of `other` is inside.
    #[inline]
    pub fn covers(self, other: Self) -> bool {
        other.is_empty() || self.intersection(other) == other
    }

    /// The cells that are in both, or [`Rect::EMPTY`] if there are none.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        let common = |a: Range<i64>, b: Range<i64>| a.start.max(b.start)..a.end.min(b.end);
        Self::spanning(common(self.columns(), other.columns()), common(self.rows(), other.rows()))
    }

    /// The smallest rectangle that holds the cells of both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        let hull = |a: Range<i64>, b: Range<i64>| a.start.min(b.start)..a.end.max(b.end);
        if other.is_empty() {
            self
        } else if self.is_empty() {
            other
        } else {
            Self::spanning(hull(self.columns(), other.columns()), hull(self.rows(), other.rows()))
        }
    }

    /// Cuts the rectangle into chunks of `width` by `height` cells, in reading order. The last
    /// chunks across and down may be smaller. A side of 0 counts as 1.
    ///
    /// ```
    /// use life_core::Rect;
    ///
    /// let chunks: Vec<_> = Rect::new(-1, 0, 5, 2).chunks(3, 8).collect();
    /// assert_eq!(chunks, [Rect::new(-1, 0, 3, 2), Rect::new(2, 0, 2, 2)]);
    /// ```
    pub fn chunks(self, width: u64, height: u64) -> impl Iterator<Item = Self> {
        let split = |range: Range<i64>, step: u64| {
            let part = move |start: i64| start..start.saturating_add_unsigned(step).min(range.end);
            iter::successors(Some(part(range.start)), move |last| Some(part(last.end)))
                .take_while(|part| !part.is_empty())
        };
        let rows = if self.is_empty() { 0..0 } else { self.rows() };
        split(rows, height.max(1)).flat_map(move |rows| {
            split(self.columns(), width.max(1))
                .map(move |columns| Self::spanning(columns, rows.clone()))
        })
    }

    /// Cuts the rectangle into strips of whole rows, from the top. Each has as many rows as fit in
    /// a [`Window`](crate::Window) of `words` 64-bit words, and at least one.
    pub fn strips(self, words: u64) -> impl Iterator<Item = Self> {
        self.chunks(self.width, words / self.width.div_ceil(64).max(1))
    }

    /// Like [`strips`](Self::strips), but also cuts up a row that is longer than `words` words.
    pub fn strips_or_row_parts(self, words: u64) -> impl Iterator<Item = Self> {
        let words_across = self.width.div_ceil(64).min(words).max(1);
        self.chunks(words_across.saturating_mul(64), words / words_across)
    }

    #[inline]
    fn spanning(columns: Range<i64>, rows: Range<i64>) -> Self {
        if columns.is_empty() || rows.is_empty() {
            return Self::EMPTY;
        }
        let length = |range: &Range<i64>| range.end.abs_diff(range.start);
        Self::new(columns.start, rows.start, length(&columns), length(&rows))
    }

    /// Uses wrapping arithmetic: an offset from one end of the plane to the other overflows `i64`.
    pub(crate) fn moved_by(self, (right, down): (i64, i64)) -> Self {
        Self { x: self.x.wrapping_add(right), y: self.y.wrapping_add(down), ..self }
    }
}

/// Writes, for example, `7x3 at (-2, 5)`.
impl fmt::Display for Rect {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{} at ({}, {})", self.width, self.height, self.x, self.y)
    }
}
