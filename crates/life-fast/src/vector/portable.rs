//! One word is a vector of one lane, on every CPU.

use super::traits::Vector;

// SAFETY: it is one word, and needs nothing of the CPU.
unsafe impl Vector for u64 {
    type Cpu = ();

    const LANES: usize = 1;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        self << bits
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        self >> bits
    }

    #[inline(always)]
    fn rotate_lanes(self, _lanes: usize) -> Self {
        self
    }

    #[inline(always)]
    fn slide_up(self, before: Self) -> Self {
        before
    }

    #[inline(always)]
    fn slide_down(self, after: Self) -> Self {
        after
    }

    #[inline(always)]
    fn join_halves(self, _: Self) -> Self {
        unreachable!("one lane has no halves")
    }

    #[inline(always)]
    fn zip_ends(self, _: Self) -> Self {
        unreachable!("one lane has no ends")
    }

    #[inline(always)]
    fn zip(self, _: Self) -> (Self, Self) {
        unreachable!("one lane has no halves")
    }
}
