//! Ordering the operations so that each comes well after those that it needs.
//!
//! A CPU can look only some dozens of instructions ahead for one whose inputs are ready, and a
//! netlist lists each chain of gates from end to end. So this runs the operations on a model of a
//! CPU, and notes the order in which they begin.

use super::lower::{Address, Block, Operation, Value};

/// How many operations the model looks at. With more, too many values need a register at once.
const REACH: usize = 16;
const GATES_PER_CYCLE: usize = 4;
const CYCLES_PER_LOAD: usize = 7;

pub(super) fn schedule(block: &Block) -> Block {
    let count = block.operations.len();
    let (mut ready_at, mut renamed) = (vec![usize::MAX; count], vec![0; count]);
    let mut waiting: Vec<Value> = (0..count).collect();
    waiting.sort_by_key(|&value| !matches!(block.operations[value], Operation::Carried(_)));
    let (mut operations, mut cycle) = (Vec::new(), 0);
    while !waiting.is_empty() {
        let (mut index, mut gates) = (0, 0);
        while index < waiting.len().min(REACH) && gates < GATES_PER_CYCLE {
            let value = waiting[index];
            let is_ready = |input: Value| ready_at[input] <= cycle;
            let (operation, can_begin, cycles) = match block.operations[value] {
                Operation::Gate(gate) => {
                    let renamed = gate.map(|input| renamed[input]);
                    (Operation::Gate(renamed), gate.inputs.into_iter().all(is_ready), 1)
                }
                Operation::Shift(shift, input) => {
                    (Operation::Shift(shift, renamed[input]), is_ready(input), 1)
                }
                Operation::Store(address, input) => {
                    // The lower row may be stored over cells that are still to be loaded.
                    let is_safe = address != Address::Next { row: 1 } || waiting.len() == 1;
                    (Operation::Store(address, renamed[input]), is_ready(input) && is_safe, 0)
                }
                load @ Operation::Load(_) => (load, true, CYCLES_PER_LOAD),
                carried => (carried, true, 0),
            };
            if can_begin {
                waiting.remove(index);
                (ready_at[value], renamed[value]) = (cycle + cycles, operations.len());
                operations.push(operation);
                gates +=
                    usize::from(matches!(operation, Operation::Gate(_) | Operation::Shift(..)));
            } else {
                index += 1;
            }
        }
        cycle += 1;
    }
    Block { operations, carried: block.carried.iter().map(|&value| renamed[value]).collect() }
}
