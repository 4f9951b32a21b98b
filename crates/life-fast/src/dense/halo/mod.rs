//! Refreshing each slab's halo, its copy of the cells around it.
//!
//! A tile never reads another tile. At the end of a sweep it saves its outermost cells in a
//! [`Borders`] buffer, and at the start of the next it loads its halo from its neighbours' buffers.
//! Each tile has two buffers, so that it can fill one while its neighbours read the other.
//!
//! Slabs in the same tile need no buffer: see [`SlabHalos`].

mod borders;
mod local;
mod rows;
mod sides;

use std::ops::Range;

pub(super) use borders::{Borders, NeighborBorders};
pub(super) use local::{DeadRows, SlabHalos};
pub(super) use rows::{LoadRows, SaveRows};

use super::layout::{Layout, overlap};
use super::tile::Tile;
use crate::vector::{Task, Vector};

/// Saves the part of a tile's borders that is in the board's rows `ys`, after a load or an edit.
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
        // Both sides have cells in every column, so save both while the rows are in cache.
        const ROWS_AT_ONCE: usize = 64;
        let Self { tile: tile @ Tile { shape, columns }, layout, own_borders, ys } = self;
        let (depth, own) =
            (layout.halo_rows, shape.first_slab().ys.start..shape.last_slab().ys.end);
        let ys = overlap(ys, &own);
        if ys.is_empty() {
            return;
        }
        if layout.panels.parts > 1 {
            let rows = depth + ys.start - own.start..depth + ys.end - own.start;
            for top in rows.clone().step_by(ROWS_AT_ONCE) {
                let bottom = rows.end.min(top + ROWS_AT_ONCE);
                own_borders.save_sides::<V>(layout, shape, columns, top..bottom);
            }
        }
        if ys.start < own.start + depth || ys.end + depth > own.end {
            SaveRows { tile, layout, own_borders }.run::<V>(cpu);
        }
    }
}
