//! WebAssembly's SIMD: two words to a vector. A module cannot detect it at run time, so it is used
//! when the crate is built with `-C target-feature=+simd128`.

#![allow(unused_unsafe, reason = "the operators' macro also serves intrinsics that are unsafe")]

use std::arch::wasm32::*;

use super::traits::{BIT_OF_EACH_BYTE, Vector, logic_operators};

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Simd128(v128);

logic_operators!(Simd128: BitAnd::bitand = v128_and, BitOr::bitor = v128_or, BitXor::bitxor = v128_xor);

// SAFETY: the vector is two words, and this module is built only for targets with SIMD.
unsafe impl Vector for Simd128 {
    type Cpu = ();

    const LANES: usize = 2;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        Self(v128_andnot(self.0, other.0))
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        Self(u64x2_shl(self.0, bits))
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        Self(u64x2_shr(self.0, bits))
    }

    #[inline(always)]
    fn rotate_lanes(self, lanes: usize) -> Self {
        if lanes % 2 == 1 { self.slide_up(self) } else { self }
    }

    #[inline(always)]
    fn slide_up(self, before: Self) -> Self {
        Self(u64x2_shuffle::<1, 2>(before.0, self.0))
    }

    #[inline(always)]
    fn slide_down(self, after: Self) -> Self {
        after.slide_up(self)
    }

    #[inline(always)]
    fn join_halves(self, other: Self) -> Self {
        Self(u64x2_shuffle::<0, 3>(self.0, other.0))
    }

    #[inline(always)]
    fn zip_ends(self, other: Self) -> Self {
        self.join_halves(other)
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        (Self(u64x2_shuffle::<0, 2>(self.0, other.0)), Self(u64x2_shuffle::<1, 3>(self.0, other.0)))
    }

    #[inline(always)]
    fn pack((): (), bytes: &[u8; 64]) -> u64 {
        let mut dead = 0;
        for (index, quarter) in bytes.as_chunks::<16>().0.iter().enumerate() {
            // SAFETY: the load reads these 16 bytes, and accepts any alignment.
            let quarter = unsafe { v128_load(quarter.as_ptr().cast()) };
            dead |= u64::from(u8x16_bitmask(u8x16_eq(quarter, u8x16_splat(0)))) << (16 * index);
        }
        !dead
    }

    #[inline(always)]
    fn unpack((): (), word: u64) -> [bool; 64] {
        const EVERY_BYTE: u64 = 0x0101_0101_0101_0101;
        let quarters = [0, 2, 4, 6].map(|first| {
            // Each lane gets eight copies of one byte, and keeps a different bit of each.
            let picks = u64x2(first * EVERY_BYTE, (first + 1) * EVERY_BYTE);
            let copies = u8x16_swizzle(u64x2_splat(word), picks);
            u8x16_min(v128_and(copies, u64x2_splat(BIT_OF_EACH_BYTE)), u8x16_splat(1))
        });
        // SAFETY: the minimum with 1 is 0 or 1, as a bool must be.
        unsafe { std::mem::transmute(quarters) }
    }

    #[inline(always)]
    fn unpack_pixels((): (), word: u64, dead: u32, alive: u32) -> [u32; 64] {
        let (dead, difference) = (u32x4_splat(dead), u32x4_splat(dead ^ alive));
        let mut fours = [dead; 16];
        for (half, fours) in fours.chunks_exact_mut(8).enumerate() {
            let cells = u32x4_splat((word >> (32 * half)) as u32);
            for (index, four) in fours.iter_mut().enumerate() {
                let bits = u32x4_shl(u32x4(1, 2, 4, 8), 4 * index as u32);
                let is_alive = u32x4_eq(v128_and(cells, bits), bits);
                *four = v128_xor(dead, v128_and(is_alive, difference));
            }
        }
        // SAFETY: any bits are valid pixels.
        unsafe { std::mem::transmute(fours) }
    }
}
