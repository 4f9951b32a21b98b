//! The circuits that are compiled in: two for B3/S23, and one that takes any Life-like rule.
//!
//! Each row's three cells are added first. A cell's next state follows from three such sums, which
//! include the cell itself. Cells are stepped in vertical pairs, which share the work on the two
//! rows that are in both neighbourhoods:
//!
//! ```text
//!   a   . . .   \
//!   b   . U .    | upper cell   \
//!   c   . L .   /                | lower cell
//!   d   . . .                   /
//! ```

use life_core::Rule;

use crate::vector::{Backend, Task, Vector};

/// A count from 0 to 3 in each bit position.
#[derive(Clone, Copy)]
pub(crate) struct Sum<V> {
    pub ones: V,
    pub twos: V,
}

impl<V: Vector> Sum<V> {
    /// A full adder. Two sums with the same `a` and `b` share two of their five gates.
    #[inline(always)]
    pub fn of(a: V, b: V, c: V) -> Self {
        if V::HAS_LOOKUP {
            let ones = V::lookup::<0x96>(c, a, b);
            Self { ones, twos: V::lookup::<0x8e>(ones, a, b) }
        } else {
            let (one, both) = (a ^ b, a & b);
            Self { ones: one ^ c, twos: both | (one & c) }
        }
    }

    /// Each cell of a row with its two neighbours, where the row is one lane.
    #[inline(always)]
    pub fn across(row: V) -> Self {
        Self::of(row, row.shift_up(1), row.shift_down(1))
    }
}

/// A rule that depends only on the sums of the rows.
pub(crate) trait Circuit<V: Vector> {
    /// The intermediate result for rows b and c, which both cells of a pair use.
    type Shared: Copy;

    fn share(&self, b: Sum<V>, c: Sum<V>) -> Self::Shared;

    /// The next state of either cell of a pair. `outer` is the sum of row a or of row d.
    fn next(&self, shared: Self::Shared, outer: Sum<V>, cell: V) -> V;
}

/// Work that can be done with any kind of vector and any built-in circuit.
pub(crate) trait CircuitTask: Sized {
    fn run<V: Vector>(self, cpu: V::Cpu, circuit: &impl Circuit<V>);

    /// Runs the task on `backend`, with the fastest circuit for `rule`, which is Life-like.
    fn run_under(self, rule: Rule, backend: Backend) {
        if rule == Rule::LIFE {
            backend.run(WithCircuit::<_, true>(self, rule));
        } else {
            backend.run(WithCircuit::<_, false>(self, rule));
        }
    }
}

/// Compiles a task separately for each circuit, so that circuits do not compete for registers.
struct WithCircuit<T, const LIFE: bool>(T, Rule);

impl<T: CircuitTask, const LIFE: bool> Task for WithCircuit<T, LIFE> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        // A vector on the stack makes the compiler align the stack, which speeds up register
        // spills.
        std::hint::black_box(V::splat(cpu, 0));
        if const { LIFE && V::HAS_LOOKUP } {
            self.0.run::<V>(cpu, &ThreeInputLife);
        } else if LIFE {
            self.0.run::<V>(cpu, &TwoInputLife);
        } else {
            self.0.run::<V>(cpu, &AnyRule::new(cpu, self.1));
        }
    }
}

/// B3/S23, in 16 gates a cell with the row sums: the three sums total 3, or 4 with a live centre.
///
/// The circuit is minimised, so its intermediate values have no simple meaning. The tests try every
/// input.
struct TwoInputLife;

impl<V: Vector> Circuit<V> for TwoInputLife {
    type Shared = [V; 3];

    #[inline(always)]
    fn share(&self, b: Sum<V>, c: Sum<V>) -> [V; 3] {
        let (odd, any) = (b.ones ^ c.ones, b.ones | c.ones);
        let x = b.twos ^ any;
        [odd, c.twos ^ x, (c.twos ^ any) | x]
    }

    #[inline(always)]
    fn next(&self, [odd, q, r]: [V; 3], outer: Sum<V>, cell: V) -> V {
        let e = outer.twos ^ q;
        let alive_or_odd = cell | (outer.ones ^ odd);
        ((e.and_not(q) ^ r) & alive_or_odd).and_not(e ^ outer.ones.and_not(odd))
    }
}

/// B3/S23 in 7½ gates a cell with the row sums, for a CPU that has [`Vector::lookup`].
///
/// A SAT solver found this circuit, and its intermediate values have no simple meaning either. With
/// these inputs, it found none that has fewer gates in `share` or in `next`.
struct ThreeInputLife;

impl<V: Vector> Circuit<V> for ThreeInputLife {
    type Shared = [V; 5];

    #[inline(always)]
    fn share(&self, b: Sum<V>, c: Sum<V>) -> [V; 5] {
        let g0 = V::lookup::<0xb2>(c.twos, b.ones, b.twos);
        let g1 = V::lookup::<0xe8>(g0, b.ones, c.ones);
        let g2 = V::lookup::<0xe8>(b.twos, b.ones, c.twos);
        [g0, g1, g2, b.ones, c.ones]
    }

    #[inline(always)]
    fn next(&self, [g0, g1, g2, b_ones, c_ones]: [V; 5], outer: Sum<V>, cell: V) -> V {
        let odd = V::lookup::<0x96>(outer.ones, b_ones, c_ones);
        let g3 = V::lookup::<0xe8>(g1, g0, odd);
        let g4 = V::lookup::<0x16>(g3, g2, outer.twos);
        V::lookup::<0xe0>(g4, odd, cell)
    }
}

/// Any Life-like rule. It adds up the nine cells, and evaluates the rule as a polynomial in the centre cell
/// and the bits of the total, with `&` as multiplication and `^` as addition. Every truth table has
/// exactly one such polynomial, its algebraic normal form.
///
/// A term costs one three-input gate or two two-input gates, which is cheaper than a table lookup.
struct AnyRule<V> {
    /// The coefficients, each all ones or all zeros. Bits 0 to 3 of an index say whether the term
    /// has the centre, the ones, the twos and the fours as factors.
    terms: [V; 16],
    /// The correction for a total of 8 or 9, and the further correction for 9.
    eights: [V; 2],
}

impl<V: Vector> AnyRule<V> {
    #[inline(always)]
    fn new(cpu: V::Cpu, rule: Rule) -> Self {
        let (born, survives) = (|n| rule.next_state(false, n), |n| rule.next_state(true, n));
        let eight = born(8) ^ born(0);
        let nine = survives(8) ^ survives(0) ^ eight;
        let mut table: [bool; 16] =
            std::array::from_fn(|index| match (index as u8 / 2, index % 2) {
                (total, 0) => born(total),
                // No live cell has a total of 0, so this entry is used for a total of 8.
                (0, _) => survives(7) ^ eight,
                (total, _) => survives(total - 1),
            });
        // A coefficient is the sum of the entries whose index is a subset of its own index's bits.
        for bit in [1, 2, 4, 8] {
            for index in (0..16).filter(|index| index & bit != 0) {
                table[index] ^= table[index ^ bit];
            }
        }
        let masks = [V::splat(cpu, 0), V::splat(cpu, u64::MAX)];
        let mask = |set: bool| masks[usize::from(set)];
        Self { terms: table.map(mask), eights: [eight, nine].map(mask) }
    }

    /// Sums the eight terms from `first` on: 0 for those without the fours, 8 for those with.
    #[inline(always)]
    fn half(&self, first: usize, cell: V, ones: V, twos: V) -> V {
        let (k, both) = (&self.terms[first..], cell & ones);
        let with_twos = k[4] ^ (ones & k[6]) ^ (cell & k[5]) ^ (both & k[7]);
        (with_twos & twos) ^ k[0] ^ (ones & k[2]) ^ (cell & k[1]) ^ (both & k[3])
    }
}

impl<V: Vector> Circuit<V> for AnyRule<V> {
    /// The binary digits of the six cells' total.
    type Shared = [V; 3];

    #[inline(always)]
    fn share(&self, b: Sum<V>, c: Sum<V>) -> [V; 3] {
        let high = Sum::of(b.twos, c.twos, b.ones & c.ones);
        [b.ones ^ c.ones, high.ones, high.twos]
    }

    #[inline(always)]
    fn next(&self, [ones, twos, fours]: [V; 3], outer: Sum<V>, cell: V) -> V {
        let Sum { ones: twos, twos: carry } = Sum::of(twos, outer.twos, ones & outer.ones);
        let (ones, fours, eights) = (ones ^ outer.ones, fours ^ carry, fours & carry);
        let below_8 = (self.half(8, cell, ones, twos) & fours) ^ self.half(0, cell, ones, twos);
        below_8 ^ (eights & (self.eights[0] ^ (ones & self.eights[1])))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries all 512 neighbourhoods, with the outer row above and with it below.
    fn check(rule: Rule, circuit: &impl Circuit<u64>) {
        for state in 0..1_u64 << 9 {
            let cell = |index: u64| state >> index & 1;
            let [a, b, c] = [0, 3, 6].map(|i| Sum::of(cell(i), cell(i + 1), cell(i + 2)));
            let neighbors = (state & 0b111_101_111).count_ones() as u8;
            let expected = rule.next_state(cell(4) == 1, neighbors);
            for (shared, outer) in [(circuit.share(b, c), a), (circuit.share(a, b), c)] {
                let alive = circuit.next(shared, outer, cell(4)) & 1 == 1;
                assert_eq!(alive, expected, "{rule}, cells {state:09b}");
            }
        }
    }

    #[test]
    fn both_life_circuits_are_right_on_any_cpu() {
        check(Rule::LIFE, &TwoInputLife);
        check(Rule::LIFE, &ThreeInputLife);
    }

    #[test]
    fn each_entry_of_a_rule_is_wired_to_its_own_count() {
        for alive in [false, true] {
            for count in 0..=8 {
                for inverted in [false, true] {
                    let rule = Rule::from_fn(|a, n| ((a, n) == (alive, count)) != inverted);
                    check(rule, &AnyRule::new((), rule));
                }
            }
        }
    }
}
