//! Format detection, with and without gzip.

#![no_main]

use life_fuzz::files::check_any_file;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_any_file(bytes));
