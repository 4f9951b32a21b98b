//! Machine code for a netlist, with AVX-512 or AVX2.
//!
//! The netlist is [`lower`]ed to a loop that steps two rows at a time. That is put in a good order
//! by [`schedule`], its values are given [`registers`], and the result is encoded for [`x86`]. The
//! code is written to memory that is not executable, which is then made executable and read-only.

#![allow(unsafe_code)]

mod lower;
mod registers;
mod schedule;
#[cfg(test)]
mod tests;
mod x86;

use std::mem::MaybeUninit;

use lower::{ABOVE_SLOTS, ONES_SLOT};
use memmap2::{Mmap, MmapMut};

use super::gate::Arity;
use super::netlist::Netlist;
use super::stepper::{Column, Sides};
use crate::vector::{Backend, Vector};

/// The most vectors of stack for values that do not fit in registers. A random rule needs about 40.
const MAX_SLOTS: usize = 128;

/// The inputs of a gate in generated code, or `None` if the back end has no such code.
pub(super) fn arity(backend: Backend) -> Option<Arity> {
    backend.has_jit().then(|| if backend.lanes() == 8 { Arity::Three } else { Arity::Two })
}

pub(super) struct MachineCode {
    code: Mmap,
    lanes: usize,
}

impl MachineCode {
    /// `None` if the system gives no executable memory.
    pub fn new(netlist: &Netlist, arity: Arity, sides: Sides, backend: Backend) -> Option<Self> {
        let bytes = assemble(netlist, self::arity(backend).filter(|&own| own == arity)?, sides)?;
        let mut code = MmapMut::map_anon(bytes.len()).ok()?;
        code.copy_from_slice(&bytes);
        Some(Self { code: code.make_exec().ok()?, lanes: backend.lanes() })
    }

    /// See [`Program::step`](super::program::Program::step).
    #[inline(always)]
    pub fn step<V: Vector>(
        &self,
        cpu: V::Cpu,
        above: [V; 3],
        cells: [Column<V>; 3],
        next: Column<V>,
    ) {
        type Function<V> =
            unsafe extern "sysv64" fn(*const V, *const V, *const V, *mut V, usize, *mut V);

        assert!(V::LANES == self.lanes && !next.is_empty());
        let [left, centre, right] = cells.map(|column| column[..=next.len()].as_ptr().cast::<V>());
        let mut slots = [const { MaybeUninit::<V>::uninit() }; MAX_SLOTS];
        for (slot, vector) in ABOVE_SLOTS.into_iter().zip(above) {
            slots[slot].write(vector);
        }
        slots[ONES_SLOT].write(V::splat(cpu, u64::MAX));
        let (last_offset, next) = (size_of_val(next) - size_of::<V>(), next.as_ptr().cast_mut());
        // SAFETY: the code is a function with these arguments, as `x86` describes, for the
        // instruction set of a `Backend`, which exists only on a CPU that has it. Its vectors are as
        // long as `V`. It reads one more row of each column than `next` has, which the slicing above
        // has checked, and writes only to the rows of `next`, which are `Cell`s. It uses no more
        // than `MAX_SLOTS` slots, and reads none that has not been written.
        unsafe {
            let function = std::mem::transmute::<*const u8, Function<V>>(self.code.as_ptr());
            function(left, centre, right, next.cast(), last_offset, slots.as_mut_ptr().cast());
        }
    }
}

/// The bytes of the function. Gates of three inputs mean AVX-512.
fn assemble(netlist: &Netlist, arity: Arity, sides: Sides) -> Option<Vec<u8>> {
    let set = x86::InstructionSet::with(arity);
    let mut code = lower::lower(netlist, arity, sides);
    code.pass = schedule::schedule(&code.pass);
    let code = registers::allocate(&code, set.registers);
    (code.slots <= MAX_SLOTS).then(|| set.encode(&code).ok())?
}
