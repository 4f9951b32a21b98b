//! The upper and lower halos that a tile refreshes without its neighbours.

use std::cell::Cell;
use std::ops::Range;

use crate::dense::layout::Layout;
use crate::dense::tile::Shape;
use crate::vector::Vector;

/// The halos between the slabs of one tile. Every slab is the same number of lanes from the next,
/// so one rotation refreshes them all.
pub(in crate::dense) struct SlabHalos<V> {
    is_needed: bool,
    slab_lanes: usize,
    /// The rows of a tall slab. The others have one fewer.
    height: usize,
    tall: V,
    /// The lanes of the slabs that have a slab of this tile above them, and below them.
    has_above: V,
    has_below: V,
}

impl<V: Vector> SlabHalos<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, layout: &Layout, shape: &Shape) -> Self {
        let (is_ring, height) = (layout.wrap && layout.bands() == 1, layout.slabs.longest());
        let (top, bottom) = (shape.first_slab().ys.start, shape.last_slab().ys.end);
        Self {
            is_needed: is_ring || layout.slabs_per_tile() > 1,
            slab_lanes: layout.slab_lanes,
            height,
            tall: V::from_lanes(cpu, &shape.lanes_of(|slab| slab.ys.len() == height)),
            has_above: V::from_lanes(cpu, &shape.lanes_of(|slab| is_ring || slab.ys.start > top)),
            has_below: V::from_lanes(cpu, &shape.lanes_of(|slab| is_ring || slab.ys.end < bottom)),
        }
    }

    /// Refreshes halos `depth` rows deep in `cells`, whose columns are `stride` apart. It may also
    /// clear the halos that face another band or a dead edge.
    #[inline(always)]
    pub fn copy(&self, mut cells: &[Cell<V>], stride: usize, depth: usize) {
        let Self { is_needed, slab_lanes, height, tall, has_above, has_below } = *self;
        while is_needed && let Some((column, rest)) = cells.split_at_checked(stride) {
            let (halo, first_rows) = (&column[..depth], &column[depth..][..depth]);
            // A short slab ends one row higher than a tall one.
            let last_rows = &column[height - 1..][..depth + 1];
            let below = &column[depth + height - 1..][..depth + 1];
            for y in 0..depth {
                let row = tall.select(last_rows[y + 1].get(), last_rows[y].get());
                halo[y].set(row.rotate_lanes(slab_lanes) & has_above);
            }
            let mut previous = below[0].get();
            for y in 0..depth {
                let row = first_rows[y].get().rotate_lanes(V::LANES - slab_lanes) & has_below;
                below[y].set(tall.select(previous, row));
                previous = row;
            }
            below[depth].set(previous);
            cells = rest;
        }
    }
}

/// The rows just above and below a board with dead edges, each with its slab's lanes.
///
/// These rows are in halos. A deep halo is stepped too, so they must be cleared before each
/// generation.
pub(in crate::dense) struct DeadRows<V>([Option<(usize, V)>; 2]);

impl<V: Vector> DeadRows<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, layout: &Layout, shape: &Shape) -> Self {
        let (depth, first, last) = (layout.halo_rows, shape.first_slab(), shape.last_slab());
        let mut rows = [None; 2];
        if !layout.wrap && depth > 1 && first.ys.start == 0 {
            rows[0] = Some((depth - 1, V::from_lanes(cpu, &first.mask())));
        }
        if !layout.wrap && depth > 1 && last.ys.end == layout.slabs.length {
            rows[1] = Some((depth + last.ys.len(), V::from_lanes(cpu, &last.mask())));
        }
        Self(rows)
    }

    /// Clears the dead rows that are among `rows` of `cells`, whose columns are `stride` apart.
    #[inline(always)]
    pub fn clear(&self, cells: &[Cell<V>], stride: usize, rows: Range<usize>) {
        for &(row, lanes) in self.0.iter().flatten() {
            if rows.contains(&row) {
                for cells in cells[row..].iter().step_by(stride) {
                    cells.set(cells.get().and_not(lanes));
                }
            }
        }
    }
}
