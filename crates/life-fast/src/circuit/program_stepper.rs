//! Stepping each of the engines' layouts with a [`Program`], a column at a time.

use std::cell::Cell;

use super::program::Program;
use super::stepper::{Column, ColumnGroup, ShiftedGroup, Sides, Stepper, as_column};
use crate::vector::Vector;

/// The most rows that are copied at once. [`Stepper::step_rows`] is given no more, in all its lanes.
const MAX_ROWS: usize = 64;

/// The programs for even and for odd generations, with their scratch memory.
pub(super) struct ProgramStepper<'a, V: Vector> {
    cpu: V::Cpu,
    programs: [&'a Program; 2],
    scratch: Vec<Cell<V>>,
    /// Room for columns that an engine does not store.
    copies: Vec<Cell<V>>,
}

impl<'a, V: Vector> ProgramStepper<'a, V> {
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

    /// Steps consecutive rows in place.
    #[inline(always)]
    fn step_between<const N: usize>(&self, parity: usize, above: V, cells: &mut [V; N], below: V) {
        let column = &self.copies[..N + 2];
        column[0].set(above);
        (0..N).for_each(|y| column[1 + y].set(cells[y]));
        column[N + 1].set(below);
        self.step_column(parity, column, as_column(cells));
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

impl<V: Vector> Stepper<V> for ProgramStepper<'_, V> {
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
                for (y, copy_of_before) in copies[0].iter().enumerate() {
                    let (before, cells, after) = group.read(top + y);
                    copy_of_before.set(before);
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
        let (above, below) = (cells[N - 1].slide_up(others[1]), cells[0].slide_down(others[0]));
        self.step_between(parity, above, cells, below);
    }

    #[inline(always)]
    fn step_square<const N: usize>(&self, parity: usize, cells: &mut [V; N]) {
        let (above, below) = (cells[N - 1].rotate_halves_up(), cells[0].rotate_halves_down());
        self.step_between(parity, above, cells, below);
    }
}
