//! The neighbours of the first and the last cell of a row.
//!
//! Two const parameters keep branches out of the loops: `WRAP` is whether the row wraps around, and
//! `CROSS` whether a slab has several lanes, so that shifts must carry between them.

use super::layout::{CellPosition, Layout};
use super::tile::Shape;
use crate::vector::{MAX_LANES, Vector};

pub(super) struct RowEnds<V> {
    /// Where the last cell is.
    pub end: CellPosition,
    /// In each slab, the place of the first cell.
    first_place: V,
    /// In each slab, the place of the last cell.
    last_place: V,
    /// `last_place` if the last cell is not in the last column, and otherwise zero.
    early_end: V,
}

impl<V: Vector> RowEnds<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, layout: &Layout, shape: &Shape) -> Self {
        let end = layout.position_of(shape.width - 1);
        let mut first_place = [0; MAX_LANES];
        for slab in &shape.slabs {
            first_place[slab.lanes.start] = 1;
        }
        let first_place = V::from_lanes(cpu, &first_place);
        let last_place = first_place.rotate_lanes(end.lane).shift_up(end.bit);
        let early_end = if end.column + 1 < layout.columns { last_place } else { V::splat(cpu, 0) };
        Self { end, first_place, last_place, early_end }
    }

    /// A row's left ghost: its `last` column moved up a place. `end` is the column of its last
    /// cell.
    #[inline(always)]
    pub fn left_ghost<const WRAP: bool, const CROSS: bool>(&self, last: V, end: V) -> V {
        let mut ghost = last.shift_up(1);
        if CROSS {
            ghost = ghost | last.rotate_lanes(1).shift_down(63).and_not(self.first_place);
        }
        if WRAP {
            let end = if CROSS { end.rotate_lanes(V::LANES - self.end.lane) } else { end };
            ghost = ghost | end.shift_down(self.end.bit) & self.first_place;
        }
        ghost
    }

    /// A row's right ghost: its `first` column moved down a place.
    #[inline(always)]
    pub fn right_ghost<const WRAP: bool, const CROSS: bool>(&self, first: V) -> V {
        let mut ghost = first.shift_down(1);
        if CROSS {
            ghost = ghost | first.rotate_lanes(V::LANES - 1).shift_up(63);
        }
        self.put_beyond_end::<WRAP, CROSS>(self.last_place, ghost, first)
    }

    /// If a row ends before its last column, writes the last cell's right neighbour into `next`,
    /// the column after it.
    #[inline(always)]
    pub fn terminate_row<const WRAP: bool, const CROSS: bool>(&self, next: V, first: V) -> V {
        self.put_beyond_end::<WRAP, CROSS>(self.early_end, next, first)
    }

    /// Of a row's two columns, the one that holds the last cell.
    #[inline(always)]
    pub fn end_of_two(&self, first: V, last: V) -> V {
        self.early_end.select(first, last)
    }

    /// Sets `place` of `cells` to what follows the row: a dead cell, or the row's first cell.
    #[inline(always)]
    fn put_beyond_end<const WRAP: bool, const CROSS: bool>(
        &self,
        place: V,
        cells: V,
        first: V,
    ) -> V {
        if WRAP {
            let first = if CROSS { first.rotate_lanes(self.end.lane) } else { first };
            place.select(first.shift_up(self.end.bit), cells)
        } else {
            cells.and_not(place)
        }
    }
}
