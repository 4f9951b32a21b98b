//! SSE2: two words to a vector, on every x86-64 CPU.

use std::arch::x86_64::*;

use super::traits::{BIT_OF_EACH_BYTE, Vector, logic_operators};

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

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        // SAFETY: SSE2 is part of x86-64.
        unsafe {
            (Self(_mm_unpacklo_epi64(self.0, other.0)), Self(_mm_unpackhi_epi64(self.0, other.0)))
        }
    }

    #[inline(always)]
    fn pack((): (), bytes: &[u8; 64]) -> u64 {
        let mut dead = 0;
        for (index, quarter) in bytes.as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: SSE2 is part of x86-64, and the load reads these 16 bytes.
            let zeros = unsafe {
                let quarter = _mm_loadu_si128(quarter.as_ptr().cast());
                _mm_movemask_epi8(_mm_cmpeq_epi8(quarter, _mm_setzero_si128()))
            };
            dead |= (zeros as u64) << (16 * index);
        }
        !dead
    }

    #[inline(always)]
    fn unpack((): (), word: u64) -> [bool; 64] {
        // SAFETY: SSE2 is part of x86-64, and the minimum with 1 is 0 or 1, as a bool must be.
        unsafe {
            // Make two, four and then eight copies of each byte, and keep a different bit of each.
            let once = _mm_cvtsi64_si128(word as i64);
            let twice = _mm_unpacklo_epi8(once, once);
            let (low, high) = (_mm_unpacklo_epi16(twice, twice), _mm_unpackhi_epi16(twice, twice));
            let mut quarters = [
                _mm_unpacklo_epi32(low, low),
                _mm_unpackhi_epi32(low, low),
                _mm_unpacklo_epi32(high, high),
                _mm_unpackhi_epi32(high, high),
            ];
            for quarter in &mut quarters {
                let bits = _mm_and_si128(*quarter, _mm_set1_epi64x(BIT_OF_EACH_BYTE as i64));
                *quarter = _mm_min_epu8(bits, _mm_set1_epi8(1));
            }
            std::mem::transmute(quarters)
        }
    }
}
