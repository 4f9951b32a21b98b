//! AVX2: four words to a vector.

use std::arch::asm;
use std::arch::x86_64::*;

use super::traits::{BIT_OF_EACH_BYTE, Task, Vector, logic_operators};

/// Proof that this CPU has AVX2.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cpu(());

impl Cpu {
    pub fn detect() -> Option<Self> {
        (is_x86_feature_detected!("avx2") && is_x86_feature_detected!("popcnt")).then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx2,popcnt")]
        fn run<T: Task>(cpu: Cpu, task: T) -> T::Output {
            task.run::<Avx2>(cpu)
        }
        // SAFETY: `self` comes only from `detect`, which found both features.
        unsafe { run(self, task) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx2(__m256i);

logic_operators!(Avx2:
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256
);

// SAFETY: the register is four words, and only `Cpu::detect` makes a `Cpu`.
unsafe impl Vector for Avx2 {
    type Cpu = Cpu;

    const LANES: usize = 4;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe { and_not_as_written(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe { _mm256_sllv_epi64(self.0, _mm256_set1_epi64x(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe { _mm256_srlv_epi64(self.0, _mm256_set1_epi64x(bits.into())) })
    }

    #[inline(always)]
    fn splat_half(_: Cpu, half: u32) -> Self {
        // SAFETY: `Cpu::detect` found AVX2.
        Self(unsafe { _mm256_set1_epi32(half as i32) })
    }

    #[inline(always)]
    fn shift_halves_up(self, _: Cpu, bits: u32) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe { _mm256_sllv_epi32(self.0, _mm256_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn shift_halves_down(self, _: Cpu, bits: u32) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe { _mm256_srlv_epi32(self.0, _mm256_set1_epi32(bits as i32)) })
    }

    #[inline(always)]
    fn rotate_lanes(self, lanes: usize) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe {
            // The permutation moves half lanes, and takes its indices modulo 8.
            let halves = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let sources = _mm256_sub_epi32(halves, _mm256_set1_epi32(2 * lanes as i32));
            _mm256_permutevar8x32_epi32(self.0, sources)
        })
    }

    #[inline(always)]
    fn slide_up(self, before: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe {
            _mm256_alignr_epi8::<8>(self.0, _mm256_permute2x128_si256::<0x21>(before.0, self.0))
        })
    }

    #[inline(always)]
    fn slide_down(self, after: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe {
            _mm256_alignr_epi8::<8>(_mm256_permute2x128_si256::<0x21>(self.0, after.0), self.0)
        })
    }

    #[inline(always)]
    fn join_halves(self, other: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe { _mm256_blend_epi32::<0xf0>(self.0, other.0) })
    }

    #[inline(always)]
    fn zip_ends(self, other: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe {
            _mm256_blend_epi32::<0xf0>(
                _mm256_unpacklo_epi64(self.0, other.0),
                _mm256_unpackhi_epi64(self.0, other.0),
            )
        })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        unsafe {
            let even = _mm256_unpacklo_epi64(self.0, other.0);
            let odd = _mm256_unpackhi_epi64(self.0, other.0);
            (
                Self(_mm256_permute2x128_si256::<0x20>(even, odd)),
                Self(_mm256_permute2x128_si256::<0x31>(even, odd)),
            )
        }
    }

    #[inline(always)]
    fn pack(_: Cpu, bytes: &[u8; 64]) -> u64 {
        let mut dead = 0;
        for (index, half) in bytes.as_chunks::<32>().0.iter().enumerate() {
            // SAFETY: `Cpu::detect` found AVX2, and the load reads these 32 bytes.
            let zeros = unsafe {
                let half = _mm256_loadu_si256(half.as_ptr().cast());
                _mm256_movemask_epi8(_mm256_cmpeq_epi8(half, _mm256_setzero_si256()))
            };
            dead |= u64::from(zeros as u32) << (32 * index);
        }
        !dead
    }

    #[inline(always)]
    fn unpack(_: Cpu, word: u64) -> [bool; 64] {
        const EVERY_BYTE: i64 = 0x0101_0101_0101_0101;
        // SAFETY: `Cpu::detect` found AVX2, and the minimum with 1 is 0 or 1, as a bool must be.
        unsafe {
            let mut halves = [_mm256_set1_epi64x(word as i64); 2];
            for (half, first) in halves.iter_mut().zip([0, 4]) {
                // Each lane gets eight copies of one byte, and keeps a different bit of each.
                let [a, b, c, d] = [0, 1, 2, 3].map(|lane| (first + lane) * EVERY_BYTE);
                let copies = _mm256_shuffle_epi8(*half, _mm256_setr_epi64x(a, b, c, d));
                let bits = _mm256_and_si256(copies, _mm256_set1_epi64x(BIT_OF_EACH_BYTE as i64));
                *half = _mm256_min_epu8(bits, _mm256_set1_epi8(1));
            }
            std::mem::transmute(halves)
        }
    }

    #[inline(always)]
    fn unpack_pixels(_: Cpu, word: u64, dead: u32, alive: u32) -> [u32; 64] {
        // SAFETY: `Cpu::detect` found AVX2, and any bits are valid pixels.
        unsafe {
            let alive = _mm256_castsi256_ps(_mm256_set1_epi32(alive as i32));
            let mut eighths = [_mm256_castsi256_ps(_mm256_set1_epi32(dead as i32)); 8];
            for (index, eighth) in eighths.iter_mut().enumerate() {
                // The blend looks at the highest bit of each pixel, so move its cell there.
                let cells = _mm256_set1_epi32((word >> (8 * index)) as i32);
                let mask =
                    _mm256_sllv_epi32(cells, _mm256_setr_epi32(31, 30, 29, 28, 27, 26, 25, 24));
                *eighth = _mm256_blendv_ps(*eighth, alive, _mm256_castsi256_ps(mask));
            }
            std::mem::transmute(eighths)
        }
    }
}

/// `a & !b`. With the intrinsic, the compiler moves the "not" into the surrounding gates, and ends
/// up with more gates.
#[inline]
#[target_feature(enable = "avx2")]
fn and_not_as_written(a: __m256i, b: __m256i) -> __m256i {
    let result;
    // SAFETY: the instruction is part of AVX2, and touches only these three registers.
    unsafe {
        asm!(
            "vpandn {result}, {b}, {a}",
            result = lateout(ymm_reg) result,
            a = in(ymm_reg) a,
            b = in(ymm_reg) b,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    result
}
