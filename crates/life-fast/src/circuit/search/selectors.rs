//! The wires on which a circuit splits the cases, and the gates that make those wires.

use super::random::Random;
use crate::circuit::gate::{A, AND, Arity, B, C, Gate, OR, XOR};
use crate::circuit::inputs::{Feature, Row, SHARED, Wire, wire_of};
use crate::circuit::netlist::{Netlist, Signal};
use crate::circuit::table::Table;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Strategy {
    /// The bits of the count of live cells, then whatever separates best. This suits a rule that is
    /// close to a totalistic one.
    Counts,
    /// The cells, always in one order, so that the parts need similar gates and can share them.
    /// This suits a rule with no pattern.
    Cells,
}

/// A wire to split the cases on. Each gets a score from 0 to 256 for how mixed the rule's answers
/// still are on its two sides. The handicap is added to that, and the lowest total is chosen.
pub(super) struct Selector {
    pub wire: Wire,
    pub handicap: u32,
}

/// A handicap that no score makes up for.
const LATER: u32 = 1000;

/// Each reflection of 3×3 cells, as the pairs of cells that it exchanges.
type Reflection = [(usize, usize); 3];
pub(super) const UPSIDE_DOWN: Reflection = [(1, 7), (0, 6), (2, 8)];
const LEFT_TO_RIGHT: Reflection = [(3, 5), (0, 2), (6, 8)];
const DIAGONAL: Reflection = [(2, 6), (1, 3), (5, 7)];

/// Whether the rule does the same to the reflection of any cells.
pub(super) fn is_unchanged_by(rule: &Table, reflection: Reflection) -> bool {
    let exchange = |case: usize, (a, b): (usize, usize)| {
        let (a, b) = (256 >> a, 256 >> b);
        if (case & a == 0) == (case & b == 0) { case } else { case ^ a ^ b }
    };
    (0..512).all(|case| rule.get(case) == rule.get(reflection.into_iter().fold(case, exchange)))
}

pub(super) fn add_selectors(
    netlist: &mut Netlist,
    rule: &Table,
    strategy: Strategy,
    arity: Arity,
    random: &mut Random,
) -> Vec<Selector> {
    const ROWS: [Row; 3] = [Row::Outer, Row::Middle, Row::Inner];
    let mut cells: [Signal; 9] =
        std::array::from_fn(|cell| wire_of(ROWS[cell / 3], Feature::CELLS[cell % 3]).into());
    if strategy == Strategy::Cells {
        let mut order: Vec<usize> = Vec::new();
        for reflection @ [(a, b), ..] in [UPSIDE_DOWN, LEFT_TO_RIGHT, DIAGONAL] {
            if is_unchanged_by(rule, reflection) {
                add_reflection(netlist, &mut cells, reflection);
                order.extend([a, b]);
            }
        }
        // Splitting on the reflections' first pairs leaves out the most cases, so they go first.
        let reflected = order.len();
        order.extend((0..9).filter(|cell| !order.contains(cell)).collect::<Vec<_>>());
        random.shuffle(&mut order[..reflected]);
        random.shuffle(&mut order[reflected..]);
        let selector = |(rank, cell): (u32, usize)| Selector {
            wire: cells[cell].wire,
            handicap: rank * LATER,
        };
        return (0..).zip(order).map(selector).collect();
    }

    let matters =
        |&cell: &usize| (0..512).any(|case| rule.get(case) != rule.get(case ^ 256 >> cell));
    let mut counted: Vec<_> = (0..9).filter(matters).map(|cell| cells[cell]).collect();
    random.shuffle(&mut counted);
    let bits = match arity {
        _ if counted.len() < 9 || !netlist.is_symmetric => add_sum(netlist, vec![counted], arity),
        Arity::Two => add_count_of_all(netlist).into(),
        Arity::Three => {
            let [outer, upper, lower] = [Row::Outer, Row::Upper, Row::Lower].map(sum_of);
            let mut shared: Vec<_> = (0..2).map(|bit| vec![upper[bit], lower[bit]]).collect();
            // Adding the shared rows first takes more gates, but half of them are shared.
            if random.below(2) == 0 {
                shared = add_sum(netlist, shared, arity).into_iter().map(|bit| vec![bit]).collect();
            }
            shared.iter_mut().zip(outer).for_each(|(bits, bit)| bits.push(bit));
            add_sum(netlist, shared, arity)
        }
    };
    let first = bits.into_iter().chain([cells[4]]);
    let first = first.map(|bit| Selector { wire: bit.wire, handicap: random.below(60) as u32 });
    first.chain((0..SHARED.start).map(|wire| Selector { wire, handicap: LATER })).collect()
}

/// Adds gates that reflect the cells whenever cell `a` is alive and cell `b` is dead. The rest of
/// the circuit then never sees that quarter of the cases, which saves more gates than this takes.
fn add_reflection(
    netlist: &mut Netlist,
    cells: &mut [Signal; 9],
    [(a, b), others @ ..]: Reflection,
) {
    let mut gate = |table, a, b| netlist.add(Gate::of_two(table, a, b));
    let is_reflected = gate(A & !B, cells[a], cells[b]);
    (cells[a], cells[b]) = (gate(AND, cells[a], cells[b]), gate(OR, cells[a], cells[b]));
    for (a, b) in others {
        let differ = gate(XOR, cells[a], cells[b]);
        let change = gate(AND, differ, is_reflected);
        (cells[a], cells[b]) = (gate(XOR, cells[a], change), gate(XOR, cells[b], change));
    }
}

fn sum_of(row: Row) -> [Signal; 2] {
    [Feature::Ones, Feature::Twos].map(|bit| wire_of(row, bit).into())
}

/// The bits of the count of all nine cells, in gates of two inputs. The first six gates are shared
/// by the two cells of a pair.
fn add_count_of_all(netlist: &mut Netlist) -> [Signal; 4] {
    let mut gate = |table, a, b| netlist.add(Gate::of_two(table, a, b));
    let [[outer_ones, outer_twos], [upper_ones, upper_twos], [lower_ones, lower_twos]] =
        [Row::Outer, Row::Upper, Row::Lower].map(sum_of);
    let (shared_ones, carry) =
        (gate(XOR, upper_ones, lower_ones), gate(AND, upper_ones, lower_ones));
    // Three bits are worth 2: one of each row, and the carry. The high bit of their sum is left as
    // the exclusive or of the low bit and `are_mixed`, which saves a gate here and one below.
    let (upper_differs, lower_differs) =
        (gate(XOR, upper_twos, carry), gate(XOR, lower_twos, carry));
    let (shared_twos, are_mixed) =
        (gate(XOR, upper_differs, lower_twos), gate(OR, upper_differs, lower_differs));

    let (ones, carry) = (gate(XOR, shared_ones, outer_ones), gate(AND, shared_ones, outer_ones));
    let (adds_one, outer_differs) =
        (gate(XOR, carry, outer_twos), gate(XOR, shared_twos, outer_twos));
    let (twos, flips) = (gate(XOR, shared_twos, adds_one), gate(A & !B, outer_differs, adds_one));
    let (fours, shared_fours) = (gate(XOR, are_mixed, flips), gate(XOR, shared_twos, are_mixed));
    [ones, twos, fours, gate(A & !B, shared_fours, fours)]
}

/// The bits of a sum, from half and full adders. `addends` has the wires that are worth 1, then
/// those that are worth 2, and so on.
fn add_sum(netlist: &mut Netlist, addends: Vec<Vec<Signal>>, arity: Arity) -> Vec<Signal> {
    let (mut bits, mut addends, mut column) = (Vec::new(), addends.into_iter(), Vec::new());
    loop {
        column.extend(addends.next().unwrap_or_default());
        let Some(mut sum) = column.pop() else { return bits };
        let mut carries = Vec::new();
        while let Some(a) = column.pop() {
            let carry;
            (sum, carry) = match column.pop() {
                Some(b) => add_full_adder(netlist, [sum, a, b], arity),
                None => [XOR, AND].map(|table| netlist.add(Gate::of_two(table, sum, a))).into(),
            };
            carries.push(carry);
        }
        bits.push(sum);
        column = carries;
    }
}

fn add_full_adder(netlist: &mut Netlist, inputs: [Signal; 3], arity: Arity) -> (Signal, Signal) {
    if arity == Arity::Three {
        return [A ^ B ^ C, A & B | A & C | B & C]
            .map(|table| netlist.add(Gate { table, inputs }))
            .into();
    }
    // In this form, annealing can often cancel an exclusive or of one adder with one of the next.
    let mut gate = |table, a, b| netlist.add(Gate::of_two(table, a, b));
    let [a, b, c] = inputs;
    let (first_differ, last_differ) = (gate(XOR, a, b), gate(XOR, b, c));
    let (sum, are_mixed) = (gate(XOR, first_differ, c), gate(OR, first_differ, last_differ));
    (sum, gate(XOR, sum, are_mixed))
}
