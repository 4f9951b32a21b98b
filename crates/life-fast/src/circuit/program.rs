//! A rule whose circuit was found at run time. All it does is step one column.

use super::gate::Arity;
use super::interpreter::Interpreter;
use super::jit::MachineCode;
use super::netlist::Netlist;
use super::stepper::{Column, Sides};
use crate::vector::{Backend, Vector};

pub(super) struct Program {
    runner: Runner,
    pub sides: Sides,
    /// See [`Netlist::cost`].
    pub cost: usize,
}

enum Runner {
    Generated(MachineCode),
    Interpreted(Interpreter),
}

impl Program {
    /// Machine code for a netlist, unless none can be generated or run.
    pub fn generated(
        netlist: &Netlist,
        arity: Arity,
        sides: Sides,
        backend: Backend,
    ) -> Option<Self> {
        let runner = Runner::Generated(MachineCode::new(netlist, arity, sides, backend)?);
        Some(Self { runner, sides, cost: netlist.cost(arity) })
    }

    /// The netlist's gates must have two inputs.
    pub fn interpreted(netlist: &Netlist, sides: Sides) -> Self {
        let runner = Runner::Interpreted(Interpreter::new(netlist, sides));
        Self { runner, sides, cost: netlist.cost(Arity::Two) }
    }

    pub fn is_generated(&self) -> bool {
        matches!(self.runner, Runner::Generated(_))
    }

    /// The vectors of scratch memory that [`step`](Self::step) needs.
    pub fn scratch_length(&self) -> usize {
        match &self.runner {
            Runner::Generated(_) => 0,
            Runner::Interpreted(interpreter) => interpreter.scratch_length(),
        }
    }

    /// Writes the next generation of a column to `next`, which is not empty.
    ///
    /// `cells` are the column to the left, the column itself and the one to the right. They have
    /// one more row than `next`, and `above` is the row before their first. `next` may be the same
    /// memory as any of them. With [`Sides::InWord`], only the middle one of each three is read.
    #[inline(always)]
    pub fn step<V: Vector>(
        &self,
        cpu: V::Cpu,
        scratch: Column<V>,
        above: [V; 3],
        cells: [Column<V>; 3],
        next: Column<V>,
    ) {
        match &self.runner {
            Runner::Generated(code) => code.step(cpu, above, cells, next),
            Runner::Interpreted(interpreter) => interpreter.step(cpu, scratch, above, cells, next),
        }
    }
}
