//! SSE2: two words to a vector, on every x86-64 CPU.

use std::arch::x86_64::*;

use super::traits::{Vector, logic_operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Sse2(__m128i);

logic_operators!(Sse2:
    BitAnd::bitand = _mm_and_si128,
    BitOr::bitor = _mm_or_si128,
    BitXor::bitxor = _mm_xor_si128
);

// SAFETY: the register is two words, and SSE2 is part of x86-64.
unsafe impl Vector for Sse2 {
    type Cpu = ();

    const LANES: usize = 2;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        Self(unsafe { _mm_andnot_si128(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        Self(unsafe { _mm_sll_epi64(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        Self(unsafe { _mm_srl_epi64(self.0, _mm_cvtsi64_si128(bits.into())) })
    }

    #[inline(always)]
    fn rotate_lanes(self, lanes: usize) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        let swapped = Self(unsafe { _mm_shuffle_epi32::<0b01_00_11_10>(self.0) });
        if lanes % 2 == 1 { swapped } else { self }
    }

    #[inline(always)]
    fn slide_up(self, before: Self) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        Self(unsafe { _mm_unpacklo_epi64(before.rotate_lanes(1).0, self.0) })
    }

    #[inline(always)]
    fn slide_down(self, after: Self) -> Self {
        after.slide_up(self)
    }

    #[inline(always)]
    fn join_halves(self, other: Self) -> Self {
        // SAFETY: SSE2 is part of x86-64.
        Self(unsafe {
            _mm_castpd_si128(_mm_move_sd(_mm_castsi128_pd(other.0), _mm_castsi128_pd(self.0)))
        })
    }

    #[inline(always)]
    fn zip_ends(self, other: Self) -> Self {
        self.join_halves(other)
    }
}
