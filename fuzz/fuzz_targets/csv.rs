//! The CSV reader.

#![no_main]

use life_formats::Format;
use life_fuzz::files::check_reader;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_reader(Format::Csv, bytes));
