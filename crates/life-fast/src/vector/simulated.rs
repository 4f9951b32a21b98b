//! A vector with the shape of AVX-512's, made of plain words.
//!
//! Eight lanes and three-input gates take paths through the engines that no other back end does.
//! The unit tests run those paths on this vector, so that they are tested on any CPU. No
//! operation is inlined, because eight copies of every gate would be slow to compile.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor};

use super::traits::Vector;

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Simulated([u64; 8]);

impl Simulated {
    fn zip_with(self, other: Self, gate: impl Fn(u64, u64) -> u64) -> Self {
        Self(from_fn(|lane| gate(self.0[lane], other.0[lane])))
    }

    /// Takes each lane from the sixteen of `self` and then `other`.
    #[inline(never)]
    fn shuffle(self, other: Self, source: impl Fn(usize) -> usize) -> Self {
        Self(from_fn(|lane| [self.0, other.0].as_flattened()[source(lane)]))
    }
}

macro_rules! operators {
    ($($operator:ident::$method:ident),*) => {$(
        impl $operator for Simulated {
            type Output = Self;

            #[inline(never)]
            fn $method(self, other: Self) -> Self {
                self.zip_with(other, u64::$method)
            }
        }
    )*};
}
operators!(BitAnd::bitand, BitOr::bitor, BitXor::bitxor);

// SAFETY: it is eight words, and needs nothing of the CPU.
unsafe impl Vector for Simulated {
    type Cpu = ();

    const LANES: usize = 8;
    const REGISTERS: usize = 32;
    const HAS_LOOKUP: bool = true;

    #[inline(never)]
    fn and_not(self, other: Self) -> Self {
        self.zip_with(other, u64::and_not)
    }

    #[inline(never)]
    fn shift_up(self, bits: u32) -> Self {
        Self(self.0.map(|word| word << bits))
    }

    #[inline(never)]
    fn shift_down(self, bits: u32) -> Self {
        Self(self.0.map(|word| word >> bits))
    }

    fn rotate_lanes(self, lanes: usize) -> Self {
        self.shuffle(self, |lane| lane.wrapping_sub(lanes) % 8)
    }

    fn slide_up(self, before: Self) -> Self {
        before.shuffle(self, |lane| lane + 7)
    }

    fn slide_down(self, after: Self) -> Self {
        self.shuffle(after, |lane| lane + 1)
    }

    fn join_halves(self, other: Self) -> Self {
        self.shuffle(other, |lane| [0, 1, 2, 3, 12, 13, 14, 15][lane])
    }

    fn zip_ends(self, other: Self) -> Self {
        self.shuffle(other, |lane| [0, 8, 1, 9, 6, 14, 7, 15][lane])
    }

    fn zip(self, other: Self) -> (Self, Self) {
        let half = |first| self.shuffle(other, |lane| first + lane / 2 + lane % 2 * 8);
        (half(0), half(4))
    }

    #[inline(never)]
    fn lookup<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        Self(from_fn(|lane| u64::lookup::<TABLE>(a.0[lane], b.0[lane], c.0[lane])))
    }
}
