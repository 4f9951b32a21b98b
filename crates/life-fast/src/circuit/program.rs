//! A rule whose circuit was found at run time. All it does itself is step one column; the engines'
//! two layouts are built on that.

use std::cell::Cell;

use super::gate::Arity;
use super::interpreter::Interpreter;
use super::jit::MachineCode;
use super::netlist::Netlist;
use super::stepper::{Column, ColumnGroup, ShiftedGroup, Sides, Stepper, as_column};
use super::table::Table;
use crate::vector::{Backend, Task, Vector};

/// The most rows that are copied at once. [`Stepper::step_rows`] is given no more, in all its lanes.
const MAX_ROWS: usize = 64;

pub(super) struct Program {
    runner: Runner,
    sides: Sides,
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

    /// Whether it gives the rule's next state for all 512 states of 3×3 cells.
    pub fn is_right(&self, rule: &Table, backend: Backend) -> bool {
        backend.run(Check { program: self, rule })
    }

    fn scratch_length(&self) -> usize {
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

/// The programs for even and for odd generations, with their scratch memory.
pub(super) struct Programs<'a, V: Vector> {
    cpu: V::Cpu,
    programs: [&'a Program; 2],
    scratch: Vec<Cell<V>>,
    /// Room for columns that an engine does not store.
    copies: Vec<Cell<V>>,
}

impl<'a, V: Vector> Programs<'a, V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, programs: [&'a Program; 2]) -> Self {
        let (zero, length) = (V::splat(cpu, 0), programs.map(Program::scratch_length));
        let scratch = vec![Cell::new(zero); length[0].max(length[1])];
        let copied = match programs[0].sides {
            Sides::InColumns => 4 * (MAX_ROWS + 1),
            Sides::InWord => MAX_ROWS / V::LANES + 2,
        };
        Self { cpu, programs, scratch, copies: vec![Cell::new(zero); copied] }
    }

    /// Steps a group whose rows begin below `above`, which is then replaced by the last row that
    /// has been stepped, as it was before.
    #[inline(always)]
    fn step_shifted<const N: usize>(
        &self,
        parity: usize,
        group: &ShiftedGroup<V, N>,
        above: &mut [[V; 3]; N],
    ) {
        let rows = group.rows() - 1;
        for (index, above) in above.iter_mut().enumerate() {
            let behind = if index == 0 { group.behind } else { group.columns[index - 1] };
            let ahead = group.columns.get(index + 1).copied().unwrap_or(group.ahead);
            let (mut cells, mut first) = ([behind, group.columns[index], ahead], *above);
            *above = [behind[rows - 1].get(), cells[1][rows - 1].get(), ahead[rows - 1].get()];
            if !group.goes_right {
                cells.swap(0, 2);
                first.swap(0, 2);
            }
            self.programs[parity].step(self.cpu, &self.scratch, first, cells, &behind[..rows]);
        }
    }
}

impl<V: Vector> Stepper<V> for Programs<'_, V> {
    /// A vector, and those on either side of it.
    const SAVED: usize = 3;
    const IS_INLINED: bool = false;

    #[inline(always)]
    fn step_group<const N: usize>(
        &self,
        parity: usize,
        group: &impl ColumnGroup<V, N>,
        saved: &mut [V],
        resumes: bool,
    ) {
        assert!(self.programs[parity].sides == Sides::InColumns);
        let saved = saved.as_chunks_mut().0.first_chunk_mut::<N>();
        let mut above = match &saved {
            Some(saved) if resumes => **saved,
            _ => {
                let (before, cells, after) = group.read(0);
                let mut above = [[before, cells[N - 1], after]; N];
                if N == 2 {
                    (above[0], above[N - 1][0]) = ([before, cells[0], cells[N - 1]], cells[0]);
                }
                above
            }
        };
        if let Some(group) = group.as_shifted() {
            self.step_shifted(parity, &group.skip(1), &mut above);
        } else {
            // Copy the group and its neighbours, some rows at a time.
            for top in (1..group.rows() - 1).step_by(MAX_ROWS) {
                let rows = MAX_ROWS.min(group.rows() - 1 - top);
                let copies = [0, 1, 2, 3].map(|x| &self.copies[x * (MAX_ROWS + 1)..][..=rows]);
                for y in 0..=rows {
                    let (before, cells, after) = group.read(top + y);
                    copies[0][y].set(before);
                    (0..N).for_each(|index| copies[1 + index][y].set(cells[index]));
                    copies[N + 1][y].set(after);
                }
                let (behind, ahead) = (copies[0], copies[N + 1]);
                let columns = std::array::from_fn(|index| copies[1 + index]);
                let copy = ShiftedGroup { behind, columns, ahead, goes_right: true };
                self.step_shifted(parity, &copy, &mut above);
                for (index, stepped) in copies[..N].iter().enumerate() {
                    (0..rows).for_each(|y| group.write(index, top + y, stepped[y].get()));
                }
            }
        }
        if let Some(saved) = saved {
            *saved = above;
        }
    }

    #[inline(always)]
    fn step_column(&self, parity: usize, cells: Column<V>, next: Column<V>) {
        let program = self.programs[parity];
        assert!(program.sides == Sides::InWord);
        program.step(self.cpu, &self.scratch, [cells[0].get(); 3], [&cells[1..]; 3], next);
    }

    #[inline(always)]
    fn step_rows<const N: usize>(&self, parity: usize, cells: &mut [V; N], others: [V; 2]) {
        let column = &self.copies[..N + 2];
        column[0].set(cells[N - 1].slide_up(others[1]));
        (0..N).for_each(|y| column[1 + y].set(cells[y]));
        column[N + 1].set(cells[0].slide_down(others[0]));
        self.step_column(parity, column, as_column(cells));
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
