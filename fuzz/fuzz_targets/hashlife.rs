#![no_main]

use life_fuzz::{Target, check_engine};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_engine(Target::HashLife, bytes));
