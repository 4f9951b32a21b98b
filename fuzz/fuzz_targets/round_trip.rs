//! Writing a board, and reading it again.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check_writer(bytes));
