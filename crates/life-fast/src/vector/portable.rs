//! One word is a vector of one lane, on every CPU.

use super::{Lanes, Vector};

impl Vector for u64 {
    type Cpu = ();

    const LANES: usize = 1;

    #[inline(always)]
    fn cast((): (), words: &mut [u64]) -> &mut [Self] {
        words
    }

    #[inline(always)]
    fn from_lanes((): (), lanes: &Lanes) -> Self {
        lanes[0]
    }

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
}
