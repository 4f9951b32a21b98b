//! Many small boards, *bit-sliced*: a vector holds the same cell of every board, one to a bit.
//!
//! A cell's neighbours are then whole vectors, so stepping needs no shifts, and no bit is wasted on
//! padding. The vectors are stored column after column, and stepped in place as the dense engine's
//! are. Each generation moves them one column, right and left in turn, so there is a spare
//! column:
//!
//! ```text
//!   ░ ░ ░ ░ ░ ·              · ░ ░ ░ ░ ░      ░  ghost cells: dead, or copies
//!   ░ a b c ░ ·    step →    · ░ a b c ░         of the opposite side
//!   ░ d e f ░ ·    ← step    · ░ d e f ░
//!   ░ ░ ░ ░ ░ ·              · ░ ░ ░ ░ ░
//! ```

use std::ops::Range;

use life_core::{B0, Result};

use super::board_set::BoardSet;
use super::setup::Setup;
use crate::circuit::{CompiledRule, RuleTask, ShiftedGroup, Sides, Stepper, as_column};
use crate::dense::padded_stride;
use crate::vector::{Lanes, MAX_LANES, Task, Vector};
use crate::words::Words;

pub(super) struct Group {
    pub setup: Setup,
    pub lanes: usize,
    rule: CompiledRule,
    /// The vectors from one column to the next.
    stride: usize,
    /// Where the boards' first column is stored: 1 or 2.
    first_column: usize,
    words: Words,
}

impl Group {
    /// The most boards in a group.
    pub fn capacity(setup: &Setup) -> usize {
        64 * setup.backend.lanes()
    }

    /// A group of dead boards, which must have cells.
    pub fn new(setup: &Setup) -> Result<Self> {
        let lanes = setup.backend.lanes();
        let stride = padded_stride(setup.height + 2, lanes);
        let words = Words::zeros((setup.width + 3) * stride * lanes)?;
        let rule = CompiledRule::new(setup.rule, B0::Literal, Sides::InColumns, setup.backend);
        Ok(Self { setup: setup.clone(), lanes, rule, stride, first_column: 1, words })
    }

    pub fn try_clone(&self) -> Result<Self> {
        let mut copy = Self::new(&self.setup)?;
        copy.copy_from(self);
        Ok(copy)
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.words.copy_from_slice(&other.words);
        self.first_column = other.first_column;
    }

    /// The cells of column `x`, from the top.
    #[inline(always)]
    pub fn column<V: Vector>(&self, cpu: V::Cpu, x: usize) -> &[V] {
        &V::view(cpu, &self.words)[self.vectors_of(x)]
    }

    #[inline(always)]
    pub fn column_mut<V: Vector>(&mut self, cpu: V::Cpu, x: usize) -> &mut [V] {
        let vectors = self.vectors_of(x);
        &mut V::view_mut(cpu, &mut self.words)[vectors]
    }

    #[inline(always)]
    fn vectors_of(&self, x: usize) -> Range<usize> {
        let top = (self.first_column + x) * self.stride + 1;
        top..top + self.setup.height
    }

    pub fn step(&mut self, generations: u64) {
        let Self { ref setup, lanes, ref mut rule, stride, ref mut first_column, ref mut words } =
            *self;
        rule.add_work(generations.saturating_mul((64 * lanes * setup.cells()) as u64));
        rule.run(StepGroup { setup, stride, first_column, words, generations });
    }

    /// Steps each board by its own count. Any boards after the last count become unspecified.
    pub fn step_each(&mut self, counts: &[u64]) -> Result<()> {
        let fewest = counts.iter().copied().min().unwrap_or(0);
        self.step(fewest);
        let mut later: Vec<_> = (0..counts.len()).filter(|&board| counts[board] > fewest).collect();
        // Every bit is stepped alike, so step a copy, and take each board from it when it is due.
        later.sort_unstable_by_key(|&board| counts[board]);
        let (mut ahead, mut done) = (self.try_clone()?, fewest);
        for due in later.chunk_by(|&a, &b| counts[a] == counts[b]) {
            ahead.step(counts[due[0]] - done);
            done = counts[due[0]];
            let boards = BoardSet::of(due.iter().copied(), self.lanes);
            self.setup.backend.run(CopyBoards { from: &ahead, to: self, boards });
        }
        Ok(())
    }

    /// A vector with the bit of each board that differs between the two groups.
    pub fn differences(&self, other: &Self) -> Lanes {
        self.setup.backend.run(Differences(self, other))
    }
}

struct StepGroup<'a> {
    setup: &'a Setup,
    stride: usize,
    first_column: &'a mut usize,
    words: &'a mut [u64],
    generations: u64,
}

impl RuleTask for StepGroup<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        let Self { setup, stride, first_column, words, .. } = self;
        let (width, height, wrap) = (setup.width, setup.height, setup.wraps());
        let cells = as_column(V::view_mut(cpu, words));
        let dead = V::splat(cpu, 0);
        for _ in 0..self.generations {
            // The columns in the order of the walks: a ghost, the boards' own, the other ghost.
            let goes_right = *first_column == 2;
            let column = |count: usize| {
                let stored = if goes_right { count + 1 } else { width + 1 - count };
                &cells[stored * stride..][..height + 2]
            };
            if wrap {
                for column in (1..=width).map(column) {
                    column[0].set(column[height].get());
                    column[height + 1].set(column[1].get());
                }
            }
            for (ghost, opposite) in [(0, width), (width + 1, 1)] {
                for (ghost, opposite) in column(ghost).iter().zip(column(opposite)) {
                    ghost.set(if wrap { opposite.get() } else { dead });
                }
            }
            for done in (0..width - 1).step_by(2) {
                let [behind, first, second, ahead] = [0, 1, 2, 3].map(|next| column(done + next));
                let group = ShiftedGroup { behind, columns: [first, second], ahead, goes_right };
                stepper.step_group(0, &group, &mut [], false);
            }
            if width % 2 == 1 {
                let [behind, last, ahead] = [width - 1, width, width + 1].map(column);
                let group = ShiftedGroup { behind, columns: [last], ahead, goes_right };
                stepper.step_group(0, &group, &mut [], false);
            }
            *first_column = if goes_right { 1 } else { 2 };
        }
    }
}

struct CopyBoards<'a> {
    from: &'a Group,
    to: &'a mut Group,
    boards: BoardSet,
}

impl Task for CopyBoards<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) {
        let boards = V::from_lanes(cpu, &self.boards.bits);
        for x in 0..self.from.setup.width {
            for (to, &from) in self.to.column_mut(cpu, x).iter_mut().zip(self.from.column(cpu, x)) {
                *to = boards.select(from, *to);
            }
        }
    }
}

struct Differences<'a>(&'a Group, &'a Group);

impl Task for Differences<'_> {
    type Output = Lanes;

    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu) -> Lanes {
        let mut differences = V::splat(cpu, 0);
        for x in 0..self.0.setup.width {
            for (&a, &b) in self.0.column::<V>(cpu, x).iter().zip(self.1.column(cpu, x)) {
                differences = differences | (a ^ b);
            }
        }
        let mut lanes = [0; MAX_LANES];
        differences.store(&mut lanes, 0);
        lanes
    }
}
