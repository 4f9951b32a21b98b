//! AVX2: four words to a vector.

use std::arch::x86_64::*;

use super::{Lanes, Task, Vector, logic_operators};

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

impl Vector for Avx2 {
    type Cpu = Cpu;

    const LANES: usize = 4;

    #[inline(always)]
    fn cast(_: Cpu, words: &mut [u64]) -> &mut [Self] {
        // SAFETY: a vector is four words with no padding, and any bits are valid in both types.
        let (before, vectors, after) = unsafe { words.align_to_mut() };
        assert!(before.is_empty() && after.is_empty());
        vectors
    }

    #[inline(always)]
    fn from_lanes(_: Cpu, lanes: &Lanes) -> Self {
        // SAFETY: `Cpu` proves AVX2. The load takes any alignment, and reads 32 of the 64 bytes.
        Self(unsafe { _mm256_loadu_si256(lanes.as_ptr().cast()) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe { _mm256_andnot_si256(other.0, self.0) })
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
    fn rotate_lanes(self, lanes: usize) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX2.
        Self(unsafe {
            // The permutation moves half lanes, and takes its indices modulo 8.
            let halves = _mm256_setr_epi32(0, 1, 2, 3, 4, 5, 6, 7);
            let sources = _mm256_sub_epi32(halves, _mm256_set1_epi32(2 * lanes as i32));
            _mm256_permutevar8x32_epi32(self.0, sources)
        })
    }
}
