//! Building a first circuit, by splitting the cases until a small formula fits each part.

use foldhash::HashSet;

use super::formula::Formula;
use super::matching::{Goal, Matcher};
use super::merge::merge;
use super::random::Random;
use super::selectors::{Selector, Strategy, UPSIDE_DOWN, add_selectors, is_unchanged_by};
use crate::circuit::gate::{A, AND, Arity, B, Gate, OR, XOR};
use crate::circuit::inputs::{TABLES, Wire};
use crate::circuit::netlist::{Netlist, Signal};
use crate::circuit::table::Table;

struct Builder<'a> {
    netlist: Netlist,
    tables: Vec<Table>,
    selectors: Vec<Selector>,
    arity: Arity,
    /// How many wires to try as the first of a formula of three.
    tries: usize,
    random: &'a mut Random,
}

/// A circuit for the rule. The more `tries`, the longer it takes, and the smaller it tends to be.
pub(super) fn build(
    rule: Table,
    strategy: Strategy,
    arity: Arity,
    tries: usize,
    random: &mut Random,
) -> Netlist {
    let mut netlist = Netlist::new(is_unchanged_by(&rule, UPSIDE_DOWN));
    let selectors = add_selectors(&mut netlist, &rule, strategy, arity, random);
    let mut builder = Builder { netlist, tables: TABLES.clone(), selectors, arity, tries, random };
    builder.netlist.output = builder.solve(Goal::new(rule, !Table::ZERO));
    let netlist = builder.netlist.pruned(None);
    if arity == Arity::Three { merge(netlist) } else { netlist }
}

impl Builder<'_> {
    fn solve(&mut self, goal: Goal) -> Signal {
        if let Some(value) = goal.constant() {
            return self.gate(0, 0.into(), 0.into()).inverted_if(value);
        } else if let Some(formula) = self.find_formula(goal) {
            return formula.add_to(&mut self.netlist);
        }
        let selector = self.best_selector(goal);
        let within = |builder: &mut Self, value: Table, side: Signal| {
            Goal::new(value, goal.matters() & builder.table_of(side))
        };
        for side in [selector, selector.inverted_if(true)] {
            if let Some(value) = within(self, goal.ones, side).constant() {
                let rest = within(self, goal.ones, side.inverted_if(true));
                let rest = self.solve(rest);
                return self.gate(if value { OR } else { !A & B }, side, rest);
            }
        }
        // Solve one side, and correct the result on the other.
        let first = within(self, goal.ones, selector.inverted_if(true));
        let first = self.solve(first);
        let wrong = goal.ones ^ self.table_of(first);
        let second = within(self, wrong, selector);
        let correction = match second.constant() {
            Some(false) => return first,
            Some(true) => selector,
            None => {
                let second = self.solve(second);
                self.gate(AND, selector, second)
            }
        };
        self.gate(XOR, first, correction)
    }

    fn find_formula(&mut self, goal: Goal) -> Option<Formula> {
        self.netlist.simulate(&mut self.tables);
        // In a small part of the cases, many wires are constant, or the same as an earlier one.
        let matters = goal.matters();
        let some_case = matters.first_from(0);
        let mut seen = HashSet::from_iter([Table::ZERO]);
        let is_new = |&wire: &Wire| {
            let table = self.tables[wire];
            self.netlist.allows(wire)
                && seen.insert(table.inverted_if(table.get(some_case)) & matters)
        };
        // The selectors come first, since they are the likeliest to be in a formula.
        let selectors = self.selectors.iter().map(|selector| selector.wire);
        let wires = selectors.chain(0..self.netlist.wires()).filter(is_new).collect();
        let matcher =
            Matcher::new(goal, self.arity, (&self.netlist, &self.tables), wires, self.random);
        let mut firsts = 0..self.tries.min(matcher.wires.len());
        matcher.simplest().or_else(|| firsts.find_map(|a| matcher.formulas_with(a).next()))
    }

    /// The wire that leaves the least mixture of ones and zeros on its two sides, as measured by
    /// Gini's impurity on a scale from 0 to 256.
    fn best_selector(&mut self, goal: Goal) -> Signal {
        let (ones, zeros) = (goal.ones.count(), goal.zeros.count());
        let impurity = |&Selector { wire, handicap }: &Selector| {
            let table = self.tables[wire];
            let (ones_in, zeros_in) = ((goal.ones & table).count(), (goal.zeros & table).count());
            let of_side = |ones: u32, zeros: u32| (16 * ones * zeros).checked_div(ones + zeros);
            let both = of_side(ones_in, zeros_in)? + of_side(ones - ones_in, zeros - zeros_in)?;
            Some((both * 64 / (ones + zeros) + handicap, wire))
        };
        // A one and a zero differ in some cell, so some selector has cases on both sides.
        let (_, wire) = self.selectors.iter().filter_map(impurity).min().unwrap_or_default();
        Signal { wire, is_inverted: self.random.below(2) == 0 }
    }

    fn gate(&mut self, table: u8, a: Signal, b: Signal) -> Signal {
        self.netlist.add(Gate::of_two(table, a, b))
    }

    fn table_of(&mut self, signal: Signal) -> Table {
        self.netlist.simulate(&mut self.tables);
        self.tables[signal.wire].inverted_if(signal.is_inverted)
    }
}
