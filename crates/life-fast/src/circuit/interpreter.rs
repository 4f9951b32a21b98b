//! Running a netlist without generated code. Each gate is one short loop over a chunk of rows, from
//! two buffers to a third, so the cost of choosing the gate is shared by all those rows.

use std::iter::zip;

use super::gate::{A, AND, Arity, B, OR, XOR};
use super::inputs::{Feature, INPUTS, Row, input_of};
use super::netlist::Netlist;
use super::stepper::{Column, Sides};
use crate::vector::Vector;

/// Few enough for the buffers to stay in the first-level cache.
const CHUNK: usize = 32;

/// A buffer holds a chunk, with the rows above and below it.
const BUFFER: usize = CHUNK + 2;

/// A gate. Its places are indices in the scratch memory.
struct Step {
    table: u8,
    inputs: [usize; 2],
    target: usize,
    /// 2 for a feature, which is also needed above and below the chunk, and otherwise 0.
    extra_rows: usize,
}

pub(super) struct Interpreter {
    sides: Sides,
    steps: Vec<Step>,
    output: usize,
    is_inverted: bool,
    /// The first buffers are those of the features.
    buffers: usize,
}

impl Interpreter {
    /// The netlist's gates must have two inputs.
    pub fn new(netlist: &Netlist, sides: Sides) -> Self {
        let buffer_of = |feature: Feature| feature as usize * BUFFER;
        let features = netlist.features(Arity::Two).into_iter();
        let features = features.filter_map(|feature| Some((feature, feature.gate(Arity::Two)?)));
        let mut steps: Vec<_> = features
            .map(|(feature, gate)| {
                let [a, b, _] = gate.inputs.map(buffer_of);
                Step {
                    table: gate.table,
                    inputs: [a, b],
                    target: buffer_of(feature),
                    extra_rows: 2,
                }
            })
            .collect();

        // Every cell is stepped as the upper one of a pair.
        let place_of_input = |wire| match input_of(wire) {
            (Row::Outer, feature) => buffer_of(feature),
            (Row::Middle | Row::Upper, feature) => buffer_of(feature) + 1,
            (Row::Inner | Row::Lower, feature) => buffer_of(feature) + 2,
        };
        let mut places: Vec<_> = (0..INPUTS).map(place_of_input).collect();
        let (mut buffers, mut free) = (Feature::ALL.len(), Vec::new());
        for (index, gate) in netlist.gates.iter().enumerate() {
            let [a, b, _] = gate.inputs;
            let is_needed_later =
                |wire| netlist.gates[index + 1..].iter().any(|gate| gate.inputs.contains(&wire));
            for wire in [a].into_iter().chain((b != a).then_some(b)) {
                free.extend((wire >= INPUTS && !is_needed_later(wire)).then(|| places[wire]));
            }
            let target = free.pop().unwrap_or_else(|| {
                buffers += 1;
                (buffers - 1) * BUFFER
            });
            steps.push(Step {
                table: gate.table,
                inputs: [places[a], places[b]],
                target,
                extra_rows: 0,
            });
            places.push(target);
        }
        let (output, is_inverted) = (places[netlist.output.wire], netlist.output.is_inverted);
        Self { sides, steps, output, is_inverted, buffers }
    }

    /// The vectors of scratch memory that it needs.
    pub fn scratch_length(&self) -> usize {
        self.buffers * BUFFER
    }

    /// See [`Program::step`](super::program::Program::step).
    #[inline(always)]
    pub fn step<V: Vector>(
        &self,
        cpu: V::Cpu,
        scratch: Column<V>,
        mut above: [V; 3],
        cells: [Column<V>; 3],
        next: Column<V>,
    ) {
        let inversion = V::splat(cpu, if self.is_inverted { u64::MAX } else { 0 });
        for (top, next) in (0..).step_by(CHUNK).zip(next.chunks(CHUNK)) {
            let rows = next.len();
            for x in if self.sides == Sides::InWord { 1..2 } else { 0..3 } {
                let buffer = &scratch[x * BUFFER..][..rows + 2];
                buffer[0].set(above[x]);
                zip(&buffer[1..], &cells[x][top..]).for_each(|(copy, cell)| copy.set(cell.get()));
                above[x] = buffer[rows].get();
            }
            if self.sides == Sides::InWord {
                let [left, centre, right] = [0, 1, 2].map(|x| &scratch[x * BUFFER..][..rows + 2]);
                for (centre, (left, right)) in zip(centre, zip(left, right)) {
                    left.set(centre.get().shift_up(1));
                    right.set(centre.get().shift_down(1));
                }
            }
            for &Step { table, inputs: [a, b], target, extra_rows } in &self.steps {
                let rows = rows + extra_rows;
                let (a, b) = (&scratch[a..][..rows], &scratch[b..][..rows]);
                apply(table, a, b, &scratch[target..][..rows]);
            }
            for (next, output) in zip(next, &scratch[self.output..]) {
                next.set(output.get() ^ inversion);
            }
        }
    }
}

#[inline(always)]
fn apply<V: Vector>(table: u8, a: Column<V>, b: Column<V>, target: Column<V>) {
    const A_AND_NOT_B: u8 = A & !B;
    macro_rules! for_each_row {
        ($operation:ident, $a:expr, $b:expr) => {
            for (target, (a, b)) in zip(target, zip($a, $b)) {
                target.set(a.get().$operation(b.get()));
            }
        };
    }
    match table {
        AND => for_each_row!(bitand, a, b),
        OR => for_each_row!(bitor, a, b),
        XOR => for_each_row!(bitxor, a, b),
        A_AND_NOT_B => for_each_row!(and_not, a, b),
        _ => for_each_row!(and_not, b, a),
    }
}
