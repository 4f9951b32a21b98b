//! Truth tables over the inputs of a [`netlist`](super::netlist).

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

use life_core::Rule;

pub(super) const WORDS: usize = 16;

/// The bits in the number of a case.
pub(super) const CASE_BITS: usize = 10;

/// A bit for each *case*: the 512 states of 3×3 cells, numbered as for `Rule::next_from_3x3`, first
/// for the upper cell of a pair and then again for the lower one.
///
/// A table of fewer words holds a sample of the cases.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Table<const N: usize = WORDS>(pub [u64; N]);

impl Table {
    pub fn of_rule(rule: Rule) -> Self {
        Self::from_fn(|case| rule.next_from_3x3(case as u16))
    }

    /// Ones in the cases whose number has this bit.
    pub fn of_bit(bit: usize) -> Self {
        Self(match bit {
            ..6 => [!(u64::MAX / ((1 << (1 << bit)) + 1)); WORDS],
            _ => from_fn(|word| if word >> (bit - 6) & 1 == 1 { u64::MAX } else { 0 }),
        })
    }
}

impl<const N: usize> Table<N> {
    pub const ZERO: Self = Self([0; N]);

    pub fn from_fn(value: impl Fn(usize) -> bool) -> Self {
        let word = |word| (0..64).map(|bit| u64::from(value(64 * word + bit)) << bit).sum();
        Self(from_fn(word))
    }

    /// The output of a gate: each bit is bit `4a + 2b + c` of `gate`.
    pub fn of_gate(gate: u8, [a, b, c]: [&Self; 3]) -> Self {
        let entries: [u64; 8] = from_fn(|entry| u64::from(gate >> entry & 1).wrapping_neg());
        let select = |by: u64, clear: u64, set: u64| clear ^ (by & (clear ^ set));
        let word = |a, b, c| {
            let by_c = |first: usize| select(c, entries[first], entries[first + 1]);
            select(a, select(b, by_c(0), by_c(2)), select(b, by_c(4), by_c(6)))
        };
        Self(from_fn(|i| word(a.0[i], b.0[i], c.0[i])))
    }

    pub fn get(&self, case: usize) -> bool {
        self.0[case / 64] >> (case % 64) & 1 == 1
    }

    /// A case in which the table has a 1: the first at or after `start`, going round within its word
    /// and then through the other words. The table must not be all zeros.
    pub fn first_from(&self, start: usize) -> usize {
        let mut words = (start / 64..N).chain(0..start / 64);
        let word = words.find(|&word| self.0[word] != 0).unwrap_or(0);
        let skipped = self.0[word].rotate_right(start as u32 % 64).trailing_zeros();
        64 * word + (start + skipped as usize) % 64
    }

    pub fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn inverted_if(self, condition: bool) -> Self {
        if condition { !self } else { self }
    }
}

impl<const N: usize> Not for Table<N> {
    type Output = Self;

    fn not(self) -> Self {
        Self(self.0.map(u64::not))
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl<const N: usize> $operator for Table<N> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(from_fn(|word| self.0[word].$method(other.0[word])))
            }
        }
    )*};
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);
