//! The population and the live bounds of a tile.

use life_core::Rect;

use super::layout::Layout;
use super::tile::{Shape, Tile};
use crate::circuit::Sum;
use crate::vector::{Lanes, MAX_LANES, Task, Vector};

pub(super) struct Population<'a>(pub &'a Tile, pub &'a Layout);

impl Task for Population<'_> {
    type Output = u64;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) -> u64 {
        let Self(Tile { shape, columns }, layout) = self;
        let shortest = layout.slabs.shortest();
        let tall = V::from_lanes(cpu, &shape.lanes_of(|slab| slab.ys.len() > shortest));

        let mut count = 0;
        for column in 0..layout.columns {
            let owned = V::from_lanes(cpu, &owned_places(layout, shape, column));
            let rows = &V::view(cpu, columns.get(column))[layout.halo_rows..];
            count += count_ones(cpu, &rows[..shortest], owned);
            count += (rows[shortest] & owned & tall).count_ones();
        }
        count
    }
}

/// Finds the smallest rectangle that holds the live cells of a tile, on a board at these bounds.
pub(super) struct LiveBounds<'a>(pub &'a Tile, pub &'a Layout, pub Rect);

impl Task for LiveBounds<'_> {
    type Output = Rect;

    #[inline(always)]
    fn run<V: Vector>(self, _: V::Cpu) -> Rect {
        let Self(Tile { shape, columns }, layout, bounds) = self;
        let mut found = Rect::EMPTY;
        for column in 0..layout.columns {
            let owned = owned_places(layout, shape, column);
            let words = &columns.get(column)[layout.halo_rows * V::LANES..];
            // The places that are alive in any row, leaving out the extra row of the taller slabs.
            let mut places = [0; MAX_LANES];
            for row in words.chunks_exact(V::LANES).take(layout.slabs.shortest()) {
                places.iter_mut().zip(row).for_each(|(places, word)| *places |= word);
            }
            for slab in &shape.slabs {
                for lane in slab.lanes.clone() {
                    let word = |row: usize| words[row * V::LANES + lane] & owned[lane];
                    let places = places[lane] & owned[lane] | word(slab.ys.len() - 1);
                    if places == 0 {
                        continue;
                    }
                    let mut rows = (0..slab.ys.len()).filter(|&row| word(row) != 0);
                    let ends = [
                        (places.trailing_zeros(), rows.clone().next()),
                        (places.ilog2(), rows.next_back()),
                    ];
                    for (bit, row) in ends {
                        let place = (lane - slab.lanes.start) * 64 + bit as usize;
                        let x = shape.row_start(bounds) + (place * layout.columns + column) as i64;
                        let y = bounds.y + (slab.ys.start + row.unwrap_or(0)) as i64;
                        found = found.union(Rect::new(x, y, 1, 1));
                    }
                }
            }
        }
        found
    }
}

/// The bits of a column's vectors that are the tile's own cells, and not halo or padding.
fn owned_places(layout: &Layout, shape: &Shape, column: usize) -> Lanes {
    let places_before = |offset: usize| offset.saturating_sub(column).div_ceil(layout.columns);
    let owned = places_before(shape.owned().start)..places_before(shape.owned().end);
    std::array::from_fn(|lane| {
        let first = (lane & (layout.slab_lanes - 1)) * 64;
        let below = |place: usize| ((1_u128 << place.saturating_sub(first).min(64)) - 1) as u64;
        below(owned.end) & !below(owned.start)
    })
}

/// Counts the ones under `mask`. A population count is slower than a bitwise adder, so each place
/// keeps a 4-bit counter, and only its overflow is counted in the loop (Harley-Seal).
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
