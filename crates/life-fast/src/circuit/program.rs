//! A rule whose circuit was found at run time. All it does itself is step one column; the engines'
//! two layouts are built on that.

use std::cell::Cell;

use super::gate::Arity;
use super::interpreter::Interpreter;
use super::jit::MachineCode;
use super::netlist::Netlist;
use super::stepper::{Column, ColumnGroup, ShiftedGroup, Stepper, as_column};
use super::table::Table;
use crate::vector::{Backend, Task, Vector};

/// The most vectors that [`Stepper::step_rows`] is given.
const MAX_ROWS: usize = 64;

pub(super) enum Program {
    Generated(MachineCode),
    Interpreted(Interpreter),
}

impl Program {
    /// Machine code for a netlist, unless none can be generated or run.
    pub fn generated(netlist: &Netlist, arity: Arity, backend: Backend) -> Option<Self> {
        MachineCode::new(netlist, arity, backend).map(Self::Generated)
    }

    /// Whether it gives the rule's next state for all 512 states of 3×3 cells.
    pub fn is_right(&self, rule: &Table, backend: Backend) -> bool {
        backend.run(Check { program: self, rule })
    }

    fn scratch_length(&self) -> usize {
        match self {
            Self::Generated(_) => 0,
            Self::Interpreted(interpreter) => interpreter.scratch_length(),
        }
    }

    /// Writes the next generation of a column to `next`, which is not empty.
    ///
    /// `cells` are the column to the left, the column itself and the one to the right. They have
    /// one more row than `next`, and `above` is the row before their first. `next` may be the same
    /// memory as any of them.
    #[inline(always)]
    pub fn step<V: Vector>(
        &self,
        cpu: V::Cpu,
        scratch: Column<V>,
        above: [V; 3],
        cells: [Column<V>; 3],
        next: Column<V>,
    ) {
        match self {
            Self::Generated(code) => code.step(cpu, above, cells, next),
            Self::Interpreted(interpreter) => interpreter.step(cpu, scratch, above, cells, next),
        }
    }
}

/// The programs for even and for odd generations, with their scratch memory.
pub(super) struct Programs<'a, V: Vector> {
    cpu: V::Cpu,
    programs: [&'a Program; 2],
    scratch: Vec<Cell<V>>,
    /// Room for columns that an engine does not store.
    columns: [[Cell<V>; MAX_ROWS + 1]; 4],
}

impl<'a, V: Vector> Programs<'a, V> {
    #[inline(always)]
    pub fn new(cpu: V::Cpu, programs: [&'a Program; 2]) -> Self {
        let (zero, length) = (V::splat(cpu, 0), programs.map(Program::scratch_length));
        let scratch = vec![Cell::new(zero); length[0].max(length[1])];
        let columns = std::array::from_fn(|_| std::array::from_fn(|_| Cell::new(zero)));
        Self { cpu, programs, scratch, columns }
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

    #[inline(always)]
    fn step_group<const N: usize>(
        &self,
        parity: usize,
        group: &impl ColumnGroup<V, N>,
        saved: &mut [V],
        resumes: bool,
    ) {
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
                let copies = self.columns.each_ref().map(|column| &column[..=rows]);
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
    fn step_rows<const N: usize>(&self, parity: usize, cells: &mut [V; N], others: [V; 2]) {
        let (above, below) = (cells[N - 1].slide_up(others[1]), cells[0].slide_down(others[0]));
        let [left, centre, right, _] = self.columns.each_ref().map(|column| &column[..=N]);
        for y in 0..=N {
            let row = if y < N { cells[y] } else { below };
            left[y].set(row.shift_up(1));
            centre[y].set(row);
            right[y].set(row.shift_down(1));
        }
        let (above, program) =
            ([above.shift_up(1), above, above.shift_down(1)], self.programs[parity]);
        program.step(self.cpu, &self.scratch, above, [left, centre, right], as_column(cells));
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
        let mut is_right = true;
        for (part, row) in (0..8 / V::LANES).flat_map(|part| (0..ROWS).map(move |row| (part, row)))
        {
            let mut columns = [[zero; ROWS + 2]; 3];
            for cell in 0..9 {
                columns[cell % 3][row + cell / 3] = V::load(cpu, &Table::of_bit(8 - cell).0, part);
            }
            let (above, mut next) = (columns.map(|column| column[0]), [zero; ROWS]);
            let cells = columns.each_mut().map(|column| as_column(&mut column[1..]));
            program.step(cpu, as_column(&mut scratch), above, cells, as_column(&mut next));
            is_right &= next[row].lanes() == V::load(cpu, &rule.0, part).lanes();
        }
        is_right
    }
}
