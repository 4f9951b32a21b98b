//! Finding three wires from which a wanted function can be made.
//!
//! Wires can make it only if, between them, they tell each case in which it is 1 from each case in
//! which it is 0. That is tried first on 64 random pairs of cases, which takes one word for a wire.

use std::array::from_fn;

use super::formula::Formula;
use super::random::Random;
use crate::circuit::gate::Arity;
use crate::circuit::inputs::{Wire, tables_from};
use crate::circuit::netlist::Netlist;
use crate::circuit::table::{Table, WORDS};

/// A function that must be 1 in some cases and 0 in some others. The rest do not matter.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    pub ones: Table,
    pub zeros: Table,
}

impl Goal {
    pub fn new(value: Table, matters: Table) -> Self {
        Self { ones: value & matters, zeros: !value & matters }
    }

    pub fn matters(&self) -> Table {
        self.ones | self.zeros
    }

    /// The value, if it is the same in all the cases that matter.
    pub fn constant(&self) -> Option<bool> {
        (self.ones == Table::ZERO || self.zeros == Table::ZERO).then(|| self.ones != Table::ZERO)
    }
}

/// A set of positions in a [`Matcher`]'s list of wires.
type WireSet = Table<4>;

pub(super) struct Matcher<'a> {
    goal: Goal,
    arity: Arity,
    tables: &'a [Table],
    pub wires: Vec<Wire>,
    /// For each wire of the netlist, its values in the sampled ones and in the sampled zeros.
    samples: Vec<Table<2>>,
    /// For each sampled pair, the wires that tell its two cases apart.
    separators: [WireSet; 64],
}

impl<'a> Matcher<'a> {
    /// A search among the first 256 of `wires`. The goal must not be constant.
    pub fn new(
        goal: Goal,
        arity: Arity,
        (netlist, tables): (&Netlist, &'a [Table]),
        mut wires: Vec<Wire>,
        random: &mut Random,
    ) -> Self {
        let [ones, zeros] = [&goal.ones, &goal.zeros].map(|table| {
            transposed(from_fn(|_| table.first_from(random.below(64 * WORDS)) as u64))
        });
        let mut samples = tables_from(from_fn(|bit| Table([ones[bit], zeros[bit]])));
        netlist.simulate(&mut samples);

        wires.truncate(256);
        let mut separators = [WireSet::ZERO; 64];
        for (word, wires) in wires.chunks(64).enumerate() {
            let differences = |&wire: &Wire| samples[wire].0[0] ^ samples[wire].0[1];
            let by_pair = transposed(from_fn(|index| wires.get(index).map_or(0, differences)));
            separators.iter_mut().zip(by_pair).for_each(|(set, bits)| set.0[word] = bits);
        }
        Self { goal, arity, tables, wires, samples, separators }
    }

    /// A formula of one wire, or else of two.
    pub fn simplest(&self) -> Option<Formula> {
        let with = |a| self.separating(self.missed_by(a)).find_map(|b| self.check([a, b, b]));
        // One of a pair must tell the first two cases apart.
        (self.separating(u64::MAX).find_map(|a| self.check([a; 3])))
            .or_else(|| self.separating(1).find_map(with))
    }

    /// The formulas that have wire number `a` of the list.
    pub fn formulas_with(&self, a: usize) -> impl Iterator<Item = Formula> {
        let missed = self.missed_by(a);
        self.separating(missed & missed.wrapping_neg()).flat_map(move |b| {
            let missed = missed & self.missed_by(b);
            let thirds = if missed == 0 { None } else { Some(self.separating(missed)) };
            let of_two = (missed == 0).then_some(b);
            thirds.into_iter().flatten().chain(of_two).filter_map(move |c| self.check([a, b, c]))
        })
    }

    /// A bit for each sampled pair that a wire of the list does not tell apart.
    fn missed_by(&self, index: usize) -> u64 {
        let Table([ones, zeros]) = self.samples[self.wires[index]];
        !(ones ^ zeros)
    }

    /// The wires of the list that tell all these pairs apart. There are none if there is no pair.
    fn separating(&self, mut pairs: u64) -> impl Iterator<Item = usize> + use<> {
        let mut set = WireSet::ZERO.inverted_if(pairs != 0);
        while pairs != 0 && set != WireSet::ZERO {
            set = set & self.separators[pairs.trailing_zeros() as usize];
            pairs &= pairs - 1;
        }
        std::iter::from_fn(move || {
            let word = set.0.iter().position(|&bits| bits != 0)?;
            let bit = set.0[word].trailing_zeros() as usize;
            set.0[word] ^= 1 << bit;
            Some(64 * word + bit)
        })
    }

    /// Tries three wires of the list on the sample, and then on every case.
    fn check(&self, indices: [usize; 3]) -> Option<Formula> {
        let wires = indices.map(|index| self.wires[index]);
        let sample = wires.map(|wire| &self.samples[wire]);
        let in_sample =
            [[u64::MAX, 0], [0, u64::MAX]].map(|cases| entries_in(sample, &Table(cases)));
        Formula::find(wires, in_sample, self.arity)?;
        let tables = wires.map(|wire| &self.tables[wire]);
        let in_all = [&self.goal.ones, &self.goal.zeros].map(|cases| entries_in(tables, cases));
        Formula::find(wires, in_all, self.arity)
    }
}

/// The entries of a gate's table that these inputs select in any of the cases.
#[inline(always)]
fn entries_in<const N: usize>([a, b, c]: [&Table<N>; 3], cases: &Table<N>) -> u8 {
    let mut found = [0; 8];
    for word in 0..N {
        for (entry, found) in found.iter_mut().enumerate() {
            let is = |input: &Table<N>, bit| {
                if entry & bit == 0 { !input.0[word] } else { input.0[word] }
            };
            *found |= cases.0[word] & is(a, 4) & is(b, 2) & is(c, 1);
        }
    }
    (0..8).map(|entry| u8::from(found[entry] != 0) << entry).sum()
}

/// Makes bit `x` of word `y` bit `y` of word `x`.
fn transposed(mut words: [u64; 64]) -> [u64; 64] {
    for size in [32, 16, 8, 4, 2, 1] {
        let low = u64::MAX / ((1 << size) + 1);
        for block in words.chunks_exact_mut(2 * size) {
            let (upper, lower) = block.split_at_mut(size);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> size ^ *lower) & low;
                (*upper, *lower) = (*upper ^ change << size, *lower ^ change);
            }
        }
    }
    words
}
