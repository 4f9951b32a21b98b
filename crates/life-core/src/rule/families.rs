//! Explains why a rule is unsupported, by recognising its family from its spelling.

/// The letters of Hensel notation for non-totalistic rules, with the hexagonal `o`, `m` and `p`.
const ARRANGEMENTS: &str = "-cekainyqjrtwzomp";

const GENERATIONS: &str = "Generations rules, with more than two states, are not supported";
const NON_TOTALISTIC: &str = "non-totalistic rules are not supported";

/// `text` is in lower case. `is_life_like` tells whether a part of it is a rule that can be run.
pub(super) fn rejection_reason(text: &str, is_life_like: impl Fn(&str) -> bool) -> &'static str {
    let (rule, has_grid) = text.split_once(':').map_or((text, false), |(rule, _)| (rule, true));
    let is_bs_notation = |text: &str| is_made_of(text, ARRANGEMENTS);
    let ends_in = |suffix| rule.strip_suffix(suffix).is_some_and(is_bs_notation);
    let has_number_after =
        |prefix| rule.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(is_digit));

    if has_grid && is_life_like(rule) {
        "the part after the colon is a grid; give the size and the edges apart from the rule"
    } else if let Some(reason) = reason_for_named_rule(rule) {
        reason
    } else if ends_in('h') {
        "hexagonal neighbourhoods are not supported"
    } else if ends_in('v') {
        "von Neumann neighbourhoods are not supported"
    } else if ends_in('l') {
        "triangular neighbourhoods are not supported"
    } else if is_bs_notation(rule) && rule.matches('/').count() == 2 || has_number_after("g") {
        GENERATIONS
    } else if is_bs_notation(rule) && !is_made_of(rule, "") {
        NON_TOTALISTIC
    } else if rule.starts_with("map") && rule.len() > 8 {
        "MAP rules, which are non-totalistic, are not supported"
    } else if has_number_after("r") || has_number_after("") && rule.matches(',').count() == 4 {
        "Larger than Life rules, with a wider neighbourhood, are not supported"
    } else if has_number_after("w") && rule[1..].chars().all(is_digit) {
        "Wolfram's one-dimensional rules are not supported"
    } else if rule.contains("margolus") || has_number_after("m") && rule.contains(',') {
        "Margolus rules, which step blocks of cells, are not supported"
    } else if ["history", "super", "investigator"].iter().any(|suffix| rule.ends_with(suffix)) {
        "History and Super rules, which mark cells with more states, are not supported"
    } else if rule.starts_with(|c: char| c.is_ascii_alphabetic())
        && !has_number_after("b")
        && !has_number_after("s")
        && !rule.contains('/')
    {
        "named rules, such as Golly's rule tables, are not supported; write a Life-like one as \
         births and survivals, such as B3/S23"
    } else {
        "expected births and survivals as digits from 0 to 8, such as B3/S23"
    }
}

/// Recognises rules that are commonly known by a name.
fn reason_for_named_rule(rule: &str) -> Option<&'static str> {
    let letters: String = rule.chars().filter(char::is_ascii_alphanumeric).collect();
    Some(match letters.as_str() {
        "wireworld" => "WireWorld is a rule table with four states, and those are not supported",
        "briansbrain" | "starwars" => GENERATIONS,
        "tlife" | "leaplife" | "justfriends" => NON_TOTALISTIC,
        "highlife" => "write HighLife as B36/S23",
        "seeds" => "write Seeds as B2/S",
        "daynight" | "dayandnight" => "write Day & Night as B3678/S34678",
        _ => return None,
    })
}

/// Whether `text` looks like B/S notation, allowing `letters` among the digits.
fn is_made_of(text: &str, letters: &str) -> bool {
    let is_usual = |c: char| is_digit(c) || "bs/_".contains(c);
    text.starts_with(is_usual)
        && text.contains(is_digit)
        && text.chars().all(|c| is_usual(c) || letters.contains(c))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
