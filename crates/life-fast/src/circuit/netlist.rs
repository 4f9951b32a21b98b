//! A circuit as data: a list of gates, each of which takes [`inputs`](super::inputs) or earlier
//! gates.

use super::gate::{A, Arity, Gate, XOR};
use super::inputs::{Feature, INPUTS, SHARED, Wire, input_of};
use super::table::Table;

/// A wire, or its opposite.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Signal {
    pub wire: Wire,
    pub is_inverted: bool,
}

impl From<Wire> for Signal {
    fn from(wire: Wire) -> Self {
        Self { wire, is_inverted: false }
    }
}

impl Signal {
    pub fn inverted_if(self, condition: bool) -> Self {
        Self { is_inverted: self.is_inverted != condition, ..self }
    }
}

#[derive(Clone)]
pub(super) struct Netlist {
    /// Every gate gives 0 when its inputs are 0, so one of two inputs is a single instruction:
    /// and, or, exclusive or, or and-not.
    pub gates: Vec<Gate<Wire>>,
    pub output: Signal,
    /// Whether the rule is the same upside down. If not, no [`SHARED`] input is used.
    pub is_symmetric: bool,
}

impl Netlist {
    pub fn new(is_symmetric: bool) -> Self {
        Self { gates: Vec::new(), output: 0.into(), is_symmetric }
    }

    pub fn wires(&self) -> usize {
        INPUTS + self.gates.len()
    }

    /// Whether a gate may take this wire.
    pub fn allows(&self, wire: Wire) -> bool {
        self.is_symmetric || !SHARED.contains(&wire)
    }

    /// Adds a gate, with the inversions of its inputs folded into its table. It adds none if the
    /// gate only passes on an input.
    pub fn add(&mut self, signals: Gate<Signal>) -> Signal {
        let inverted = (0..3).filter(|&input| signals.inputs[input].is_inverted);
        let mut gate = inverted.fold(signals.map(|input| input.wire), Gate::with_inverted);
        let is_inverted = gate.table & 1 == 1;
        gate.table = if is_inverted { !gate.table } else { gate.table };
        for (earlier, later) in [(0, 1), (1, 2), (0, 1)] {
            if !gate.depends_on(earlier) && gate.depends_on(later) {
                gate = gate.swapped(earlier, later);
            }
        }
        let [a, b, _] = gate.inputs;
        self.gates.push(match gate.table {
            0 => Gate::of_two(XOR, a, a),
            A => return Signal { wire: a, is_inverted },
            _ if gate.depends_on(2) => gate,
            table => Gate::of_two(table, a, b),
        });
        Signal { wire: self.wires() - 1, is_inverted }
    }

    /// The gates that the output needs, in the order in which it needs them. With a `replacement`,
    /// the signal takes the place of the wire, and may come from a later gate.
    pub fn pruned(&self, replacement: Option<(Wire, Signal)>) -> Self {
        let mut pruned = Self::new(self.is_symmetric);
        let mut copies: Vec<_> =
            (0..self.wires()).map(|w| (w < INPUTS).then(|| w.into())).collect();
        pruned.output = pruned.copy(self, self.output, replacement, &mut copies);
        pruned
    }

    fn copy(
        &mut self,
        from: &Self,
        Signal { wire, is_inverted }: Signal,
        replacement: Option<(Wire, Signal)>,
        copies: &mut [Option<Signal>],
    ) -> Signal {
        let copy = copies[wire].unwrap_or_else(|| match replacement {
            Some((old, new)) if old == wire => self.copy(from, new, None, copies),
            _ => {
                let Gate { table, inputs: [a, b, c] } = from.gates[wire - INPUTS];
                let mut copy = |input: Wire| {
                    copies[input]
                        .unwrap_or_else(|| self.copy(from, input.into(), replacement, copies))
                };
                let inputs = [copy(a), copy(b), copy(c)];
                self.add(Gate { table, inputs })
            }
        });
        copies[wire] = Some(copy);
        copy.inverted_if(is_inverted)
    }

    /// The features that it needs of any row, each after those that it is made from.
    pub fn features(&self, arity: Arity) -> Vec<Feature> {
        let mut is_used = [false; Feature::ALL.len()];
        let wires = self.gates.iter().flat_map(|gate| gate.inputs).chain([self.output.wire]);
        wires
            .filter(|&wire| wire < INPUTS)
            .for_each(|wire| is_used[input_of(wire).1 as usize] = true);
        for feature in Feature::ALL.into_iter().rev() {
            if let Some(gate) = feature.gate(arity).filter(|_| is_used[feature as usize]) {
                gate.inputs.into_iter().for_each(|input| is_used[input as usize] = true);
            }
        }
        Feature::ALL.into_iter().filter(|&feature| is_used[feature as usize]).collect()
    }

    /// The instructions for a pair of cells, with those for the features of two rows.
    pub fn cost(&self, arity: Arity) -> usize {
        let mut is_shared: Vec<_> = (0..INPUTS).map(|wire| SHARED.contains(&wire)).collect();
        for gate in &self.gates {
            is_shared.push(gate.inputs.iter().all(|&input| is_shared[input]));
        }
        let shared = is_shared[INPUTS..].iter().filter(|&&is_shared| is_shared).count();
        let features = self.features(arity).into_iter().filter_map(|feature| feature.gate(arity));
        2 * (features.count() + self.gates.len()) - shared
    }

    /// Adds to `tables`, which has at least the inputs, the wires that it does not have yet.
    pub fn simulate<const N: usize>(&self, tables: &mut Vec<Table<N>>) {
        for gate in &self.gates[tables.len() - INPUTS..] {
            tables.push(Table::of_gate(gate.table, gate.inputs.map(|input| &tables[input])));
        }
    }
}
