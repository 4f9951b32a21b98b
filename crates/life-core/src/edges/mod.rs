mod parse;
mod surface;

use std::fmt;
use std::ops::Range;

pub use surface::Surface;

use crate::{Error, Rect, Result};

/// What lies beyond the sides of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside the board are dead and stay dead.
    #[default]
    Dead,
    /// Opposite sides meet, making a torus. On a torus less than three cells wide or high, one cell
    /// can be a neighbour in several directions, and counts once for each.
    Wrap,
    /// There are no sides: the pattern spreads over the unbounded plane.
    Open,
    /// One of Golly's other grids, such as a Klein bottle or a tube.
    Surface(Surface),
}

impl Edges {
    /// Whether the board has four sides. The open plane, a tube and a strip do not.
    pub fn is_finite(self) -> bool {
        self.is_bounded() == [true; 2]
    }

    /// Whether the board has a fixed width, and whether it has a fixed height.
    pub fn is_bounded(self) -> [bool; 2] {
        self.along_axes().map_or([true; 2], |axes| axes.map(|edges| edges != Self::Open))
    }

    /// The edges across and the edges down, each dead, wrapped or open. `None` if sides are joined
    /// with a shift or a twist.
    pub fn along_axes(self) -> Option<[Self; 2]> {
        match self {
            Self::Surface(surface) => surface.along_axes(),
            plain => Some([plain; 2]),
        }
    }

    /// `bounds` along each axis that [is bounded](Self::is_bounded), and `other` along the rest.
    ///
    /// With the live cells as `other`, this gives a simulation's bounds. With [`Rect::PLANE`], it
    /// gives every cell that can ever be alive.
    pub fn limit(self, bounds: Rect, other: Rect) -> Rect {
        let [across, down] = self.is_bounded().map(|bounded| if bounded { bounds } else { other });
        Rect::new(across.x, down.y, across.width, down.height)
    }

    /// The cell of a board at `bounds` that is seen at (`x`, `y`), which is at most one step
    /// outside it. `None` means a cell that is always dead.
    ///
    /// ```
    /// use life_core::{Edges, Rect};
    ///
    /// let board = Rect::new(0, 0, 8, 6);
    /// assert_eq!(Edges::Dead.locate(board, 1, -1), None);
    /// assert_eq!(Edges::Wrap.locate(board, 1, -1), Some((1, 5)));
    /// assert_eq!("K8*,6".parse::<Edges>()?.locate(board, 1, -1), Some((6, 5)));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    pub fn locate(self, bounds: Rect, x: i64, y: i64) -> Option<(i64, i64)> {
        match (self, self.along_axes()) {
            (Self::Surface(surface), None) => {
                let (x, y) = surface.locate(x.wrapping_sub(bounds.x), y.wrapping_sub(bounds.y));
                Some((x.wrapping_add(bounds.x), y.wrapping_add(bounds.y)))
            }
            (_, axes) => {
                let [across, down] = axes?;
                Some((across.locate_in(bounds.columns(), x)?, down.locate_in(bounds.rows(), y)?))
            }
        }
    }

    fn locate_in(self, side: Range<i64>, at: i64) -> Option<i64> {
        if self == Self::Open || side.contains(&at) {
            Some(at)
        } else if self == Self::Wrap && !side.is_empty() {
            let offset = (i128::from(at) - i128::from(side.start))
                .rem_euclid(side.end.abs_diff(side.start).into());
            Some(side.start.wrapping_add(offset as i64))
        } else {
            None
        }
    }

    /// The same kind of edges for a board of this size. `None` if a [`Surface`] cannot have it: a
    /// sphere is square, and no fixed side is 0 or over [`MAX_SIDE`](crate::MAX_SIDE).
    pub fn resized(self, width: u64, height: u64) -> Option<Self> {
        match self {
            Self::Surface(surface) => surface.resized(width, height),
            plain => Some(plain),
        }
    }

    /// Checks that a board with these edges can have these bounds.
    ///
    /// # Errors
    /// [`Error::SideTooLong`], or [`Error::InvalidGrid`] if a [`Surface`] has another size.
    pub fn check_bounds(self, bounds: Rect) -> Result<()> {
        self.limit(bounds, Rect::EMPTY).check_sides()?;
        if self.resized(bounds.width, bounds.height) == Some(self) {
            return Ok(());
        }
        let reason = "the board has another size; a grid gives the width first";
        Err(Error::InvalidGrid { grid: self.to_string(), reason })
    }
}

/// Writes `dead`, `wrap`, `open`, or a [`Surface`] as Golly does.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Dead => f.pad("dead"),
            Self::Wrap => f.pad("wrap"),
            Self::Open => f.pad("open"),
            Self::Surface(surface) => surface.fmt(f),
        }
    }
}
