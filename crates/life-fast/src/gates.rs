//! Rules as logic gates, so that every bit of a vector steps a cell of its own.
//!
//! Each row's three cells are added first. A cell's fate then follows from three such sums, which
//! count the cell itself too. Cells are stepped in pairs, one above the other, because the two
//! can share the work on the rows that both see:
//!
//! ```text
//!   a   . . .   \
//!   b   . U .    | upper cell   \
//!   c   . L .   /                | lower cell
//!   d   . . .                   /
//! ```

use life_core::Rule;

use crate::vector::Vector;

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
            Self { ones: V::lookup::<0x96>(a, b, c), twos: V::lookup::<0xe8>(a, b, c) }
        } else {
            let (one, both) = (a ^ b, a & b);
            Self { ones: one ^ c, twos: both | (one & c) }
        }
    }
}

/// A rule, ready to run on vectors.
pub(crate) trait Circuit<V: Vector> {
    /// The next states of the upper and the lower of `cells`, from the sums of rows a to d.
    fn next_pair(&self, sums: [Sum<V>; 4], cells: [V; 2]) -> [V; 2];
}

/// B3/S23: the three sums total 3, or 4 with a live centre.
///
/// These are small circuits for that truth table, and their inner wires have no tidy meaning. The
/// tests try every input.
pub(crate) struct Life;

impl Life {
    /// 16 gates a cell, with the row sums.
    #[inline(always)]
    fn two_input_gates<V: Vector>([a, b, c, d]: [Sum<V>; 4], cells: [V; 2]) -> [V; 2] {
        let (odd, any) = (b.ones ^ c.ones, b.ones | c.ones);
        let x = b.twos ^ any;
        let (q, r) = (c.twos ^ x, (c.twos ^ any) | x);

        let mut next = cells;
        for (cell, outer) in next.iter_mut().zip([a, d]) {
            let e = outer.twos ^ q;
            let alive_or_odd = *cell | (outer.ones ^ odd);
            *cell = ((e.and_not(q) ^ r) & alive_or_odd).and_not(e ^ outer.ones.and_not(odd));
        }
        next
    }

    /// 8 gates a cell, with the row sums.
    #[inline(always)]
    fn three_input_gates<V: Vector>([a, b, c, d]: [Sum<V>; 4], cells: [V; 2]) -> [V; 2] {
        let g0 = V::lookup::<0xa0>(c.twos, c.ones, b.twos);
        let g1 = V::lookup::<0xf8>(g0, c.ones, b.ones);
        let g2 = V::lookup::<0xe6>(g0, c.ones, b.ones);
        let g3 = V::lookup::<0x1e>(g1, c.twos, b.twos);

        let mut next = cells;
        for (cell, outer) in next.iter_mut().zip([a, d]) {
            let g4 = V::lookup::<0x36>(g2, g1, outer.ones);
            let g5 = V::lookup::<0x64>(g4, g3, outer.twos);
            let g6 = V::lookup::<0xda>(g2, *cell, outer.ones);
            *cell = V::lookup::<0xc2>(g6, g5, *cell);
        }
        next
    }
}

impl<V: Vector> Circuit<V> for Life {
    #[inline(always)]
    fn next_pair(&self, sums: [Sum<V>; 4], cells: [V; 2]) -> [V; 2] {
        if V::HAS_LOOKUP {
            Self::three_input_gates(sums, cells)
        } else {
            Self::two_input_gates(sums, cells)
        }
    }
}

/// Any rule: adds up the nine cells, and lets the binary digits of the total pick from a table.
pub(crate) struct AnyRule<V> {
    /// For each total, all ones if a dead cell is born.
    born: [V; 10],
    /// For each total, all ones if a live cell fares otherwise than a dead one.
    differs: [V; 10],
}

impl<V: Vector> AnyRule<V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, rule: Rule) -> Self {
        let (no, yes) = (V::splat(cpu, 0), V::splat(cpu, u64::MAX));
        let mut table = Self { born: [no; 10], differs: [no; 10] };
        for total in 0..10 {
            // A total of 0 has a dead centre and one of 9 a live one, so `born` alone serves them.
            let born = rule.next_state(total == 9, total.min(8));
            let survives = rule.next_state(true, total.saturating_sub(1));
            table.born[usize::from(total)] = if born { yes } else { no };
            table.differs[usize::from(total)] = if born != survives { yes } else { no };
        }
        table
    }

    #[inline(always)]
    fn next(&self, outer: Sum<V>, b: Sum<V>, c: Sum<V>, cell: V) -> V {
        let low = Sum::of(b.ones, c.ones, outer.ones);
        let high = Sum::of(b.twos, c.twos, outer.twos);
        let (ones, twos, carry) = (low.ones, low.twos ^ high.ones, low.twos & high.ones);
        let (fours, eights) = (high.twos ^ carry, high.twos & carry);

        let mut fate = self.born;
        for (fate, &differs) in fate[1..9].iter_mut().zip(&self.differs[1..9]) {
            *fate = *fate ^ (cell & differs);
        }
        let below_4 = twos.select(ones.select(fate[3], fate[2]), ones.select(fate[1], fate[0]));
        let from_4 = twos.select(ones.select(fate[7], fate[6]), ones.select(fate[5], fate[4]));
        eights.select(ones.select(fate[9], fate[8]), fours.select(from_4, below_4))
    }
}

impl<V: Vector> Circuit<V> for AnyRule<V> {
    #[inline(always)]
    fn next_pair(&self, [a, b, c, d]: [Sum<V>; 4], [upper, lower]: [V; 2]) -> [V; 2] {
        [self.next(a, b, c, upper), self.next(d, b, c, lower)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Tries all 4,096 states of the twelve cells that a pair sees.
    fn check(rule: Rule, next_pair: impl Fn([Sum<u64>; 4], [u64; 2]) -> [u64; 2]) {
        for state in 0..1_u64 << 12 {
            let cell = |x: u64, y: u64| state >> (3 * y + x) & 1;
            let sums = [0, 1, 2, 3].map(|y| Sum::of(cell(0, y), cell(1, y), cell(2, y)));
            let expected = [1, 2].map(|y| {
                let neighbors = (state >> (3 * (y - 1)) & 0b111_101_111).count_ones();
                rule.next_state(cell(1, y) == 1, neighbors as u8)
            });
            let next = next_pair(sums, [cell(1, 1), cell(1, 2)]);
            assert_eq!(next.map(|word| word & 1 == 1), expected, "{rule}, cells {state:012b}");
        }
    }

    #[test]
    fn both_life_circuits_are_right_on_any_cpu() {
        check(Rule::LIFE, Life::two_input_gates);
        check(Rule::LIFE, Life::three_input_gates);
    }

    #[test]
    fn each_entry_of_a_rule_is_wired_to_its_own_count() {
        for alive in [false, true] {
            for count in 0..=8 {
                for inverted in [false, true] {
                    let rule = Rule::from_fn(|a, n| ((a, n) == (alive, count)) != inverted);
                    check(rule, |sums, cells| AnyRule::new((), rule).next_pair(sums, cells));
                }
            }
        }
    }
}
