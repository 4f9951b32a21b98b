//! The sparse engine against the reference.

#![no_main]

use life_fuzz::engines::{Target, check};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check(Target::Sparse, bytes));
