//! The inner loop: one generation of a group of one or two columns.
//!
//! A *walk* goes down the group two rows at a time. It keeps the sums of the previous rows in
//! registers, so that no sum is stored or computed twice.

// The loops over `0..N` index several arrays in step, and unroll into registers.
#![allow(clippy::needless_range_loop)]

use crate::circuit::{Circuit, Sum};
use crate::vector::Vector;

/// `N` columns: the rows to step, with one more above and below.
pub(crate) trait ColumnGroup<V, const N: usize> {
    fn rows(&self) -> usize;

    /// The group without its first `rows` rows. All its columns are cut to one length, so that
    /// checking [`rows`](Self::rows) is the only bounds check.
    fn skip(&self, rows: usize) -> Self;

    /// The cells of row `y`, between the vectors to their left and right.
    fn read(&self, y: usize) -> (V, [V; N], V);

    /// Stores the next generation of some cells. This may overwrite them, or the column before.
    fn write(&self, column: usize, y: usize, cells: V);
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
pub(crate) fn walk<V: Vector, const N: usize>(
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
