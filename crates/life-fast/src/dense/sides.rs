//! What the first and the last cell of a row see beside them.

use std::iter::zip;
use std::ops::Range;

use super::layout::Layout;
use super::tile::{Shape, Spot};
use crate::vector::{MAX_LANES, Vector};

pub(super) struct Sides<V> {
    /// Whether a row's ends meet. On a torus of several panels, the margins see to that.
    wrap: bool,
    /// Whether a slab has several lanes, for places to cross between.
    crosses_lanes: bool,
    last: Spot,
    /// In each slab, the place of the first cell.
    first_place: V,
    /// In each slab, the place of the last cell.
    last_place: V,
}

impl<V: Vector> Sides<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, layout: &Layout, shape: &Shape) -> Self {
        let last = layout.spot(shape.width - 1);
        let mut first_place = [0; MAX_LANES];
        for slab in &shape.slabs {
            first_place[slab.lanes.start] = 1;
        }
        let first_place = V::from_lanes(cpu, &first_place);
        Self {
            wrap: layout.wrap && layout.panels.parts == 1,
            crosses_lanes: layout.slab_lanes > 1,
            last,
            first_place,
            last_place: first_place.rotate_lanes(last.lane).shift_up(last.bit),
        }
    }

    /// Makes the ghost columns for `rows`, and puts the right cell beyond each end of those rows.
    #[inline(always)]
    pub fn prepare(
        &self,
        cells: &mut [V],
        stride: usize,
        rows: Range<usize>,
        left: &mut [V],
        right: &mut [V],
    ) {
        let (first_column, last_column) = (&cells[..stride], &cells[cells.len() - stride..]);
        let (first_column, last_column) = (&first_column[rows.clone()], &last_column[rows.clone()]);
        if self.crosses_lanes {
            self.make_ghosts::<true>(first_column, last_column, left, right);
        } else {
            self.make_ghosts::<false>(first_column, last_column, left, right);
        }

        // The cell after the last has the same place in the next column, which may be the ghost.
        let (inside, outside) = cells.split_at_mut((self.last.column + 1) * stride);
        let beyond = if outside.is_empty() { right } else { &mut outside[rows.clone()] };
        if !self.wrap {
            for cells in beyond {
                *cells = cells.and_not(self.last_place);
            }
            return;
        }
        let Spot { column, lane, bit } = self.last;
        for (cells, &first) in beyond.iter_mut().zip(&inside[rows.clone()]) {
            *cells = self.last_place.select(first.rotate_lanes(lane).shift_up(bit), *cells);
        }
        for (ghost, &last) in left.iter_mut().zip(&inside[column * stride..][rows]) {
            *ghost = *ghost | last.rotate_lanes(V::LANES - lane).shift_down(bit) & self.first_place;
        }
    }

    /// Moves the last column up a place to make the left ghost, and the first down to make the right.
    #[inline(always)]
    fn make_ghosts<const CROSSES_LANES: bool>(
        &self,
        first: &[V],
        last: &[V],
        left: &mut [V],
        right: &mut [V],
    ) {
        for ((&first, &last), (left, right)) in zip(zip(first, last), zip(left, right)) {
            let (mut up, mut down) = (last.shift_up(1), first.shift_down(1));
            if CROSSES_LANES {
                up = up | last.rotate_lanes(1).shift_down(63).and_not(self.first_place);
                down = down | first.rotate_lanes(V::LANES - 1).shift_up(63);
            }
            (*left, *right) = (up, down);
        }
    }
}
