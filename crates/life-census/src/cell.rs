//! Lists of live cells, which are always in reading order.

use std::ops::{Add, Mul, Sub};

use life_core::{Rect, Result};
use life_fast::ScratchPlane;

/// A position, or an offset between two. The order is reading order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Cell {
    pub y: i64,
    pub x: i64,
}

impl Cell {
    pub const ZERO: Self = Self::new(0, 0);

    pub const fn new(x: i64, y: i64) -> Self {
        Self { x, y }
    }

    /// How far it lies in a direction.
    pub fn along(self, (dx, dy): (i64, i64)) -> i64 {
        dx * self.x + dy * self.y
    }
}

impl Add for Cell {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Cell {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<i64> for Cell {
    type Output = Self;

    fn mul(self, factor: i64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// Two live cells have a neighbour in common if they are at most this far apart on both axes.
/// Cells that are farther apart cannot affect each other in the next generation.
pub(crate) const NEAR: i64 = 2;

pub(crate) fn bounds(cells: &[Cell]) -> Rect {
    cells.iter().map(|cell| Rect::new(cell.x, cell.y, 1, 1)).fold(Rect::EMPTY, Rect::union)
}

/// How far `from` must move to become `to`, if they have the same shape.
pub(crate) fn offset_between(from: &[Cell], to: &[Cell]) -> Option<Cell> {
    let offset = from.first().zip(to.first()).map_or(Cell::ZERO, |(&from, &to)| to - from);
    from.iter().map(|&cell| cell + offset).eq(to.iter().copied()).then_some(offset)
}

/// Moves the cells so that the first is at (0, 0), and returns where it was.
pub(crate) fn move_to_origin(cells: &mut [Cell]) -> Cell {
    let origin = cells.first().copied().unwrap_or_default();
    cells.iter_mut().for_each(|cell| *cell = *cell - origin);
    origin
}

pub(crate) fn cells_of_plane(plane: &mut ScratchPlane) -> Vec<Cell> {
    let mut cells = Vec::new();
    plane.for_each_cell(|x, y| cells.push(Cell::new(x, y)));
    cells
}

/// Replaces the plane's cells. These may be in any order.
pub(crate) fn load(plane: &mut ScratchPlane, cells: &[Cell]) -> Result<()> {
    plane.clear();
    cells.iter().try_for_each(|cell| plane.set(cell.x, cell.y, true))
}
