//! NEON: two words to a vector, on 64-bit Arm.

use std::arch::aarch64::*;

use super::traits::{BIT_OF_EACH_BYTE, Vector, logic_operators};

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
    fn zip(self, other: Self) -> (Self, Self) {
        // SAFETY: the target has NEON.
        unsafe { (Self(vzip1q_u64(self.0, other.0)), Self(vzip2q_u64(self.0, other.0))) }
    }

    #[inline(always)]
    fn pack((): (), bytes: &[u8; 64]) -> u64 {
        // SAFETY: the target has NEON, and the load reads these 64 bytes.
        unsafe {
            // Give each live byte a bit of its own, and add neighbours until eight are in one byte.
            let bits = vreinterpretq_u8_u64(vdupq_n_u64(BIT_OF_EACH_BYTE));
            let uint8x16x4_t(a, b, c, d) = vld1q_u8_x4(bytes.as_ptr());
            let [a, b, c, d] =
                [a, b, c, d].map(|quarter| vandq_u8(vtstq_u8(quarter, quarter), bits));
            let fours = vpaddq_u8(vpaddq_u8(a, b), vpaddq_u8(c, d));
            vgetq_lane_u64::<0>(vreinterpretq_u64_u8(vpaddq_u8(fours, fours)))
        }
    }

    #[inline(always)]
    fn unpack((): (), word: u64) -> [bool; 64] {
        // SAFETY: the target has NEON, and the minimum with 1 is 0 or 1, as a bool must be.
        unsafe {
            let [word, bits] =
                [word, BIT_OF_EACH_BYTE].map(|word| vreinterpretq_u8_u64(vdupq_n_u64(word)));
            std::mem::transmute([0, 2, 4, 6].map(|first| {
                // Each lane gets eight copies of one byte, and keeps a different bit of each.
                let copies = vqtbl1q_u8(word, vcombine_u8(vdup_n_u8(first), vdup_n_u8(first + 1)));
                vminq_u8(vandq_u8(copies, bits), vdupq_n_u8(1))
            }))
        }
    }

    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbslq_u64(self.0, set.0, clear.0) })
    }
}
