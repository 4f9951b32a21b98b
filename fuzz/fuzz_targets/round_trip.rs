//! Writing a board, and reading it again.

#![no_main]

use life_fuzz::files::check_writer;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_writer(bytes));
