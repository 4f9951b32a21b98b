//! Trying a program on every neighbourhood, before it steps a board.

use super::program::Program;
use super::stepper::{Sides, as_column};
use super::table::Table;
use crate::vector::{Backend, Task, Vector};

impl Program {
    /// Whether it gives the rule's next state for all 512 states of 3×3 cells.
    pub fn is_right(&self, rule: &Table, backend: Backend) -> bool {
        backend.run(Check { program: self, rule })
    }
}

struct Check<'a> {
    program: &'a Program,
    rule: &'a Table,
}

impl Task for Check<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) -> bool {
        // Enough for each kind of row: the two of the first pair, and the two of a later one.
        const ROWS: usize = 4;
        let Self { program, rule } = self;
        let zero = V::splat(cpu, 0);
        let mut scratch = vec![zero; program.scratch_length()];
        let mut step = |row: usize, rows: [[V; 3]; 3]| {
            let mut columns = [[zero; ROWS + 2]; 3];
            for cell in 0..9 {
                columns[cell % 3][row + cell / 3] = rows[cell / 3][cell % 3];
            }
            let (above, mut next) = (columns.map(|column| column[0]), [zero; ROWS]);
            let cells = columns.each_mut().map(|column| as_column(&mut column[1..]));
            program.step(cpu, as_column(&mut scratch), above, cells, as_column(&mut next));
            next[row]
        };
        let mut is_right = true;
        for (part, row) in (0..8 / V::LANES).flat_map(|part| (0..ROWS).map(move |row| (part, row)))
        {
            let cell = |x: usize, y: usize| V::load(cpu, &Table::of_bit(8 - 3 * y - x).0, part);
            let rows = [0, 1, 2].map(|y| [0, 1, 2].map(|x| cell(x, y)));
            let next = match program.sides {
                Sides::InColumns => step(row, rows),
                // A case takes three bits of a word, so a step has every fourth case.
                Sides::InWord => (0..4).fold(zero, |next, first| {
                    let fourth = V::splat(cpu, u64::MAX / 15);
                    let bit = |cells: V, to: u32| (cells.shift_down(first) & fourth).shift_up(to);
                    let word = |[left, centre, right]: [V; 3]| {
                        bit(left, 0) | bit(centre, 1) | bit(right, 2)
                    };
                    let stepped = step(row, rows.map(|cells| [word(cells); 3]));
                    next | (stepped.shift_down(1) & fourth).shift_up(first)
                }),
            };
            is_right &= next.lanes() == V::load(cpu, &rule.0, part).lanes();
        }
        is_right
    }
}
