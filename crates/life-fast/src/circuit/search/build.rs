//! Building a first circuit, by splitting the cases until a small formula fits each part.

use foldhash::HashSet;

use super::formula::Formula;
use super::matching::{Goal, Matcher};
use super::merge::merge;
use super::random::Random;
use crate::circuit::gate::{A, AND, Arity, B, Gate, OR, XOR};
use crate::circuit::inputs::{Feature, Row, SHARED, TABLES, Wire, wire_of};
use crate::circuit::netlist::{Netlist, Signal};
use crate::circuit::table::Table;

/// What to split the cases on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    /// The bits of the count of live cells, then whatever separates best. This suits a rule that is
    /// close to a totalistic one.
    Counts,
    /// The cells, always in one order, so that the parts need similar gates and can share them.
    /// This suits a rule with no pattern.
    Cells,
}

struct Builder<'a> {
    netlist: Netlist,
    tables: Vec<Table>,
    /// The wires to split on, each with a handicap that is added to its impurity.
    selectors: Vec<(Wire, u32)>,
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
    let upside_down = |case: usize| case >> 6 | case & 0b000_111_000 | (case & 0b111) << 6;
    let netlist = Netlist::new((0..512).all(|case| rule.get(case) == rule.get(upside_down(case))));
    let mut builder = Builder { netlist, tables: TABLES.clone(), selectors: Vec::new(), arity, tries, random };
    builder.choose_selectors(rule, strategy);
    builder.netlist.output = builder.solve(Goal::new(rule, !Table::ZERO));
    let netlist = builder.netlist.pruned(None);
    if arity == Arity::Three { merge(netlist) } else { netlist }
}

impl Builder<'_> {
    fn choose_selectors(&mut self, rule: Table, strategy: Strategy) {
        let rows = [Row::Outer, Row::Middle, Row::Inner];
        let cells = rows.into_iter().flat_map(|row| Feature::CELLS.map(|cell| wire_of(row, cell)));
        let mut cells: Vec<_> = cells.collect();
        let matters = |index: usize| (0..512).any(|i| rule.get(i) != rule.get(i ^ 256 >> index));
        let counted: Vec<_> = (0..9).filter(|&index| matters(index)).map(|i| cells[i]).collect();
        self.random.shuffle(&mut cells);
        self.selectors = match strategy {
            Strategy::Cells => cells.into_iter().zip((0..).step_by(1000)).collect(),
            Strategy::Counts => {
                let mut counts = self.add_count(&counted);
                counts.push(wire_of(Row::Middle, Feature::Centre));
                let first = (counts.into_iter()).map(|wire| (wire, self.random.below(60) as u32));
                first.chain((0..SHARED.start).map(|wire| (wire, 1000))).collect()
            }
        };
    }

    /// Adds gates that count these cells, and returns the bits of the count.
    fn add_count(&mut self, cells: &[Wire]) -> Vec<Wire> {
        // The wires still to be added up, by their weight. Shared ones come first.
        let mut columns: [Vec<Signal>; 5] = Default::default();
        let can_share = self.netlist.is_symmetric && cells.len() == 9;
        let rows = if can_share { [Row::Upper, Row::Lower] } else { [Row::Middle, Row::Inner] };
        for row in rows.into_iter().chain([Row::Outer]) {
            let own = Feature::CELLS.map(|cell| wire_of(row, cell));
            let own = own.into_iter().filter(|cell| can_share || cells.contains(cell));
            if own.clone().count() == 3 {
                columns[0].push(wire_of(row, Feature::Ones).into());
                columns[1].push(wire_of(row, Feature::Twos).into());
            } else {
                columns[0].extend(own.map(Signal::from));
            }
            if can_share && row == Row::Lower && self.random.below(2) == 0 {
                self.add_up(&mut columns);
            }
        }
        self.add_up(&mut columns);
        columns.into_iter().flatten().map(|bit| bit.wire).collect()
    }

    /// Adds half and full adders, until there is at most one wire of each weight.
    fn add_up(&mut self, columns: &mut [Vec<Signal>; 5]) {
        for weight in 0..4 {
            while let [a, b, ..] = columns[weight][..] {
                let (mut sum, mut carry) = (self.gate(XOR, a, b), self.gate(AND, a, b));
                columns[weight].drain(..2);
                if !columns[weight].is_empty() {
                    let c = columns[weight].remove(0);
                    let second_carry = self.gate(AND, sum, c);
                    (sum, carry) = (self.gate(XOR, sum, c), self.gate(OR, carry, second_carry));
                }
                columns[weight].push(sum);
                columns[weight + 1].push(carry);
            }
        }
    }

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
            self.netlist.allows(wire) && seen.insert(table.inverted_if(table.get(some_case)) & matters)
        };
        let wires = (0..self.netlist.wires()).filter(is_new).collect();
        let matcher = Matcher::new(goal, self.arity, (&self.netlist, &self.tables), wires, self.random);
        let mut firsts = 0..self.tries.min(matcher.wires.len());
        matcher.simplest().or_else(|| firsts.find_map(|a| matcher.formulas_with(a).next()))
    }

    /// The wire that leaves the least mixture of ones and zeros on its two sides, as measured by
    /// Gini's impurity on a scale from 0 to 256.
    fn best_selector(&mut self, goal: Goal) -> Signal {
        let (ones, zeros) = (goal.ones.count(), goal.zeros.count());
        let impurity = |&(wire, handicap): &(Wire, u32)| {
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
