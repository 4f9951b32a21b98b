//! The inner loops of the [built-in](super::built_in) circuits.
//!
//! A *walk* goes down one or two columns, two rows at a time. It keeps the sums of the previous
//! rows in registers, so that no sum is stored or computed twice.

// The loops over `0..N` index several arrays in step, and unroll into registers.
#![allow(clippy::needless_range_loop)]

use super::built_in::{Circuit, Sum};
use super::stepper::{Column, ColumnGroup, Stepper};
use crate::vector::Vector;

/// A built-in circuit, which is compiled into each loop that uses it.
pub(super) struct Inlined<'a, C>(pub &'a C);

impl<V: Vector, C: Circuit<V>> Stepper<V> for Inlined<'_, C> {
    /// A row's sum.
    const SAVED: usize = 2;
    const IS_INLINED: bool = true;

    #[inline(always)]
    fn step_group<const N: usize>(
        &self,
        _: usize,
        group: &impl ColumnGroup<V, N>,
        saved: &mut [V],
        resumes: bool,
    ) {
        let saved = saved.as_chunks_mut().0.first_chunk_mut::<N>();
        let above = match &saved {
            Some(saved) if resumes => Some(saved.map(|[ones, twos]| Sum { ones, twos })),
            _ => None,
        };
        let sums = walk(group, self.0, above);
        if let Some(saved) = saved {
            *saved = sums.map(|sum| [sum.ones, sum.twos]);
        }
    }

    #[inline(always)]
    fn step_column(&self, _: usize, cells: Column<V>, next: Column<V>) {
        let mut upper = cells[1].get();
        let (mut a, mut b) = (Sum::across(cells[0].get()), Sum::across(upper));
        for ([lower, below], next) in cells[2..].as_chunks().0.iter().zip(next.as_chunks::<2>().0) {
            let (lower, below) = (lower.get(), below.get());
            let (c, d) = (Sum::across(lower), Sum::across(below));
            let shared = self.0.share(b, c);
            next[0].set(self.0.next(shared, a, upper));
            next[1].set(self.0.next(shared, d, lower));
            (a, b, upper) = (c, d, below);
        }
    }

    #[inline(always)]
    fn step_rows<const N: usize>(&self, _: usize, cells: &mut [V; N], others: [V; 2]) {
        let (first, last) = (Sum::across(cells[0]), Sum::across(cells[N - 1]));
        let (others_first, others_last) = (Sum::across(others[0]), Sum::across(others[1]));
        let above = Sum {
            ones: last.ones.slide_up(others_last.ones),
            twos: last.twos.slide_up(others_last.twos),
        };
        let below = Sum {
            ones: first.ones.slide_down(others_first.ones),
            twos: first.twos.slide_down(others_first.twos),
        };
        self.step_between(cells, [above, first, last, below]);
    }

    #[inline(always)]
    fn step_square<const N: usize>(&self, _: usize, cells: &mut [V; N]) {
        let (first, last) = (Sum::across(cells[0]), Sum::across(cells[N - 1]));
        let above = Sum { ones: last.ones.rotate_halves_up(), twos: last.twos.rotate_halves_up() };
        let below =
            Sum { ones: first.ones.rotate_halves_down(), twos: first.twos.rotate_halves_down() };
        self.step_between(cells, [above, first, last, below]);
    }
}

impl<C> Inlined<'_, C> {
    /// Steps consecutive rows in place, given the sums of the first, the last and those beyond.
    #[inline(always)]
    fn step_between<V: Vector, const N: usize>(
        &self,
        cells: &mut [V; N],
        [above, first, last, below]: [Sum<V>; 4],
    ) where
        C: Circuit<V>,
    {
        let (mut a, mut b) = (above, first);
        for upper in (0..N / 2).map(|pair| 2 * pair) {
            let (c, d) = if upper + 2 < N {
                (Sum::across(cells[upper + 1]), Sum::across(cells[upper + 2]))
            } else {
                (last, below)
            };
            let shared = self.0.share(b, c);
            cells[upper] = self.0.next(shared, a, cells[upper]);
            cells[upper + 1] = self.0.next(shared, d, cells[upper + 1]);
            (a, b) = (c, d);
        }
    }
}

/// One row of a group, before it is stepped.
struct Row<V, const N: usize> {
    cells: [V; N],
    sums: [Sum<V>; N],
}

/// Steps every row but the first and the last. Returns the last stepped row's old sums.
///
/// If the first row has been stepped already, `above` must give its sums.
#[inline(always)]
fn walk<V: Vector, const N: usize>(
    group: &impl ColumnGroup<V, N>,
    circuit: &impl Circuit<V>,
    above: Option<[Sum<V>; N]>,
) -> [Sum<V>; N] {
    let mut above = match above {
        Some(sums) => sums,
        None => read(group, 0).sums,
    };
    let (mut upper, mut rest) = (read(group, 1), group.skip(1));
    // Unrolled twice, so that the carried values end in the registers where they began.
    while rest.rows() > 4 {
        (above, upper) = step_pair(&rest, circuit, 0, above, upper);
        (above, upper) = step_pair(&rest, circuit, 2, above, upper);
        rest = rest.skip(4);
    }
    if rest.rows() > 2 {
        (above, upper) = step_pair(&rest, circuit, 0, above, upper);
        rest = rest.skip(2);
    }
    if rest.rows() > 1 {
        // A leftover row is stepped as the upper half of a pair.
        let lower = read(&rest, 1);
        for i in 0..N {
            let shared = circuit.share(upper.sums[i], lower.sums[i]);
            rest.write(i, 0, circuit.next(shared, above[i], upper.cells[i]));
        }
        above = upper.sums;
    }
    above
}

/// Steps rows `y` and `y + 1`, and returns the `above` and `upper` of the next pair.
#[inline(always)]
fn step_pair<V: Vector, const N: usize>(
    group: &impl ColumnGroup<V, N>,
    circuit: &impl Circuit<V>,
    y: usize,
    above: [Sum<V>; N],
    upper: Row<V, N>,
) -> ([Sum<V>; N], Row<V, N>) {
    let lower = read(group, y + 1);
    if V::REGISTERS >= 32 {
        let below = read(group, y + 2);
        for i in 0..N {
            let shared = circuit.share(upper.sums[i], lower.sums[i]);
            let first = circuit.next(shared, above[i], upper.cells[i]);
            let second = circuit.next(shared, below.sums[i], lower.cells[i]);
            group.write(i, y, first);
            group.write(i, y + 1, second);
        }
        return (lower.sums, below);
    }
    // The same gates fit in 16 registers if the upper row is finished before the next is read, and
    // its cells are loaded again instead of kept.
    let mut shared = [circuit.share(upper.sums[0], lower.sums[0]); N];
    for i in 0..N {
        shared[i] = circuit.share(upper.sums[i], lower.sums[i]);
        group.write(i, y, circuit.next(shared[i], above[i], group.read(y).1[i]));
    }
    let below = read(group, y + 2);
    for i in 0..N {
        group.write(i, y + 1, circuit.next(shared[i], below.sums[i], group.read(y + 1).1[i]));
    }
    (lower.sums, below)
}

#[inline(always)]
fn read<V: Vector, const N: usize>(group: &impl ColumnGroup<V, N>, y: usize) -> Row<V, N> {
    let (before, cells, after) = group.read(y);
    let mut sums = [Sum { ones: before, twos: before }; N];
    if N == 1 {
        sums[0] = Sum::of(cells[0], after, before);
    } else {
        // Both columns add the same two cells first, and so share those gates.
        sums[0] = Sum::of(cells[0], cells[1], before);
        sums[1] = Sum::of(cells[0], cells[1], after);
    }
    Row { cells, sums }
}
