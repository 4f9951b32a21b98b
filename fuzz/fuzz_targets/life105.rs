#![no_main]

use life_formats::Format;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| life_fuzz::check_reader(Format::Life105, bytes));
