//! Merging gates of two inputs into gates of three.

use crate::circuit::gate::{A, B, C, Gate, compose};
use crate::circuit::inputs::{INPUTS, Wire};
use crate::circuit::netlist::Netlist;

/// Merges each gate into the gates that take it, if all of those have inputs to spare.
pub(super) fn merge(mut netlist: Netlist) -> Netlist {
    for index in 0..netlist.gates.len() {
        let (wire, inner) = (INPUTS + index, netlist.gates[index]);
        let users =
            netlist.gates.iter().enumerate().filter(|(_, gate)| gate.inputs.contains(&wire));
        let merged: Option<Vec<_>> =
            users.map(|(user, &outer)| Some((user, merged(outer, wire, inner)?))).collect();
        merged.into_iter().flatten().for_each(|(user, gate)| netlist.gates[user] = gate);
    }
    netlist.pruned(None)
}

/// The gate `outer`, with the gate `inner` in place of its input `wire`.
fn merged(outer: Gate<Wire>, wire: Wire, inner: Gate<Wire>) -> Option<Gate<Wire>> {
    let mut inputs: Vec<_> = outer.inputs.into_iter().filter(|&input| input != wire).collect();
    inputs.extend(inner.inputs);
    inputs.sort_unstable();
    inputs.dedup();
    if inputs.len() > 3 {
        return None;
    }
    inputs.resize(3, inputs[0]);
    let argument = |input| inputs.iter().position(|&known| known == input).map(|i| [A, B, C][i]);
    let of_inner = compose(inner.table, inner.inputs.map(|input| argument(input).unwrap_or(0)));
    let table = compose(outer.table, outer.inputs.map(|input| argument(input).unwrap_or(of_inner)));
    Some(Gate { table, inputs: [inputs[0], inputs[1], inputs[2]] })
}
