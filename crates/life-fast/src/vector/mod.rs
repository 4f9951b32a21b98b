//! The SIMD operations that the engines need, and the choice of instruction set at run time.
//!
//! An algorithm is written once, as a [`Task`] over any [`Vector`]. [`Backend::run`] compiles a
//! copy of it for each instruction set. All of the crate's `unsafe` code is in this folder, but
//! for the call to generated code.
//!
//! Code is compiled for an instruction set only if it is inlined into that copy. So every function
//! that works on vectors is `#[inline(always)]`, and closures only move vectors and never compute
//! on them.

#![allow(unsafe_code)]

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod backend;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
mod portable;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(test)]
mod simulated;
#[cfg(target_arch = "x86_64")]
mod sse2;
mod traits;

pub use backend::Backend;
pub(crate) use traits::{
    Lanes, MAX_LANES, Task, Vector, prefetch, prefetch_following, prefetch_to_l1,
};
