//! The rules that are commonly known by a name.

/// Each name has only its letters and digits, in lower case. The Generations rules are here so that
/// a refusal can name their family.
const NAMES: [(&str, &str); 42] = [
    ("life", "B3/S23"),
    ("2x2", "B36/S125"),
    ("34life", "B34/S34"),
    ("anneal", "B4678/S35678"),
    ("antilife", "B0123478/S01234678"),
    ("coral", "B3/S45678"),
    ("dayandnight", "B3678/S34678"),
    ("daynight", "B3678/S34678"),
    ("diamoeba", "B35678/S5678"),
    ("dotlife", "B3/S023"),
    ("drylife", "B37/S23"),
    ("eightlife", "B3/S238"),
    ("flock", "B3/S12"),
    ("fredkin", "B1357/S02468"),
    ("gnarl", "B1/S1"),
    ("highlife", "B36/S23"),
    ("honeylife", "B38/S238"),
    ("justfriends", "B2-a/S12"),
    ("leaplife", "B2n3/S23-q"),
    ("lifewithoutdeath", "B3/S012345678"),
    ("livefreeordie", "B2/S0"),
    ("longlife", "B345/S5"),
    ("maze", "B3/S12345"),
    ("mazectric", "B3/S1234"),
    ("morley", "B368/S245"),
    ("move", "B368/S245"),
    ("pedestrianlife", "B38/S23"),
    ("replicator", "B1357/S1357"),
    ("salad", "B2i34c/S2-i3"),
    ("seeds", "B2/S"),
    ("serviettes", "B234/S"),
    ("snowflakes", "B2ci3ai4c8/S02ae3eijkq4iz5ar6i7e"),
    ("tlife", "B3/S2-i34q"),
    ("bloomerang", "234/34678/24"),
    ("bombers", "345/24/25"),
    ("briansbrain", "/2/3"),
    ("fireworks", "2/13/21"),
    ("frogs", "12/34/3"),
    ("lava", "12345/45678/8"),
    ("starwars", "345/2/4"),
    ("sticks", "3456/2/6"),
    ("transers", "345/26/5"),
];

/// The rule that has this name, in any case and with any spaces or punctuation.
pub(super) fn rule_named(text: &str) -> Option<&'static str> {
    let name = text.to_ascii_lowercase().replace([' ', '-', '_', '&', '\'', '’'], "");
    NAMES.into_iter().find(|&(known, _)| known == name).map(|(_, rule)| rule)
}
