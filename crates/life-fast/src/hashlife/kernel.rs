//! The bottom of the recursion: squares of 64×64 cells, stepped by up to 16 generations.
//!
//! A row is one word. The cells at the border get wrong neighbours, which spoils one more layer in
//! each generation and leaves the middle 32×32. There are two layouts.
//!
//! **One square** fills the vectors, and each lane has consecutive rows in consecutive vectors. So
//! only the first and last vector need their lanes moved. With eight lanes it stays in registers:
//!
//! ```text
//!           lane  0   1   2   3   4   5   6   7
//!   rows[0]       0   8  16  24  32  40  48  56
//!   rows[1]       1   9  17  25  33  41  49  57
//!     ...
//!   rows[7]       7  15  23  31  39  47  55  63
//! ```
//!
//! **Side by side**, each lane has a square of its own, in 64 vectors. The spoilt rows can then be
//! left out, which saves a quarter of the gates.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{LEAF_WORDS, LeafWords, Quarters};
use super::tables::Tables;
use crate::circuit::{RuleTask, Stepper, as_column};
use crate::vector::Vector;

const LOW_HALF: u64 = u32::MAX as u64;

/// The western and the eastern half of 64×64 cells, with two rows in each word.
pub(super) type Halves = [[u64; 32]; 2];

/// Steps each group of four leaves, and writes its middle to `middles`.
pub(super) struct Kernel<'a> {
    pub tables: &'a Tables<'a>,
    pub groups: &'a [Quarters],
    pub generations: u64,
    /// The parity of the generation that it steps from.
    pub parity: usize,
    /// Scratch memory, at least one for each group and for each lane.
    pub halves: &'a mut [Halves],
    pub middles: &'a mut [LeafWords],
}

impl RuleTask for Kernel<'_> {
    #[inline(always)]
    fn run<V: Vector>(mut self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        while !fits_in_registers(stepper) && 4 * self.groups.len() >= 3 * V::LANES {
            self.step_side_by_side(cpu, stepper);
        }
        if const { V::LANES == 8 } {
            self.step_singly::<V, 8>(cpu, stepper);
        } else if const { V::LANES == 4 } {
            self.step_singly::<V, 16>(cpu, stepper);
        } else if const { V::LANES == 2 } {
            self.step_singly::<V, 32>(cpu, stepper);
        } else {
            self.step_singly::<V, 64>(cpu, stepper);
        }
    }
}

/// Whether one square can stay in registers through all its generations.
const fn fits_in_registers<V: Vector, S: Stepper<V>>(_: &S) -> bool {
    S::IS_INLINED && 64 / V::LANES <= V::REGISTERS / 2
}

impl Kernel<'_> {
    /// Takes a group for each lane off the list, or as many as there are, and steps them.
    #[inline(always)]
    fn step_side_by_side<V: Vector>(&mut self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        let count = self.groups.len().min(V::LANES);
        let (groups, middles);
        (groups, self.groups) = self.groups.split_at(count);
        (middles, self.middles) = std::mem::take(&mut self.middles).split_at_mut(count);
        let words = self.halves.as_flattened_mut().as_flattened_mut();
        let (west, east) = words.split_at_mut(32 * V::LANES);
        for (lane, group) in groups.iter().enumerate() {
            for (quarter, &leaf) in group.iter().enumerate() {
                let half = if quarter % 2 == 0 { &mut *west } else { &mut *east };
                for (pair, word) in self.tables.leaf(leaf).iter().enumerate() {
                    half[(quarter / 2 * LEAF_WORDS + pair) * V::LANES + lane] = word.load(Relaxed);
                }
            }
        }
        let mut rows: [V; 64] = join(cpu, west, east);
        for done in 0..self.generations as usize {
            // Only these rows can still affect the middle.
            let reach = self.generations as usize - done;
            let cells = as_column(&mut rows[16 - reach..48 + reach]);
            stepper.step_column((self.parity + done) % 2, cells, &cells[1..cells.len() - 1]);
        }
        store_middles(cpu, &rows[16..48], west);
        for (lane, middle) in middles.iter_mut().enumerate() {
            *middle = std::array::from_fn(|pair| west[pair * V::LANES + lane]);
        }
    }

    /// Steps one square at a time. `N` is the number of vectors for 64 rows.
    #[inline(always)]
    fn step_singly<V: Vector, const N: usize>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        let Self { tables, groups, generations, parity, halves, middles } = self;
        let word_of_pair = |pair: usize| pair % (N / 2) * V::LANES + pair / (N / 2);
        // All the copying comes first, since a vector load that follows stores of its words stalls.
        for (group, halves) in groups.iter().zip(&mut *halves) {
            for (quarter, &leaf) in group.iter().enumerate() {
                for (pair, word) in tables.leaf(leaf).iter().enumerate() {
                    let pair = quarter / 2 * LEAF_WORDS + pair;
                    halves[quarter % 2][word_of_pair(pair)] = word.load(Relaxed);
                }
            }
        }
        for ([west, east], middle) in halves.iter_mut().zip(middles) {
            let mut rows: [V; N] = join(cpu, west, east);
            for done in 0..generations as usize {
                let ends = [rows[0], rows[N - 1]];
                stepper.step_rows((parity + done) % 2, &mut rows, ends);
            }
            store_middles(cpu, &rows, west);
            for (pair, word) in middle.iter_mut().enumerate() {
                *word = west[word_of_pair(LEAF_WORDS / 2 + pair)];
            }
        }
    }
}

/// Whole rows, from halves that have two rows in each word.
#[inline(always)]
fn join<V: Vector, const N: usize>(cpu: V::Cpu, west: &[u64], east: &[u64]) -> [V; N] {
    let low = V::splat(cpu, LOW_HALF);
    let mut rows = [low; N];
    for (index, [upper, lower]) in rows.as_chunks_mut().0.iter_mut().enumerate() {
        let (west, east) = (V::load(cpu, west, index), V::load(cpu, east, index));
        *upper = low.select(west, east.shift_up(32));
        *lower = low.select(west.shift_down(32), east);
    }
    rows
}

/// Stores the middle half of each row, with two rows in each word.
#[inline(always)]
fn store_middles<V: Vector>(cpu: V::Cpu, rows: &[V], words: &mut [u64]) {
    let low = V::splat(cpu, LOW_HALF);
    for (index, [upper, lower]) in rows.as_chunks().0.iter().enumerate() {
        low.select(upper.shift_down(16), lower.shift_up(16)).store(words, index);
    }
}
