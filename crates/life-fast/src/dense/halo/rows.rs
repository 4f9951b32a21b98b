//! The upper and lower halos, between one band and the next.

use std::cell::Cell;

use super::borders::{Borders, NeighborBorders};
use super::local::SlabHalos;
use crate::dense::layout::Layout;
use crate::dense::tile::Tile;
use crate::vector::{Task, Vector};

/// Saves the top rows of a tile's first slab and the bottom rows of its last.
pub(in crate::dense) struct SaveRows<'a> {
    pub tile: &'a Tile,
    pub layout: &'a Layout,
    pub own_borders: &'a mut Borders,
}

impl Task for SaveRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let Self { tile: Tile { shape, columns }, layout, own_borders } = self;
        if layout.bands() == 1 {
            return;
        }
        let (depth, first, last) = (layout.halo_rows, shape.first_slab(), shape.last_slab());
        for (saved, (slab, top)) in
            own_borders.rows.iter_mut().zip([(first, depth), (last, last.ys.len())])
        {
            for (column, saved) in V::view_mut(cpu, saved).chunks_mut(depth).enumerate() {
                let cells = &V::view(cpu, columns.get(column))[top..];
                for (saved, cells) in saved.iter_mut().zip(cells) {
                    *saved = cells.rotate_lanes(V::LANES - slab.lanes.start);
                }
            }
        }
    }
}

/// Refreshes the upper and lower halos of all a tile's slabs.
pub(in crate::dense) struct LoadRows<'a> {
    pub tile: &'a mut Tile,
    pub neighbors: NeighborBorders<'a>,
}

impl Task for LoadRows<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let (Tile { shape, columns }, NeighborBorders { layout, borders }) =
            (self.tile, self.neighbors);
        let cells = Cell::from_mut(V::view_mut(cpu, columns.first_mut(layout.columns)));
        let slab_halos = SlabHalos::new(cpu, layout, shape);
        slab_halos.copy(cells.as_slice_of_cells(), layout.stride(), layout.halo_rows);
        if layout.bands() == 1 {
            return;
        }
        let (depth, first, last) = (layout.halo_rows, shape.first_slab(), shape.last_slab());
        for (step, slab, top) in [(-1, first, 0), (1, last, depth + last.ys.len())] {
            let Some(neighbor) = layout.neighbor(shape.index, (0, step)) else { continue };
            let theirs = borders[neighbor].read();
            let saved = &theirs.rows[usize::from(step < 0)];
            let lanes = V::from_lanes(cpu, &slab.mask());
            for (column, saved) in V::view(cpu, saved).chunks(depth).enumerate() {
                let cells = &mut V::view_mut(cpu, columns.get_mut(column))[top..];
                for (cells, saved) in cells.iter_mut().zip(saved) {
                    *cells = lanes.select(saved.rotate_lanes(slab.lanes.start), *cells);
                }
            }
        }
    }
}
