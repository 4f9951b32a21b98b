//! What stands in for the code generator where there is none.

use super::gate::Arity;
use super::netlist::Netlist;
use super::stepper::{Column, Sides};
use crate::vector::{Backend, Vector};

pub(super) fn arity(_: Backend) -> Option<Arity> {
    None
}

pub(super) enum MachineCode {}

impl MachineCode {
    pub fn new(_: &Netlist, _: Arity, _: Sides, _: Backend) -> Option<Self> {
        None
    }

    pub fn step<V: Vector>(&self, _: V::Cpu, _: [V; 3], _: [Column<V>; 3], _: Column<V>) {
        match *self {}
    }
}
