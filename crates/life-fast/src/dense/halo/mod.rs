//! Refreshing each slab's copies of the cells round it.
//!
//! No tile ever touches another. At the end of a sweep it posts its borders to an [`Borders`], and
//! at the start of the next it takes what it needs from those of its neighbours. A tile has two
//! outboxes, so that it can fill one while they are still reading the other.
//!
//! Slabs of one tile need no outbox: they are [`SlabHalos`].

mod borders;
mod local;
mod rows;
mod sides;

use std::ops::Range;

pub(super) use borders::{Borders, NeighborBorders};
pub(super) use local::{DeadRows, SlabHalos};

use super::layout::{Layout, overlap};
use super::tile::Tile;
use crate::vector::{Task, Vector};

/// Posts what a tile has of its borders in some rows of the board, outside any sweep.
pub(super) struct SaveBorders<'a> {
    pub tile: &'a Tile,
    pub layout: &'a Layout,
    pub own_borders: &'a mut Borders,
    pub ys: Range<usize>,
}

impl Task for SaveBorders<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        // Each side has cells in every column, so do both while the rows are in cache.
        const ROWS_AT_ONCE: usize = 64;
        let Self { tile: Tile { shape, columns }, layout, own_borders, ys } = self;
        let (depth, own) =
            (layout.halo_rows, shape.first_slab().ys.start..shape.last_slab().ys.end);
        let ys = overlap(ys, &own);
        if ys.is_empty() {
            return;
        }
        if layout.panels.parts > 1 {
            let rows = depth + ys.start - own.start..depth + ys.end - own.start;
            for top in rows.clone().step_by(ROWS_AT_ONCE) {
                own_borders.save_sides::<V>(
                    layout,
                    shape,
                    columns,
                    top..rows.end.min(top + ROWS_AT_ONCE),
                );
            }
        }
        if ys.start < own.start + depth || ys.end + depth > own.end {
            own_borders.save_rows::<V>(cpu, layout, shape, columns);
        }
    }
}
