//! The bottom of the recursion: 64×64 cells stepped by up to 16 generations, in registers.
//!
//! A row is one lane, and each lane has consecutive rows in consecutive vectors. With eight lanes:
//!
//! ```text
//!           lane  0   1   2   3   4   5   6   7
//!   rows[0]       0   8  16  24  32  40  48  56
//!   rows[1]       1   9  17  25  33  41  49  57
//!     ...
//!   rows[7]       7  15  23  31  39  47  55  63
//! ```
//!
//! So only the first and last vector need their lanes moved. The cells at the border get wrong
//! neighbours, which spoils one more layer in each generation and leaves the middle 32×32.

use std::sync::atomic::Ordering::Relaxed;

use super::node::{LEAF_WORDS, LeafWords, Quarters};
use super::tables::Tables;
use crate::circuit::{RuleTask, Stepper};
use crate::vector::Vector;

const LOW_HALF: u64 = u32::MAX as u64;

/// The western and the eastern half of 64×64 cells, with two rows in each word. The words are in
/// the order of the lanes.
pub(super) type Halves = [[u64; 32]; 2];

/// Steps each group of four leaves, and writes its middle to `middles`.
pub(super) struct Kernel<'a> {
    pub tables: &'a Tables<'a>,
    pub groups: &'a [Quarters],
    pub generations: u64,
    /// The parity of the generation that it steps from.
    pub parity: usize,
    /// Scratch memory, one for each group.
    pub halves: &'a mut [Halves],
    pub middles: &'a mut [LeafWords],
}

impl RuleTask for Kernel<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        if const { V::LANES == 8 } {
            self.run_in::<V, 8>(cpu, stepper);
        } else if const { V::LANES == 4 } {
            self.run_in::<V, 16>(cpu, stepper);
        } else if const { V::LANES == 2 } {
            self.run_in::<V, 32>(cpu, stepper);
        } else {
            self.run_in::<V, 64>(cpu, stepper);
        }
    }
}

impl Kernel<'_> {
    /// `N` is the number of vectors for 64 rows.
    #[inline(always)]
    fn run_in<V: Vector, const N: usize>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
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
        let low = V::splat(cpu, LOW_HALF);
        for ([west, east], middle) in halves.iter_mut().zip(middles) {
            let mut rows = [low; N];
            for (index, [upper, lower]) in rows.as_chunks_mut().0.iter_mut().enumerate() {
                let (west, east) = (V::load(cpu, west, index), V::load(cpu, east, index));
                *upper = low.select(west, east.shift_up(32));
                *lower = low.select(west.shift_down(32), east);
            }
            for done in 0..generations as usize {
                let ends = [rows[0], rows[N - 1]];
                stepper.step_rows((parity + done) % 2, &mut rows, ends);
            }
            for (index, [upper, lower]) in rows.as_chunks().0.iter().enumerate() {
                low.select(upper.shift_down(16), lower.shift_up(16)).store(west, index);
            }
            for (pair, word) in middle.iter_mut().enumerate() {
                *word = west[word_of_pair(LEAF_WORDS / 2 + pair)];
            }
        }
    }
}
