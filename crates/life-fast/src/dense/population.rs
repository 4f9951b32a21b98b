//! Counting a tile's own live cells.

use super::layout::Layout;
use super::tile::{Shape, Tile};
use crate::gates::Sum;
use crate::vector::{Lanes, Task, Vector};

pub(super) struct Population<'a>(pub &'a Tile, pub &'a Layout);

impl Task for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) -> u64 {
        let Self(Tile { shape, columns, .. }, layout) = self;
        let shortest = layout.slabs.shortest();
        let tall = V::from_lanes(cpu, &shape.lanes_of(|slab| slab.ys.len() > shortest));

        let mut count = 0;
        for column in 0..layout.columns {
            let owned = V::from_lanes(cpu, &owned_places(layout, shape, column));
            let rows = &V::view(cpu, columns.get(column))[layout.margin_rows..];
            count += count_ones(cpu, &rows[..shortest], owned);
            count += (rows[shortest] & owned & tall).count_ones();
        }
        count
    }
}

/// The bits of a column's vectors that are the tile's own cells, not margins or rubbish.
fn owned_places(layout: &Layout, shape: &Shape, column: usize) -> Lanes {
    let places_before = |offset: usize| offset.saturating_sub(column).div_ceil(layout.columns);
    let owned = places_before(shape.left)..places_before(shape.left + shape.xs.len());
    std::array::from_fn(|lane| {
        let first = (lane & (layout.slab_lanes - 1)) * 64;
        let below = |place: usize| ((1_u128 << place.saturating_sub(first).min(64)) - 1) as u64;
        below(owned.end) & !below(owned.start)
    })
}

/// Counts the ones under `mask`. Counting bits is slow and adding them in place is fast, so each
/// place keeps a binary counter, and only what overflows from those is counted on the way.
#[inline(always)]
fn count_ones<V: Vector>(cpu: V::Cpu, rows: &[V], mask: V) -> u64 {
    const DIGITS: usize = 4;
    let (batches, rest) = rows.as_chunks::<{ 1 << DIGITS }>();
    let (mut digits, mut count) = ([V::splat(cpu, 0); DIGITS], 0);
    for &(mut carries) in batches {
        for (power, digit) in digits.iter_mut().enumerate() {
            for pair in 0..carries.len() >> (power + 1) {
                let sum = Sum::of(carries[2 * pair], carries[2 * pair + 1], *digit);
                (*digit, carries[pair]) = (sum.ones, sum.twos);
            }
        }
        count += (carries[0] & mask).count_ones() << DIGITS;
    }
    for (power, &digit) in digits.iter().enumerate() {
        count += (digit & mask).count_ones() << power;
    }
    for &row in rest {
        count += (row & mask).count_ones();
    }
    count
}
