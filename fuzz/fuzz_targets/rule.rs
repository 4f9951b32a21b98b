//! The rule parser: a parsed rule prints as the same rule, and an error is one line.

#![no_main]

use life_core::Rule;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    match text.parse::<Rule>() {
        Ok(rule) => {
            assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
            assert_eq!(text.to_ascii_uppercase().parse::<Rule>().unwrap(), rule);
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
