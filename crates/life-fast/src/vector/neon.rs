//! NEON: two words to a vector, on 64-bit Arm.

use std::arch::aarch64::*;

use super::traits::{Vector, logic_operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Neon(uint64x2_t);

logic_operators!(Neon:
    BitAnd::bitand = vandq_u64,
    BitOr::bitor = vorrq_u64,
    BitXor::bitxor = veorq_u64
);

// SAFETY: the register is two words, and this module is built only for targets with NEON.
unsafe impl Vector for Neon {
    type Cpu = ();

    const LANES: usize = 2;
    const REGISTERS: usize = 32;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbicq_u64(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshlq_u64(self.0, vdupq_n_s64(-i64::from(bits))) })
    }

    #[inline(always)]
    fn rotate_lanes(self, lanes: usize) -> Self {
        // SAFETY: the target has NEON.
        let swapped = Self(unsafe { vextq_u64::<1>(self.0, self.0) });
        if lanes % 2 == 1 { swapped } else { self }
    }

    #[inline(always)]
    fn slide_up(self, before: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vextq_u64::<1>(before.0, self.0) })
    }

    #[inline(always)]
    fn slide_down(self, after: Self) -> Self {
        after.slide_up(self)
    }

    #[inline(always)]
    fn join_halves(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vcombine_u64(vget_low_u64(self.0), vget_high_u64(other.0)) })
    }

    #[inline(always)]
    fn zip_ends(self, other: Self) -> Self {
        self.join_halves(other)
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbslq_u64(self.0, set.0, clear.0) })
    }
}
