//! The few operations that the engines need of a CPU, and the choice of CPU at run time.
//!
//! An algorithm is written once, as a [`Task`] over any [`Vector`]. [`Backend::run`] compiles a
//! copy of it for each instruction set. All of the crate's `unsafe` code is in this folder.
//!
//! Code is compiled for an instruction set only if it is inlined into that copy. So whatever
//! handles vectors is `#[inline(always)]`, and uses plain loops in place of closures.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
mod portable;

use std::ops::{BitAnd, BitOr, BitXor};

pub use backend::Backend;

/// The lanes of the widest vector.
pub(crate) const MAX_LANES: usize = 8;

/// A word for each lane. Narrower vectors use the first few.
pub(crate) type Lanes = [u64; MAX_LANES];

/// Work that can be done with any kind of vector.
pub(crate) trait Task {
    type Output;

    fn run<V: Vector>(self, cpu: V::Cpu) -> Self::Output;
}

/// [`LANES`](Self::LANES) words side by side.
///
/// A vector can be made only from a [`Cpu`](Self::Cpu), so its operations are safe.
pub(crate) trait Vector:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self>
{
    /// Proof that this CPU has the instructions.
    type Cpu: Copy;

    const LANES: usize;

    /// Whether [`lookup`](Self::lookup) is one instruction.
    const HAS_LOOKUP: bool = false;

    /// Views `words` as vectors. Panics unless they are aligned and fill whole vectors.
    fn cast(cpu: Self::Cpu, words: &mut [u64]) -> &mut [Self];

    fn from_lanes(cpu: Self::Cpu, lanes: &Lanes) -> Self;

    #[inline(always)]
    fn splat(cpu: Self::Cpu, word: u64) -> Self {
        Self::from_lanes(cpu, &[word; MAX_LANES])
    }

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    /// Shifts each lane toward its high bit, by less than 64.
    fn shift_up(self, bits: u32) -> Self;

    /// Shifts each lane toward its low bit, by less than 64.
    fn shift_down(self, bits: u32) -> Self;

    /// Moves lane `i` to lane `(i + lanes) % LANES`.
    fn rotate_lanes(self, lanes: usize) -> Self;

    /// Any gate of three inputs: each bit becomes bit `4a + 2b + c` of `TABLE`.
    ///
    /// The gate must give 0 for three zeros, so `TABLE` is even.
    #[inline(always)]
    fn lookup<const TABLE: i32>(a: Self, b: Self, c: Self) -> Self {
        let any = a | b | c;
        let mut result = any.and_not(any);
        for entry in 1..8 {
            let mut matches = any;
            for (input, weight) in [(a, 4), (b, 2), (c, 1)] {
                matches =
                    if entry & weight != 0 { matches & input } else { matches.and_not(input) };
            }
            if TABLE >> entry & 1 == 1 {
                result = result | matches;
            }
        }
        result
    }

    /// The bits of `set` where `self` has ones, and of `clear` where it has zeros.
    #[inline(always)]
    fn select(self, set: Self, clear: Self) -> Self {
        if Self::HAS_LOOKUP {
            Self::lookup::<0xca>(self, set, clear)
        } else {
            clear ^ (self & (set ^ clear))
        }
    }
}

/// Implements `&`, `|` and `^` for a wrapper round an x86 register.
#[cfg(target_arch = "x86_64")]
macro_rules! logic_operators {
    ($vector:ident: $($operator:ident::$method:ident = $intrinsic:ident),*) => {$(
        impl std::ops::$operator for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                // SAFETY: a vector exists only if its `Cpu::detect` found the instructions.
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    )*};
}
#[cfg(target_arch = "x86_64")]
use logic_operators;
