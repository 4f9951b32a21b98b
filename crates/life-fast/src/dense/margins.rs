//! Refreshing each slab's copies of the cells round it.

use std::cell::Cell;

use rayon::prelude::*;

use super::finite::for_each;
use super::layout::Layout;
use super::tile::{Slab, Spot, Tile};

/// Refreshes the left and right margins of the rows that each tile owns.
pub(super) fn refresh_columns(layout: &Layout, bands: &mut [Vec<Tile>]) {
    for_each(layout, bands, |panels| {
        for_each_seam(layout, panels, |left, right| join_panels(layout, left, right));
    });
}

/// Refreshes the upper and lower margins. The rows are copied whole, which brings the corners.
pub(super) fn refresh_rows(layout: &Layout, bands: &mut [Vec<Tile>]) {
    let lone_band = bands.len() == 1;
    for_each(layout, bands, |panels| {
        for_each(layout, panels, |tile| {
            let (slabs, cells) = (&tile.shape.slabs, shared(&mut tile.cells));
            let ends = (layout.wrap && lone_band).then(|| (&slabs[slabs.len() - 1], &slabs[0]));
            for (upper, lower) in slabs.iter().zip(&slabs[1..]).chain(ends) {
                join_slabs(layout, (cells, upper), (cells, lower));
            }
        });
    });
    for_each_seam(layout, bands, |upper, lower| {
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let last = &upper.shape.slabs[upper.shape.slabs.len() - 1];
            let first = &lower.shape.slabs[0];
            join_slabs(layout, (shared(&mut upper.cells), last), (shared(&mut lower.cells), first));
        }
    });
}

/// Calls `join` on each item and the next one, which on a torus is the first again after the last.
fn for_each_seam<T: Send>(layout: &Layout, items: &mut [T], join: impl Fn(&mut T, &mut T) + Sync) {
    let join_pair = |pair: &mut [T]| {
        if let [first, .., last] = pair {
            join(first, last);
        }
    };
    // An item has two seams, so take every other seam in one go, and then the rest.
    for skip in 0..(items.len() - 1).min(2) {
        if layout.parallel {
            items[skip..].par_chunks_exact_mut(2).for_each(join_pair);
        } else {
            items[skip..].chunks_exact_mut(2).for_each(join_pair);
        }
    }
    if let (true, [first, .., last]) = (layout.wrap, items) {
        join(last, first);
    }
}

/// Lets two slabs be borrowed at once, whether or not they are in the same tile.
fn shared(words: &mut [u64]) -> &[Cell<u64>] {
    Cell::from_mut(words).as_slice_of_cells()
}

type SlabCells<'a> = (&'a [Cell<u64>], &'a Slab);

fn join_slabs(layout: &Layout, upper: SlabCells, lower: SlabCells) {
    let (margin, upper_rows) = (layout.margin_rows, upper.1.ys.len());
    copy_margin_rows(layout, upper, upper_rows, lower, 0);
    copy_margin_rows(layout, lower, margin, upper, margin + upper_rows);
}

fn copy_margin_rows(
    layout: &Layout,
    from: SlabCells,
    from_row: usize,
    to: SlabCells,
    to_row: usize,
) {
    let length = (layout.margin_rows - 1) * layout.lanes + 1;
    for column in 0..layout.columns {
        for (from_lane, to_lane) in from.1.lanes.clone().zip(to.1.lanes.clone()) {
            let source = &from.0[layout.word(column, from_row, from_lane)..][..length];
            let target = &to.0[layout.word(column, to_row, to_lane)..][..length];
            for (source, target) in source.iter().zip(target).step_by(layout.lanes) {
                target.set(source.get());
            }
        }
    }
}

fn join_panels(layout: &Layout, left: &mut Tile, right: &mut Tile) {
    // A margin has cells in every vector of its row, so go both ways while the rows are in cache.
    const ROWS_AT_ONCE: usize = 128;
    let (seam, margin) = (left.shape.left + left.shape.xs.len(), layout.margin_cells());
    let end = layout.margin_rows + left.shape.slabs[0].ys.len();
    for top in (layout.margin_rows..end).step_by(ROWS_AT_ONCE) {
        let rows = (top, ROWS_AT_ONCE.min(end - top));
        copy_margin_cells(layout, rows, (&left.cells, seam - margin), (&mut right.cells, 0));
        copy_margin_cells(layout, rows, (&right.cells, margin), (&mut left.cells, seam));
    }
}

/// Copies a margin's width of cells, from an offset along one tile's rows to an offset in another's.
fn copy_margin_cells(
    layout: &Layout,
    (top, rows): (usize, usize),
    (from, from_offset): (&[u64], usize),
    (to, to_offset): (&mut [u64], usize),
) {
    for first in 0..layout.columns {
        // Every `columns`th cell is the next place of one column: they move together, up to the
        // end of a lane.
        let mut cell = first;
        while cell < layout.margin_cells() {
            let (source, target) = (layout.spot(from_offset + cell), layout.spot(to_offset + cell));
            let places_left = (layout.margin_places - cell / layout.columns) as u32;
            let places = places_left.min(64 - source.bit).min(64 - target.bit);
            let mask = ((1 << places) - 1) << target.bit;

            let start = |spot: Spot| layout.word(spot.column, top, spot.lane);
            let sources = from[start(source)..].iter().step_by(layout.lanes);
            let targets = to[start(target)..].iter_mut().step_by(layout.lanes);
            for (word, bits) in targets.zip(sources).take(rows) {
                *word = *word & !mask | bits >> source.bit << target.bit & mask;
            }
            cell += places as usize * layout.columns;
        }
    }
}
