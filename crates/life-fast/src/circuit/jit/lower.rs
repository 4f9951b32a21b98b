//! Turning a netlist into a loop that steps a pair of rows each time.
//!
//! ```text
//!   row 0   . . .   carried: the last pass computed its features
//!   row 1   . U .   carried
//!   row 2   . L .   loaded
//!   row 3   . . .   loaded
//! ```
//!
//! A gate that comes twice is computed once, which is how the two cells share work.

use foldhash::HashMap;

use crate::circuit::gate::{Arity, Gate, XOR};
use crate::circuit::inputs::{Feature, INPUTS, Row, Wire, input_of};
use crate::circuit::netlist::Netlist;
use crate::circuit::stepper::Sides;

/// The slots that the caller fills: the row above the first, and all ones.
pub(super) const ABOVE_SLOTS: [usize; 3] = [0, 1, 2];
pub(super) const ONES_SLOT: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Address {
    /// A vector of scratch memory.
    Slot(usize),
    /// Rows are counted from that of the upper cell.
    Cell {
        column: usize,
        row: usize,
    },
    Next {
        row: usize,
    },
}

/// The result of an operation, by its index.
pub(super) type Value = usize;

/// Which way each word is shifted, by one bit.
#[derive(Clone, Copy)]
pub(super) enum Shift {
    Up,
    Down,
}

#[derive(Clone, Copy)]
pub(super) enum Operation {
    /// The value with this index in [`Block::carried`] of the last pass.
    Carried(usize),
    Load(Address),
    Gate(Gate<Value>),
    Shift(Shift, Value),
    Store(Address, Value),
}

/// Operations with no loop in them.
#[derive(Default)]
pub(super) struct Block {
    pub operations: Vec<Operation>,
    /// The values that the next pass needs.
    pub carried: Vec<Value>,
}

pub(super) struct Loop {
    /// What comes before the first pass.
    pub start: Block,
    pub pass: Block,
    /// What steps an odd row at the end.
    pub leftover: Block,
}

pub(super) fn lower(netlist: &Netlist, arity: Arity, sides: Sides) -> Loop {
    let mut pass = Lowering::new(arity, sides, Some(Vec::new()));
    let upper = pass.cell(netlist, [0, 1, 2, 1, 2]);
    pass.push(Operation::Store(Address::Next { row: 0 }, upper));
    let leftover = Block { operations: pass.block.operations.clone(), carried: Vec::new() };
    let lower =
        pass.cell(netlist, if netlist.is_symmetric { [3, 2, 1, 1, 2] } else { [1, 2, 3, 2, 3] });
    let carried = pass.carried.clone().unwrap_or_default();
    pass.block.carried =
        carried.iter().map(|&(row, feature)| pass.feature(row + 2, feature)).collect();
    // This may overwrite row 2, so it comes after every load.
    pass.push(Operation::Store(Address::Next { row: 1 }, lower));

    let mut start = Lowering::new(arity, sides, None);
    start.block.carried =
        carried.iter().map(|&(row, feature)| start.feature(row, feature)).collect();
    Loop { start: start.block, pass: pass.block, leftover }
}

struct Lowering {
    arity: Arity,
    sides: Sides,
    block: Block,
    /// The features of rows 0 and 1 that are used. With `None`, those rows are loaded too.
    carried: Option<Vec<(usize, Feature)>>,
    features: HashMap<(usize, Feature), Value>,
    gates: HashMap<Gate<Value>, Value>,
}

impl Lowering {
    fn new(arity: Arity, sides: Sides, carried: Option<Vec<(usize, Feature)>>) -> Self {
        let (block, features, gates) = Default::default();
        Self { arity, sides, block, carried, features, gates }
    }

    /// The next state of a cell. `rows` has the number of each [`Row`].
    fn cell(&mut self, netlist: &Netlist, rows: [usize; Row::ALL.len()]) -> Value {
        let mut values = Vec::new();
        let value_of =
            |this: &mut Self, values: &[Value], wire: Wire| match wire.checked_sub(INPUTS) {
                Some(gate) => values[gate],
                None => {
                    let (row, feature) = input_of(wire);
                    this.feature(rows[row as usize], feature)
                }
            };
        for gate in &netlist.gates {
            let gate = gate.map(|wire| value_of(self, &values, wire));
            values.push(self.gate(gate));
        }
        let output = value_of(self, &values, netlist.output.wire);
        if !netlist.output.is_inverted {
            return output;
        }
        let ones = self.push(Operation::Load(Address::Slot(ONES_SLOT)));
        self.gate(Gate::of_two(XOR, output, ones))
    }

    fn feature(&mut self, row: usize, feature: Feature) -> Value {
        if let Some(&value) = self.features.get(&(row, feature)) {
            return value;
        }
        let column = feature as usize;
        let value = match (&mut self.carried, feature.gate(self.arity)) {
            (Some(carried), _) if row < 2 => {
                carried.push((row, feature));
                let index = carried.len() - 1;
                self.push(Operation::Carried(index))
            }
            (_, Some(gate)) => {
                let gate = gate.map(|input| self.feature(row, input));
                self.gate(gate)
            }
            (_, None) if self.sides == Sides::InWord && feature != Feature::Centre => {
                let shift = if feature == Feature::Left { Shift::Up } else { Shift::Down };
                let centre = self.feature(row, Feature::Centre);
                self.push(Operation::Shift(shift, centre))
            }
            (_, None) if row == 0 => self.push(Operation::Load(Address::Slot(ABOVE_SLOTS[column]))),
            (_, None) => self.push(Operation::Load(Address::Cell { column, row: row - 1 })),
        };
        self.features.insert((row, feature), value);
        value
    }

    fn gate(&mut self, gate: Gate<Value>) -> Value {
        let known = self.gates.get(&gate).copied();
        let value = known.unwrap_or_else(|| self.push(Operation::Gate(gate)));
        self.gates.insert(gate, value);
        value
    }

    fn push(&mut self, operation: Operation) -> Value {
        self.block.operations.push(operation);
        self.block.operations.len() - 1
    }
}
