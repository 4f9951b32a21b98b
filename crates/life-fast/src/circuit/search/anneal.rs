//! Shrinking a circuit by simulated annealing.
//!
//! A move remakes one gate from other wires. It has to be right only in the cases where the output
//! depends on it, and any gates that only its old form needed fall away. A move that adds a gate is
//! sometimes kept, since it may lead to a smaller circuit later.

use super::matching::{Goal, Matcher};
use super::random::Random;
use crate::circuit::gate::{Arity, Gate, XOR};
use crate::circuit::inputs::{INPUTS, TABLES, Wire};
use crate::circuit::netlist::Netlist;
use crate::circuit::table::Table;

/// At the first move, the chance in percent of keeping each extra instruction. It falls to 0.
const FIRST_PERCENT_KEPT: usize = 30;

/// How many formulas a move chooses among.
const CHOICES: usize = 4;

/// The smallest circuit that turns up in this many moves.
pub(super) fn anneal(
    mut netlist: Netlist,
    arity: Arity,
    moves: usize,
    random: &mut Random,
) -> Netlist {
    let (mut cost, mut tables) = (netlist.cost(arity), TABLES.clone());
    let mut best = (cost, netlist.clone());
    for moves_left in (0..moves).rev() {
        if netlist.gates.is_empty() {
            break;
        }
        netlist.simulate(&mut tables);
        let wire = INPUTS + random.below(netlist.gates.len());
        let Some(new) = remade(&netlist, &tables, wire, arity, random) else { continue };
        let new_cost = new.cost(arity);
        if (cost..new_cost).all(|_| random.below(100) < FIRST_PERCENT_KEPT * moves_left / moves) {
            (netlist, cost) = (new, new_cost);
            tables.truncate(INPUTS);
            if cost < best.0 {
                best = (cost, netlist.clone());
            }
        }
    }
    best.1
}

/// The circuit with another formula for `wire`, if one is found.
fn remade(
    netlist: &Netlist,
    tables: &[Table],
    wire: Wire,
    arity: Arity,
    random: &mut Random,
) -> Option<Netlist> {
    let flipped = with_wire_flipped(netlist, tables, wire);
    let output = netlist.output.wire;
    let goal = Goal::new(tables[wire], flipped[output]? ^ tables[output]);
    let mut extended = netlist.clone();
    if let Some(value) = goal.constant() {
        let constant = extended.add(Gate::of_two(XOR, 0.into(), 0.into())).inverted_if(value);
        return Some(extended.pruned(Some((wire, constant))));
    }

    // A wire that depends on this one would make a loop.
    let is_free = |&other: &Wire| flipped[other].is_none() && netlist.allows(other);
    let mut wires: Vec<_> = (0..netlist.wires()).filter(is_free).collect();
    random.shuffle(&mut wires);
    let matcher = Matcher::new(goal, arity, (netlist, tables), wires, random);
    let kept = netlist.gates[wire - INPUTS].inputs[random.below(3)];
    let kept = matcher.wires.iter().position(|&other| other == kept)?;
    // The list is shuffled, so its first wire is a random one.
    let formulas = [0, kept].into_iter().flat_map(|first| matcher.formulas_with(first));
    let formulas = matcher.simplest().into_iter().chain(formulas).take(CHOICES);
    let candidates = formulas.map(|formula| {
        extended.gates.truncate(netlist.gates.len());
        let signal = formula.add_to(&mut extended);
        extended.pruned(Some((wire, signal)))
    });
    let candidates = candidates.filter(|new| new.gates != netlist.gates);
    candidates.min_by_key(|new| new.cost(arity) + random.below(2))
}

/// The tables that `wire` and the wires that depend on it would have, if it were inverted.
fn with_wire_flipped(netlist: &Netlist, tables: &[Table], wire: Wire) -> Vec<Option<Table>> {
    let mut flipped = vec![None; wire];
    flipped.push(Some(!tables[wire]));
    for gate in &netlist.gates[wire + 1 - INPUTS..] {
        let is_affected = gate.inputs.iter().any(|&input| flipped[input].is_some());
        let inputs = gate.inputs.map(|input| flipped[input].as_ref().unwrap_or(&tables[input]));
        flipped.push(is_affected.then(|| Table::of_gate(gate.table, inputs)));
    }
    flipped
}
