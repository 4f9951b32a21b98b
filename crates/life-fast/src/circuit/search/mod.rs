//! Finding a small circuit for a rule.
//!
//! The search goes in rounds, each twice as long as the last, so that it can stop when it has taken
//! a fair share of a run. A round [builds](build()) some circuits afresh, and [anneals](anneal())
//! the best of them and the best so far. Both look for gates by [`matching`]. Every choice comes
//! from a generator with a fixed seed, so a round always ends on the same circuit.

mod anneal;
mod build;
mod formula;
mod matching;
mod merge;
mod random;
mod selectors;

use anneal::anneal;
use build::build;
use random::Random;
use selectors::Strategy;

use super::gate::Arity;
use super::netlist::Netlist;
use super::table::Table;

/// Later rounds would seldom find anything.
const ROUNDS: u32 = 8;

/// A circuit of more instructions than this for a pair of cells is for a rule with little pattern.
/// Annealing gains little on it.
const LARGE: usize = 110;

pub(super) struct Search {
    rule: Table,
    arity: Arity,
    best: Netlist,
    rounds: u32,
    random: Random,
}

impl Search {
    /// Finds a first circuit. It takes under a millisecond, or a few if the circuit is large.
    pub fn new(rule: Table, arity: Arity) -> Self {
        let mut random = Random(0);
        let best = build(rule, Strategy::Counts, arity, 0, &mut random);
        let mut search = Self { rule, arity, best, rounds: 0, random };
        if search.is_large() {
            let other = build(rule, Strategy::Cells, arity, 8, &mut search.random);
            search.consider(other);
        }
        search
    }

    pub fn best(&self) -> &Netlist {
        &self.best
    }

    /// The best circuit's instructions for a pair of cells.
    pub fn cost(&self) -> usize {
        self.best.cost(self.arity)
    }

    /// About how long the rounds will have taken after the next one, in nanoseconds. `None` if
    /// there are no more.
    pub fn time_with_next_round(&self) -> Option<u64> {
        const TIME_PER_INSTRUCTION: u64 = 25_000;
        (self.rounds < ROUNDS)
            .then(|| TIME_PER_INSTRUCTION * self.cost().max(40) as u64 * ((2 << self.rounds) - 1))
    }

    pub fn do_round(&mut self) {
        let (scale, is_large) = (1 << self.rounds, self.is_large());
        let Self { rule, arity, ref mut random, .. } = *self;
        let (builds, tries, moves) = match is_large {
            true => (2 * scale, 24, 20 * scale),
            false => (scale, 8, 60 * scale),
        };
        let strategies = [Strategy::Counts, Strategy::Cells].into_iter().cycle();
        let strategies = strategies.filter(|&strategy| is_large || strategy == Strategy::Counts);
        let built =
            strategies.take(builds).map(|strategy| build(rule, strategy, arity, tries, random));
        let fresh = built.min_by_key(|netlist| netlist.cost(arity));
        for start in fresh.into_iter().chain([self.best.clone()]) {
            let annealed = anneal(start, arity, moves, &mut self.random);
            self.consider(annealed);
        }
        self.rounds += 1;
    }

    fn is_large(&self) -> bool {
        self.cost() > LARGE
    }

    fn consider(&mut self, netlist: Netlist) {
        if netlist.cost(self.arity) < self.cost() {
            self.best = netlist;
        }
    }
}
