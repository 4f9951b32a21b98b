//! AVX-512: eight words to a vector, and any gate of three inputs in one instruction.

use std::arch::asm;
use std::arch::x86_64::*;

use super::traits::{Task, Vector, logic_operators};

/// Proof that this CPU has AVX-512, with its instructions for bytes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Cpu(());

impl Cpu {
    pub fn detect() -> Option<Self> {
        let is_present = is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("popcnt");
        is_present.then_some(Self(()))
    }

    pub fn run<T: Task>(self, task: T) -> T::Output {
        #[target_feature(enable = "avx512f,avx512bw,popcnt")]
        fn run<T: Task>(cpu: Cpu, task: T) -> T::Output {
            task.run::<Avx512>(cpu)
        }
        // SAFETY: `self` comes only from `detect`, which found all three features.
        unsafe { run(self, task) }
    }
}

#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Avx512(__m512i);

logic_operators!(Avx512:
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512
);

// SAFETY: the register is eight words, and only `Cpu::detect` makes a `Cpu`.
unsafe impl Vector for Avx512 {
    type Cpu = Cpu;

    const LANES: usize = 8;
    const REGISTERS: usize = 32;
    const HAS_LOOKUP: bool = true;

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe { _mm512_andnot_si512(other.0, self.0) })
    }

    #[inline(always)]
    fn shift_up(self, bits: u32) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe { _mm512_sllv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn shift_down(self, bits: u32) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe { _mm512_srlv_epi64(self.0, _mm512_set1_epi64(bits.into())) })
    }

    #[inline(always)]
    fn rotate_lanes(self, lanes: usize) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe {
            // The permutation takes its indices modulo 8.
            let targets = _mm512_setr_epi64(0, 1, 2, 3, 4, 5, 6, 7);
            let sources = _mm512_sub_epi64(targets, _mm512_set1_epi64(lanes as i64));
            _mm512_permutexvar_epi64(sources, self.0)
        })
    }

    #[inline(always)]
    fn slide_up(self, before: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe { lanes_from::<7>(before.0, self.0) })
    }

    #[inline(always)]
    fn slide_down(self, after: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe { lanes_from::<1>(self.0, after.0) })
    }

    #[inline(always)]
    fn join_halves(self, other: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe { _mm512_mask_blend_epi64(0xf0, self.0, other.0) })
    }

    #[inline(always)]
    fn zip_ends(self, other: Self) -> Self {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe {
            _mm512_permutex2var_epi64(self.0, _mm512_setr_epi64(0, 8, 1, 9, 6, 14, 7, 15), other.0)
        })
    }

    #[inline(always)]
    fn zip(self, other: Self) -> (Self, Self) {
        // SAFETY: `self` exists only if `Cpu::detect` found AVX-512.
        unsafe {
            let first = _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11);
            let second = _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15);
            (
                Self(_mm512_permutex2var_epi64(self.0, first, other.0)),
                Self(_mm512_permutex2var_epi64(self.0, second, other.0)),
            )
        }
    }

    #[inline(always)]
    fn pack(_: Cpu, bytes: &[u8; 64]) -> u64 {
        // SAFETY: `Cpu::detect` found AVX-512, and the load reads these 64 bytes.
        unsafe {
            let bytes = _mm512_loadu_epi8(bytes.as_ptr().cast());
            _mm512_test_epi8_mask(bytes, bytes)
        }
    }

    #[inline(always)]
    fn pack_few(_: Cpu, bytes: &[u8]) -> u64 {
        // SAFETY: `Cpu::detect` found AVX-512, and the mask keeps the load inside the slice.
        unsafe {
            let bytes = _mm512_maskz_loadu_epi8(mask_of(bytes), bytes.as_ptr().cast());
            _mm512_test_epi8_mask(bytes, bytes)
        }
    }

    #[inline(always)]
    fn unpack(_: Cpu, word: u64) -> [bool; 64] {
        // SAFETY: `Cpu::detect` found AVX-512, and each byte is 0 or 1, as a bool must be.
        unsafe { std::mem::transmute(_mm512_maskz_set1_epi8(word, 1)) }
    }

    #[inline(always)]
    fn unpack_few(_: Cpu, word: u64, bytes: &mut [u8]) {
        // SAFETY: `Cpu::detect` found AVX-512, and the mask keeps the store inside the slice.
        unsafe {
            let (mask, cells) = (mask_of(bytes), _mm512_maskz_set1_epi8(word, 1));
            _mm512_mask_storeu_epi8(bytes.as_mut_ptr().cast(), mask, cells);
        }
    }

    #[inline(always)]
    fn unpack_pixels(_: Cpu, word: u64, dead: u32, alive: u32) -> [u32; 64] {
        // SAFETY: `Cpu::detect` found AVX-512, and any bits are valid pixels.
        unsafe {
            let mut quarters = [_mm512_set1_epi32(dead as i32); 4];
            for (index, quarter) in quarters.iter_mut().enumerate() {
                let mask = (word >> (16 * index)) as __mmask16;
                *quarter = _mm512_mask_blend_epi32(mask, *quarter, _mm512_set1_epi32(alive as i32));
            }
            std::mem::transmute(quarters)
        }
    }

    #[inline(always)]
    fn lookup<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        // SAFETY: `a` exists only if `Cpu::detect` found AVX-512.
        Self(unsafe { lookup_in_order::<TABLE>(a.0, b.0, c.0) })
    }
}

/// A bit for each of fewer than 64 bytes, and never more bits than there are bytes.
#[inline(always)]
fn mask_of(bytes: &[u8]) -> __mmask64 {
    (1 << (bytes.len() % 64)) - 1
}

/// `vpternlogq`, with its operands in the order given. With the intrinsic, the compiler reorders
/// them to save a copy, which makes a Zen 5 a quarter slower.
#[inline]
#[target_feature(enable = "avx512f")]
fn lookup_in_order<const TABLE: i32>(mut a: __m512i, b: __m512i, c: __m512i) -> __m512i {
    // SAFETY: the instruction is part of AVX-512F, and touches only these three registers.
    unsafe {
        asm!(
            "vpternlogq {a}, {b}, {c}, {table}",
            a = inout(zmm_reg) a,
            b = in(zmm_reg) b,
            c = in(zmm_reg) c,
            table = const TABLE,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    a
}

/// Eight consecutive lanes of `low` followed by `high`, from lane `FIRST`. With the intrinsic, the
/// compiler picks an instruction that overwrites an input, and so needs a copy.
#[inline]
#[target_feature(enable = "avx512f")]
fn lanes_from<const FIRST: i32>(low: __m512i, high: __m512i) -> __m512i {
    let lanes;
    // SAFETY: the instruction is part of AVX-512F, and touches only these three registers.
    unsafe {
        asm!(
            "valignq {lanes}, {high}, {low}, {first}",
            lanes = lateout(zmm_reg) lanes,
            low = in(zmm_reg) low,
            high = in(zmm_reg) high,
            first = const FIRST,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    lanes
}
