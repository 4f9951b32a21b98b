//! What a [`netlist`](super::netlist) starts from: some features of each of the rows around a cell.
//!
//! A row is in the neighbourhoods of three cells, so a *feature* of its three cells, such as a bit
//! of their sum, is computed once for all of them.

use std::sync::LazyLock;

use super::gate::{A, AND, Arity, B, C, Gate, OR, XOR};
use super::table::{CASE_BITS, Table};

/// A function of three cells side by side.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    Left,
    Centre,
    Right,
    SidesDiffer,
    BothSides,
    EitherSide,
    LeftDiffers,
    NotAllEqual,
    /// The two bits of the sum.
    Ones,
    Twos,
}

use Feature::*;

impl Feature {
    /// Each comes after those that it is made from.
    pub const ALL: [Self; 10] = [
        Left,
        Centre,
        Right,
        SidesDiffer,
        BothSides,
        EitherSide,
        LeftDiffers,
        NotAllEqual,
        Ones,
        Twos,
    ];

    pub const CELLS: [Self; 3] = [Left, Centre, Right];

    /// The gate that makes it from other features. `None` for a cell itself.
    pub fn gate(self, arity: Arity) -> Option<Gate<Self>> {
        let of_cells = |table| Gate { table, inputs: Self::CELLS };
        Some(match (self, arity) {
            (Left | Centre | Right, _) => return None,
            (SidesDiffer, _) => Gate::of_two(XOR, Left, Right),
            (BothSides, _) => Gate::of_two(AND, Left, Right),
            (EitherSide, _) => Gate::of_two(OR, Left, Right),
            (LeftDiffers, _) => Gate::of_two(XOR, Left, Centre),
            (NotAllEqual, Arity::Two) => Gate::of_two(OR, SidesDiffer, LeftDiffers),
            (Ones, Arity::Two) => Gate::of_two(XOR, SidesDiffer, Centre),
            (Twos, Arity::Two) => Gate::of_two(XOR, Ones, NotAllEqual),
            (NotAllEqual, Arity::Three) => of_cells(A ^ B | A ^ C),
            (Ones, Arity::Three) => of_cells(A ^ B ^ C),
            (Twos, Arity::Three) => of_cells(A & B | A & C | B & C),
        })
    }
}

/// A row, as seen from a cell of a vertical pair.
///
/// If the rule is the same upside down, the lower cell of a pair uses the circuit upside down. The
/// two cells then have the same `Upper` and `Lower` rows, so a gate that depends on only those is
/// computed once for both:
///
/// ```text
///                       for U      for L
///   . . .               Outer
///   . U .     Upper     Middle     Inner
///   . L .     Lower     Inner      Middle
///   . . .                          Outer
/// ```
///
/// Under any other rule, `Outer` is always the row above and `Inner` the row below.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Row {
    Outer,
    Middle,
    Inner,
    Upper,
    Lower,
}

impl Row {
    pub const ALL: [Self; 5] = [Self::Outer, Self::Middle, Self::Inner, Self::Upper, Self::Lower];
}

/// The number of an input or of a gate. The inputs come first.
pub(super) type Wire = usize;

pub(super) const INPUTS: usize = Row::ALL.len() * Feature::ALL.len();

pub(super) const fn wire_of(row: Row, feature: Feature) -> Wire {
    row as usize * Feature::ALL.len() + feature as usize
}

/// The inverse of [`wire_of`].
pub(super) fn input_of(wire: Wire) -> (Row, Feature) {
    (Row::ALL[wire / Feature::ALL.len()], Feature::ALL[wire % Feature::ALL.len()])
}

/// The inputs that the two cells of a pair share.
pub(super) const SHARED: std::ops::Range<Wire> = wire_of(Row::Upper, Left)..INPUTS;

/// The truth table of each input.
pub(super) static TABLES: LazyLock<Vec<Table>> =
    LazyLock::new(|| tables_from(std::array::from_fn(Table::of_bit)));

/// The table of each input, from those of the bits of the cases' numbers.
pub(super) fn tables_from<const N: usize>(bits: [Table<N>; CASE_BITS]) -> Vec<Table<N>> {
    let cells = |row: usize| [0, 1, 2].map(|column| bits[8 - 3 * row - column]);
    let (middle, inner, is_lower) = (cells(1), cells(2), bits[9]);
    let either = |for_upper: [Table<N>; 3], for_lower: [Table<N>; 3]| {
        [0, 1, 2].map(|x| for_upper[x] & !is_lower | for_lower[x] & is_lower)
    };
    let mut tables = Vec::with_capacity(4 * INPUTS);
    for cells in [cells(0), middle, inner, either(middle, inner), either(inner, middle)] {
        let first = tables.len();
        tables.extend(cells);
        for gate in Feature::ALL.into_iter().filter_map(|feature| feature.gate(Arity::Three)) {
            let inputs = gate.inputs.map(|feature| &tables[first + feature as usize]);
            tables.push(Table::of_gate(gate.table, inputs));
        }
    }
    tables
}
