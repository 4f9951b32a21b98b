//! Giving each value a register. When none is free, the value that is needed latest goes to a slot.

use super::lower::{Address, Block, Loop, ONES_SLOT, Operation, Shift, Value};
use crate::circuit::gate::{A, B, Gate};

pub(super) type Register = usize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Register(Register),
    Memory(Address),
}

#[derive(Clone, Copy)]
pub(super) enum Instruction {
    Load(Register, Place),
    Store(Address, Register),
    Shift {
        shift: Shift,
        target: Register,
        from: Register,
    },
    /// And, or, exclusive or, or `!a & b`.
    TwoInputs {
        table: u8,
        target: Register,
        a: Register,
        b: Place,
    },
    /// The result overwrites `a`.
    ThreeInputs {
        table: u8,
        a: Register,
        b: Register,
        c: Place,
    },
}

pub(super) struct Code {
    pub start: Vec<Instruction>,
    pub pass: Vec<Instruction>,
    pub leftover: Vec<Instruction>,
    pub slots: usize,
}

pub(super) fn allocate(Loop { start, pass, leftover }: &Loop, registers: usize) -> Code {
    // Between two passes, each carried value has a fixed place, its *home*.
    let in_registers = pass.carried.len().min(registers / 2);
    let slots = ONES_SLOT + 1..ONES_SLOT + 1 + pass.carried.len() - in_registers;
    let homes: Vec<_> = ((0..in_registers).map(Place::Register))
        .chain(slots.clone().map(|slot| Place::Memory(Address::Slot(slot))))
        .collect();
    let blocks =
        [start, pass, leftover].map(|block| Allocator::run(block, &homes, registers, slots.end));
    let slots = blocks.iter().fold(0, |most, block| block.slots.max(most));
    let [start, pass, leftover] = blocks.map(|block| block.code);
    Code { start, pass, leftover, slots }
}

struct Allocator<'a> {
    block: &'a Block,
    homes: &'a [Place],
    code: Vec<Instruction>,
    /// For each value, the operations that still need it, the next one last.
    uses: Vec<Vec<usize>>,
    /// The value in each register.
    registers: Vec<Option<Value>>,
    /// For each value, the slot that has a copy of it.
    saved_in: Vec<Option<usize>>,
    /// The slots before this one are the caller's and the homes.
    first_spare_slot: usize,
    free_slots: Vec<usize>,
    /// The slots that are free once the present instruction has read them.
    released_slots: Vec<usize>,
    slots: usize,
}

impl<'a> Allocator<'a> {
    fn run(
        block: &'a Block,
        homes: &'a [Place],
        registers: usize,
        first_spare_slot: usize,
    ) -> Self {
        let count = block.operations.len();
        let mut this = Self {
            block,
            homes,
            code: Vec::new(),
            uses: vec![Vec::new(); count],
            registers: vec![None; registers],
            saved_in: vec![None; count],
            first_spare_slot,
            free_slots: Vec::new(),
            released_slots: Vec::new(),
            slots: first_spare_slot,
        };
        block.carried.iter().for_each(|&value| this.uses[value].push(count));
        for (index, &operation) in block.operations.iter().enumerate().rev() {
            match operation {
                Operation::Gate(gate) => {
                    gate.inputs.iter().for_each(|&input| this.uses[input].push(index))
                }
                Operation::Store(_, value) | Operation::Shift(_, value) => {
                    this.uses[value].push(index)
                }
                Operation::Carried(number) => match homes[number] {
                    Place::Register(register) => this.registers[register] = Some(index),
                    Place::Memory(Address::Slot(slot)) => this.saved_in[index] = Some(slot),
                    Place::Memory(_) => unreachable!("a home is a register or a slot"),
                },
                Operation::Load(_) => {}
            }
        }
        block
            .operations
            .iter()
            .enumerate()
            .for_each(|(index, &operation)| this.translate(index, operation));
        this.move_to_homes();
        this
    }

    fn translate(&mut self, index: Value, operation: Operation) {
        let instruction = match operation {
            Operation::Carried(_) => return,
            Operation::Load(address) => {
                Instruction::Load(self.take_register(index, &[]), Place::Memory(address))
            }
            Operation::Store(address, value) => {
                let register = self.load(value, &[]);
                self.finish_uses(&[value]);
                Instruction::Store(address, register)
            }
            Operation::Shift(shift, value) => {
                let from = self.load(value, &[]);
                self.finish_uses(&[value]);
                Instruction::Shift { shift, target: self.take_register(index, &[value]), from }
            }
            Operation::Gate(gate) if gate.depends_on(2) => self.three_inputs(index, gate),
            Operation::Gate(gate) => self.two_inputs(index, gate),
        };
        self.code.push(instruction);
        self.free_slots.append(&mut self.released_slots);
    }

    fn two_inputs(&mut self, result: Value, mut gate: Gate<Value>) -> Instruction {
        let inputs = gate.inputs;
        // Only the second input can be in memory, and only the first can be inverted.
        let can_swap = gate.swapped(0, 1).table == gate.table;
        if gate.table == A & !B || can_swap && self.register_of(inputs[0]).is_none() {
            gate = gate.swapped(0, 1);
        }
        let (a, b) = (self.load(gate.inputs[0], &inputs), self.place_of(gate.inputs[1]));
        self.finish_uses(&inputs);
        Instruction::TwoInputs {
            table: gate.table,
            target: self.take_register(result, &inputs),
            a,
            b,
        }
    }

    fn three_inputs(&mut self, result: Value, mut gate: Gate<Value>) -> Instruction {
        let inputs = gate.inputs;
        // The first input is overwritten, so it should be one that is not needed again, or else one
        // that has to be loaded anyway. Only the third can be in memory.
        let is_last_use = |this: &Self, value: Value| this.uses[value][0] == result;
        let is_in_memory = |this: &Self, value| this.register_of(value).is_none();
        let rank = |&i: &usize| match (is_in_memory(self, inputs[i]), is_last_use(self, inputs[i]))
        {
            (false, true) => (2, inputs[i]),
            (true, _) => (1, inputs[i]),
            (false, false) => (0, inputs[i]),
        };
        gate = gate.swapped(0, (0..3).max_by_key(rank).unwrap_or(0));
        if is_in_memory(self, gate.inputs[1]) {
            gate = gate.swapped(1, 2);
        }
        let (b, c) = (self.load(gate.inputs[1], &inputs), self.place_of(gate.inputs[2]));
        let a = match self.place_of(gate.inputs[0]) {
            Place::Register(register) if is_last_use(self, gate.inputs[0]) => register,
            place => {
                let copy = self.take_register(result, &inputs);
                self.code.push(Instruction::Load(copy, place));
                copy
            }
        };
        self.finish_uses(&inputs);
        self.registers[a] = Some(result);
        Instruction::ThreeInputs { table: gate.table, a, b, c }
    }

    /// Moves the carried values to where the next pass expects them.
    fn move_to_homes(&mut self) {
        let mut moves = Vec::new();
        for (&value, &home) in self.block.carried.iter().zip(self.homes) {
            match home {
                Place::Register(register) => moves.push((value, register)),
                Place::Memory(address) => {
                    let register = self.load(value, &[]);
                    self.code.push(Instruction::Store(address, register));
                    self.finish_uses(&[value]);
                }
            }
        }
        while let Some(&(_, first_home)) = moves.first() {
            let can_move = |&(value, home): &(Value, Register)| {
                self.registers[home].is_none_or(|other| other == value)
            };
            let Some(ready) = moves.iter().position(can_move) else {
                // The moves form a ring.
                self.evict(first_home);
                continue;
            };
            let (value, home) = moves.swap_remove(ready);
            if self.place_of(value) != Place::Register(home) {
                self.code.push(Instruction::Load(home, self.place_of(value)));
            }
            self.finish_uses(&[value]);
        }
    }

    fn register_of(&self, value: Value) -> Option<Register> {
        self.registers.iter().position(|&held| held == Some(value))
    }

    fn place_of(&self, value: Value) -> Place {
        let slot = self.saved_in[value].map(|slot| Place::Memory(Address::Slot(slot)));
        self.register_of(value)
            .map(Place::Register)
            .or(slot)
            .expect("a value is kept until its last use")
    }

    /// Brings a value into a register, without evicting any of `kept`.
    fn load(&mut self, value: Value, kept: &[Value]) -> Register {
        self.register_of(value).unwrap_or_else(|| {
            let place = self.place_of(value);
            let register = self.take_register(value, kept);
            self.code.push(Instruction::Load(register, place));
            register
        })
    }

    /// A register for `value`: its home if that is free, or else one that is nobody's home.
    fn take_register(&mut self, value: Value, kept: &[Value]) -> Register {
        let home =
            self.block.carried.iter().position(|&carried| carried == value).map(|i| self.homes[i]);
        let rank = |&register: &Register| match self.registers[register] {
            None => (2, usize::from(home == Some(Place::Register(register)))),
            Some(held) if kept.contains(&held) => (0, 0),
            Some(held) => (1, self.uses[held].last().copied().unwrap_or(usize::MAX)),
        };
        // A tie goes to the highest register, which leaves the homes free, since they are the lowest.
        let register = (0..self.registers.len()).max_by_key(rank).unwrap_or(0);
        self.evict(register);
        self.registers[register] = Some(value);
        register
    }

    fn evict(&mut self, register: Register) {
        if let Some(value) = self.registers[register].take()
            && self.saved_in[value].is_none()
        {
            let slot = self.free_slots.pop().unwrap_or(self.slots);
            self.slots = self.slots.max(slot + 1);
            self.saved_in[value] = Some(slot);
            self.code.push(Instruction::Store(Address::Slot(slot), register));
        }
    }

    /// Records one use of each value, and frees the places of those that have no more.
    fn finish_uses(&mut self, values: &[Value]) {
        for &value in values {
            self.uses[value].pop();
            if self.uses[value].is_empty() {
                self.registers.iter_mut().for_each(|held| _ = held.take_if(|held| *held == value));
                let slot = self.saved_in[value].take();
                self.released_slots.extend(slot.filter(|&slot| slot >= self.first_spare_slot));
            }
        }
    }
}
