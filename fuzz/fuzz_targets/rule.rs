//! The parsers of rules and edges: what is parsed prints as the same, and an error is one line.

#![no_main]

use life_core::{Edges, Rule};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = String::from_utf8_lossy(bytes);
    if let Ok(edges) = text.parse::<Edges>() {
        assert_eq!(edges.to_string().parse::<Edges>().unwrap(), edges);
    }
    match text.parse::<Rule>() {
        Ok(rule) => {
            assert_eq!(rule.to_string().parse::<Rule>().unwrap(), rule);
            if !rule.to_string().starts_with("MAP") {
                assert_eq!(text.to_ascii_uppercase().parse::<Rule>().unwrap(), rule);
            }
        }
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
