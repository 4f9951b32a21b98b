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

/// Each is as Golly prints it.
#[test]
fn the_other_families() {
    for (written, meant) in [
        ("3/S23", "B3/S23"),
        ("B3/23", "B3/S23"),
        ("B33/S32", "B3/S23"),
        ("b2s34h", "B2/S34H"),
        ("34/2h", "B2/S34H"),
        ("b13/s012v", "B13/S012V"),
        ("b3s2-i34q", "B3/S2-i34q"),
        ("2-i34q/3", "B3/S2-i34q"),
        ("B3_S2-i34q", "B3/S2-i34q"),
        ("B2nic/S", "B2cin/S"),
        ("B2ceikn/S", "B2-a/S"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("MAPAAD//w==", "MAPAAD//w"),
        ("w110", "W110"),
    ] {
        assert_eq!(written.parse::<Rule>().unwrap().to_string(), meant);
    }
}

#[test]
fn names_in_any_case_and_with_any_punctuation() {
    for (name, meant) in [
        ("HighLife", "B36/S23"),
        ("Day & Night", "B3678/S34678"),
        ("day-and-night", "B3678/S34678"),
        ("2x2", "B36/S125"),
        ("34 Life", "B34/S34"),
        ("TLIFE", "B3/S2-i34q"),
        ("Just Friends", "B2-a/S12"),
    ] {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), meant);
    }
}

#[test]
fn lifes_map_has_lifes_table_and_stays_a_map() {
    const MAP: &str =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    let rule: Rule = MAP.parse().unwrap();
    assert!((0..512).all(|cells| rule.next_from_3x3(cells) == Rule::LIFE.next_from_3x3(cells)));
    assert_eq!((rule.to_string().as_str(), rule.is_life_like()), (MAP, false));
}

#[test]
fn other_rules_are_quoted_and_their_family_is_named() {
    for (written, words) in [
        ("/2/3", "Generations"),
        ("B2/S/C3", "Generations"),
        ("2-i34q/3/5", "Generations"),
        ("345/2/4H", "Generations"),
        ("g4b2s345", "Generations"),
        ("MAPAAD//w/4", "Generations"),
        ("Brian's Brain", "Generations"),
        ("B2o/S2m34H", "isotropic hexagonal"),
        ("B3/S23:T8,8", "grid"),
        ("WireWorld", "rule table"),
        ("Langtons-Loops", "rule tables"),
        ("Banks-I", "rule tables"),
        ("Turmite_1202822111121111812a0281282", "rule tables"),
        ("R10,C0,S114-200,B100-200,NH", "Larger than Life"),
        ("MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAA", "MAP"),
        ("W23", "even numbers"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("5,34,45,34,58", "Larger than Life"),
        ("BBM-Margolus-emulated", "Margolus rules"),
        ("B36/S23History", "History and Super"),
        ("B7/S2H", "6 neighbours"),
        ("B2a/S2V", "no letters"),
        ("B1a/S", "does not have"),
        ("B22a/S", "only once"),
        ("B3_S23", "0 to 8"),
        ("B3;S23", "0 to 8"),
        ("B39/S23", "0 to 8"),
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
