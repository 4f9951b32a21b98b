//! The ways to make a function of three wires from at most two gates.

use std::sync::LazyLock;

use crate::circuit::gate::{A, AND, Arity, B, C, Gate, OR, XOR, compose};
use crate::circuit::inputs::Wire;
use crate::circuit::netlist::{Netlist, Signal};

/// `outer(a, inner(b, c), c)`, for the wires `[a, b, c]`.
#[derive(Clone, Copy)]
pub(super) struct Formula {
    outer: u8,
    inner: u8,
    wires: [Wire; 3],
    pub gates: usize,
}

/// Each function that two gates of two inputs can make, with a formula in wires 0, 1 and 2. Those
/// of fewer gates come first.
static OF_TWO_INPUT_GATES: LazyLock<Vec<(u8, Formula)>> = LazyLock::new(|| {
    let normal = [AND, OR, XOR, A & !B, !A & B];
    let any = || normal.into_iter().flat_map(|table| [table, !table]);
    let shapes = ([A, !A].into_iter().map(|outer| (outer, A, 0)))
        .chain(any().map(|outer| (outer, A, 1)))
        .chain(any().flat_map(|outer| normal.map(|inner| (outer, inner, 2))));
    let (mut formulas, mut is_known) = (Vec::new(), [false; 256]);
    for (outer, inner, gates) in shapes {
        for wires in [[0, 1, 2], [1, 2, 0], [2, 0, 1]] {
            let [a, b, c] = wires.map(|wire| [A, B, C][wire]);
            let table = compose(outer, [a, compose(inner, [b, c, c]), c]);
            if !std::mem::replace(&mut is_known[usize::from(table)], true) {
                formulas.push((table, Formula { outer, inner, wires, gates }));
            }
        }
    }
    formulas
});

impl Formula {
    /// A formula with the fewest gates whose table has these ones and these zeros.
    pub fn find(wires: [Wire; 3], [ones, zeros]: [u8; 2], arity: Arity) -> Option<Self> {
        if ones & zeros != 0 {
            return None;
        }
        let found = OF_TWO_INPUT_GATES.iter().find(|(table, _)| table & (ones | zeros) == ones);
        let found =
            found.map(|&(_, formula)| Self { wires: formula.wires.map(|i| wires[i]), ..formula });
        match arity {
            Arity::Two => found,
            Arity::Three => (found.filter(|formula| formula.gates < 2)).or(Some(Self {
                outer: ones,
                inner: A,
                wires,
                gates: 1,
            })),
        }
    }

    pub fn add_to(self, netlist: &mut Netlist) -> Signal {
        let [a, b, c] = self.wires.map(Signal::from);
        let inner = netlist.add(Gate::of_two(self.inner, b, c));
        netlist.add(Gate { table: self.outer, inputs: [a, inner, c] })
    }
}
