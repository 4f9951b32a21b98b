//! The upper and lower halos, between one band and the next.

use super::borders::{Borders, NeighborBorders};
use crate::dense::layout::Layout;
use crate::dense::tile::{Columns, Shape};
use crate::vector::Vector;

impl Borders {
    /// Saves the top rows of the tile's first slab and the bottom rows of its last.
    #[inline(always)]
    pub fn save_rows<V: Vector>(
        &mut self,
        cpu: V::Cpu,
        layout: &Layout,
        shape: &Shape,
        columns: &Columns,
    ) {
        if layout.bands() == 1 {
            return;
        }
        let (depth, first, last) = (layout.halo_rows, shape.first_slab(), shape.last_slab());
        for (saved, (slab, top)) in
            self.rows.iter_mut().zip([(first, depth), (last, last.ys.len())])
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

impl NeighborBorders<'_> {
    /// Refreshes the halos above the tile's first slab and below its last.
    #[inline(always)]
    pub fn load_rows<V: Vector>(&self, cpu: V::Cpu, shape: &Shape, columns: &mut Columns) {
        if self.layout.bands() == 1 {
            return;
        }
        let (depth, first, last) = (self.layout.halo_rows, shape.first_slab(), shape.last_slab());
        for (step, slab, top) in [(-1, first, 0), (1, last, depth + last.ys.len())] {
            let Some(neighbor) = self.layout.neighbor(shape.index, (0, step)) else { continue };
            let theirs = self.borders[neighbor].read();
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
