//! The population and the extent of the live cells. Each tile's share is kept until it changes.

use super::rows::{HALO, Rows, SIDE, SQUARE, WORDS};
use super::tiles::{Position, Tiles, tiles_in};
use crate::vector::{Task, Vector};

/// How many live cells a [`ScratchPlane`](super::ScratchPlane) has, and how far they reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlaneSummary {
    /// The number of live cells.
    pub population: u64,
    /// For each `(dx, dy)` of [`DIAGONALS`](Self::DIAGONALS), the greatest `dx * x + dy * y` of any
    /// live cell. It is `i64::MIN` if no cell is alive.
    pub reach: [i64; 4],
}

impl PlaneSummary {
    /// The four diagonal directions. Opposite ones are next to each other.
    pub const DIAGONALS: [(i64, i64); 4] = [(1, 1), (-1, -1), (1, -1), (-1, 1)];

    const EMPTY: Self = Self { population: 0, reach: [i64::MIN; 4] };

    #[inline(always)]
    fn of_tile<V: Vector>(cpu: V::Cpu, rows: &Rows, (x, y): Position) -> Self {
        let population = rows.0.iter().map(|word| u64::from(word.count_ones())).sum();
        if population == 0 {
            return Self::EMPTY;
        }
        let [sums, differences] = diagonals::<V>(cpu, rows);
        let [x, y] = [x, y].map(|tiles| tiles * SIDE as i64 - HALO as i64);
        let ends = |diagonals: u64, first: i64| {
            let [high, low] = [diagonals.ilog2(), diagonals.trailing_zeros()];
            [first.wrapping_add(high.into()), first.wrapping_add(low.into()).wrapping_neg()]
        };
        let [a, b] = ends(sums, x.wrapping_add(y));
        let [c, d] = ends(differences, x.wrapping_sub(y + SQUARE as i64 - 1));
        Self { population, reach: [a, b, c, d] }
    }
}

/// Two words with a bit for each diagonal of the square that has a live cell: bit `x + y` of the
/// first, and bit `x + 31 - y` of the second.
#[inline(always)]
fn diagonals<V: Vector>(cpu: V::Cpu, rows: &Rows) -> [u64; 2] {
    // Each lane has `2 * vectors` consecutive rows, and first finds the diagonals of those.
    let (vectors, low_halves) = (WORDS / V::LANES, V::splat(cpu, u32::MAX.into()));
    let (mut sums, mut differences) = (V::splat(cpu, 0), V::splat(cpu, 0));
    for index in 0..vectors {
        let vector = V::load(cpu, &rows.0, index);
        for (row, y) in [(vector & low_halves, index), (vector.shift_down(32), vectors + index)] {
            sums = sums | row.shift_up(y as u32);
            differences = differences | row.shift_up((2 * vectors - 1 - y) as u32);
        }
    }
    let mut diagonals = [0; 2];
    for lane in 0..V::LANES {
        diagonals[0] |= sums.lanes()[lane] << (2 * vectors * lane);
        diagonals[1] |= differences.lanes()[lane] << (2 * vectors * (V::LANES - 1 - lane));
    }
    diagonals
}

/// Brings the summary of each tile up to date, and adds them up.
pub(super) struct Summarize<'a> {
    pub tiles: &'a mut Tiles,
    pub summaries: &'a mut Vec<PlaneSummary>,
}

impl Task for Summarize<'_> {
    type Output = PlaneSummary;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) -> PlaneSummary {
        let Self { tiles, summaries } = self;
        summaries.resize(tiles.len(), PlaneSummary::EMPTY);
        for tile in tiles_in(&tiles.stale) {
            summaries[tile] =
                PlaneSummary::of_tile::<V>(cpu, &tiles.cells[tile], tiles.positions[tile]);
        }
        tiles.stale.fill(0);
        let mut total = PlaneSummary::EMPTY;
        for summary in summaries {
            total.population += summary.population;
            total.reach = std::array::from_fn(|i| total.reach[i].max(summary.reach[i]));
        }
        total
    }
}
