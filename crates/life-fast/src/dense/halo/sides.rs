//! The left and right halos, between one panel and the next.
//!
//! These halos have cells in every column. So a sweep loads and saves them block by block, while
//! the rows are in cache anyway. When there are several panels, a tile has only one slab.

use std::ops::Range;

use super::borders::{Borders, NeighborBorders};
use crate::dense::layout::{HALO_WIDTH, Layout, overlap};
use crate::dense::tile::{Columns, Shape};
use crate::vector::Vector;

impl Borders {
    /// Saves the first and the last [`HALO_WIDTH`] cells that the tile owns in these rows.
    #[inline(never)]
    pub fn save_sides<V: Vector>(
        &mut self,
        layout: &Layout,
        shape: &Shape,
        columns: &Columns,
        rows: Range<usize>,
    ) {
        let depth = layout.halo_rows;
        let rows = overlap(rows, &(depth..depth + shape.first_slab().ys.len()));
        if layout.panels.parts == 1 || rows.is_empty() {
            return;
        }
        let mut sides =
            self.sides.each_mut().map(|side| &mut side[rows.start - depth..rows.end - depth]);
        sides.iter_mut().for_each(|side| side.fill(0));
        let offsets = [shape.owned().start, shape.owned().end - HALO_WIDTH];
        for column in 0..layout.columns {
            let cells = &columns.get(column)[rows.start * V::LANES..];
            for (side, offset) in sides.iter_mut().zip(offsets) {
                for BitRange { lane, bits, rotation } in bit_ranges(layout, offset, column) {
                    for (saved, row) in side.iter_mut().zip(cells.chunks_exact(V::LANES)) {
                        *saved |= (row[lane] & bits).rotate_left(rotation);
                    }
                }
            }
        }
    }
}

impl NeighborBorders<'_> {
    /// Refreshes both halos in these rows, corners included.
    #[inline(never)]
    pub fn load_sides<V: Vector>(&self, shape: &Shape, columns: &mut Columns, rows: Range<usize>) {
        let Self { layout, borders } = *self;
        if layout.panels.parts == 1 {
            return;
        }
        let (depth, height) = (layout.halo_rows, shape.first_slab().ys.len());
        let parts = [0..depth, depth..depth + height, depth + height..2 * depth + height];
        for (down, part) in (-1..).zip(parts) {
            let rows = overlap(rows.clone(), &part);
            if rows.is_empty() {
                continue;
            }
            let sides = [(-1, 0), (1, shape.owned().end)].map(|(across, offset)| {
                let neighbor = layout.neighbor(shape.index, (across, down))?;
                // The upper corners copy the neighbour's last rows, and the rest its first rows.
                let height = layout.slabs.part(neighbor / layout.panels.parts).len();
                let first = rows.start - part.start + if down < 0 { height - depth } else { 0 };
                Some((borders[neighbor].read(), usize::from(across < 0), first, offset))
            });
            let sides = sides.each_ref().map(|side| {
                let (theirs, side, first, offset) = side.as_ref()?;
                Some((&theirs.sides[*side][*first..][..rows.len()], *offset))
            });
            for column in 0..layout.columns {
                let cells = &mut columns.get_mut(column)[rows.start * V::LANES..];
                for (side, offset) in sides.into_iter().flatten() {
                    for BitRange { lane, bits, rotation } in bit_ranges(layout, offset, column) {
                        for (row, saved) in cells.chunks_exact_mut(V::LANES).zip(side) {
                            let word = &mut row[lane];
                            *word ^= (*word ^ saved.rotate_right(rotation)) & bits;
                        }
                    }
                }
            }
        }
    }
}

/// Cells of a halo that are adjacent bits of one lane.
struct BitRange {
    lane: usize,
    bits: u64,
    /// The left rotation that moves these bits to their position in a saved word.
    rotation: u32,
}

/// The bits of `column` that hold any of the [`HALO_WIDTH`] cells from `offset` along a row.
///
/// A saved word holds the first cell and the others in its column, then the second cell and the
/// others in its column, and so on. This order is the same in every tile, whatever the `offset`.
#[inline(always)]
fn bit_ranges(layout: &Layout, offset: usize, column: usize) -> impl Iterator<Item = BitRange> {
    let (each, extra) = (HALO_WIDTH / layout.columns, HALO_WIDTH % layout.columns);
    let first = (column + layout.columns - offset % layout.columns) % layout.columns;
    let (count, saved_bit) = (each + usize::from(first < extra), first * each + first.min(extra));

    let place = (offset + first) / layout.columns;
    let rotation = (saved_bit as u32 + 64 - place as u32 % 64) % 64;
    let bits = ((1_u128 << count) - 1) << (place % 64);
    let lanes = [bits as u64, (bits >> 64) as u64].into_iter().zip(place / 64..);
    lanes.filter(|&(bits, _)| bits != 0).map(move |(bits, lane)| BitRange { lane, bits, rotation })
}
