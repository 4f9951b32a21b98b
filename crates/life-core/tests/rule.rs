//! Reading and writing rules.

use life_core::Rule;

#[test]
fn the_usual_spellings() {
    for (written, meant) in [
        ("B36/S23", "B36/S23"),
        ("b63/s32", "B36/S23"),
        ("B36S23", "B36/S23"),
        ("S23/B36", "B36/S23"),
        ("s23b36", "B36/S23"),
        ("23/36", "B36/S23"),
        ("B2/S", "B2/S"),
        ("/2", "B2/S"),
        ("B2", "B2/S"),
        ("23/", "B/S23"),
        (" LIFE ", "B3/S23"),
        ("B012345678/S876543210", "B012345678/S012345678"),
    ] {
        assert_eq!(written.parse::<Rule>().unwrap().to_string(), meant);
    }
}

#[test]
fn other_rules_are_quoted_and_their_family_is_named() {
    for (written, words) in [
        ("B2-a/S12", "non-totalistic"),
        ("B3/S2ek3", "non-totalistic"),
        ("/2/3", "Generations"),
        ("B2/S/C3", "Generations"),
        ("B2/S34H", "hexagonal"),
        ("b13/s012v", "von Neumann"),
        ("B3/S23:T8,8", "grid"),
        ("WireWorld", "rule table"),
        ("Langtons-Loops", "rule tables"),
        ("Banks-I", "rule tables"),
        ("tlife", "non-totalistic"),
        ("B3_S23-a4ei6", "non-totalistic"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA", "MAP"),
        ("Brian's Brain", "Generations"),
        ("HighLife", "B36/S23"),
        ("W22", "one-dimensional"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("5,34,45,34,58", "Larger than Life"),
        ("BBM-Margolus-emulated", "Margolus rules"),
        ("B36/S23History", "History and Super"),
        ("B3;S23", "0 to 8"),
        ("B39/S23", "0 to 8"),
        ("B3/23", "0 to 8"),
        ("23", "0 to 8"),
        ("", "0 to 8"),
    ] {
        let message = written.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(&format!("\"{written}\"")), "{message}");
        assert!(message.contains(words), "{message}");
    }
}

#[test]
fn control_characters_in_a_quoted_rule_are_escaped() {
    let message = "\x1b[2J\nB3".parse::<Rule>().unwrap_err().to_string();
    assert!(!message.contains(char::is_control), "{message:?}");
}
