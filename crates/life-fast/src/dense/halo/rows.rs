//! The upper and lower margins, between one band and the next.

use super::{Inbox, Outbox};
use crate::dense::layout::Layout;
use crate::dense::tile::{Columns, Shape};
use crate::vector::Vector;

impl Outbox {
    /// Posts the top rows of the tile's first slab and the bottom rows of its last.
    #[inline(always)]
    pub fn post_rows<V: Vector>(
        &mut self,
        cpu: V::Cpu,
        layout: &Layout,
        shape: &Shape,
        columns: &Columns,
    ) {
        if layout.bands() == 1 {
            return;
        }
        let (depth, first, last) = (layout.margin_rows, shape.first_slab(), shape.last_slab());
        for (posted, (slab, top)) in
            self.rows.iter_mut().zip([(first, depth), (last, last.ys.len())])
        {
            for (column, posted) in V::view_mut(cpu, posted).chunks_mut(depth).enumerate() {
                let cells = &V::view(cpu, columns.get(column))[top..];
                for (posted, cells) in posted.iter_mut().zip(cells) {
                    *posted = cells.rotate_lanes(V::LANES - slab.lanes.start);
                }
            }
        }
    }
}

impl Inbox<'_> {
    /// Refreshes the margins above the tile's first slab and below its last.
    #[inline(always)]
    pub fn take_rows<V: Vector>(&self, cpu: V::Cpu, shape: &Shape, columns: &mut Columns) {
        if self.layout.bands() == 1 {
            return;
        }
        let (depth, first, last) = (self.layout.margin_rows, shape.first_slab(), shape.last_slab());
        for (step, slab, top) in [(-1, first, 0), (1, last, depth + last.ys.len())] {
            let Some(neighbor) = self.layout.neighbor(shape.index, (0, step)) else { continue };
            let outbox = self.outboxes[neighbor].read();
            let posted = &outbox.rows[usize::from(step < 0)];
            let lanes = V::from_lanes(cpu, &slab.mask());
            for (column, posted) in V::view(cpu, posted).chunks(depth).enumerate() {
                let cells = &mut V::view_mut(cpu, columns.get_mut(column))[top..];
                for (cells, posted) in cells.iter_mut().zip(posted) {
                    *cells = lanes.select(posted.rotate_lanes(slab.lanes.start), *cells);
                }
            }
        }
    }
}
