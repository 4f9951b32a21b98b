//! Logic gates of up to three inputs, each given by its truth table.

use super::table::Table;

/// The tables of the gates that pass on one input. Any other table is an expression in these: `A &
/// !B` is the gate that gives its first input and not its second.
pub(super) const A: u8 = 0b1111_0000;
pub(super) const B: u8 = 0b1100_1100;
pub(super) const C: u8 = 0b1010_1010;

pub(super) const AND: u8 = A & B;
pub(super) const OR: u8 = A | B;
pub(super) const XOR: u8 = A ^ B;

/// The most inputs that a gate may have, which depends on the instruction set.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Arity {
    Two,
    Three,
}

/// A gate whose inputs are of type `T`. A gate of two inputs repeats the second, and its table
/// ignores the third.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Gate<T> {
    pub table: u8,
    pub inputs: [T; 3],
}

impl<T: Copy> Gate<T> {
    pub const fn of_two(table: u8, a: T, b: T) -> Self {
        Self { table, inputs: [a, b, b] }
    }

    pub fn map<U>(self, convert: impl FnMut(T) -> U) -> Gate<U> {
        Gate { table: self.table, inputs: self.inputs.map(convert) }
    }

    /// The same gate with two of its inputs exchanged.
    pub fn swapped(mut self, first: usize, second: usize) -> Self {
        let mut arguments = [A, B, C];
        arguments.swap(first, second);
        self.inputs.swap(first, second);
        Self { table: compose(self.table, arguments), ..self }
    }

    /// The gate that does the same with the opposite of one of its inputs.
    pub fn with_inverted(self, input: usize) -> Self {
        let (set, distance) = ([A, B, C][input], 4 >> input);
        Self { table: (self.table & set) >> distance | (self.table & !set) << distance, ..self }
    }

    pub fn depends_on(self, input: usize) -> bool {
        self.with_inverted(input).table != self.table
    }
}

/// The table of `gate` when its inputs come from gates with these tables.
pub(super) fn compose(gate: u8, inputs: [u8; 3]) -> u8 {
    Table::of_gate(gate, inputs.map(|table| Table([table.into()])).each_ref()).0[0] as u8
}
