//! Explains why a rule is unsupported, by recognising its family from its spelling.

/// The letters of Hensel's notation, with the hexagonal `o`, `m` and `p`.
const LETTERS: &str = "-cekainyqjrtwzomp";

/// `is_supported` tells whether a part of the text is a rule that can be run.
pub(super) fn rejection_reason(text: &str, is_supported: impl Fn(&str) -> bool) -> &'static str {
    let (written, has_grid) = text.split_once(':').map_or((text, false), |(rule, _)| (rule, true));
    let rule = &written.to_ascii_lowercase();
    let ends_in = |suffix| rule.strip_suffix(suffix).is_some_and(is_bs_notation);
    let has_number_after =
        |prefix| rule.strip_prefix(prefix).is_some_and(|rest: &str| rest.starts_with(is_digit));
    let has_number_of_states = written.rsplit_once(['/', '_']).is_some_and(|(base, states)| {
        let states = states.trim_start_matches(['c', 'C', 'g', 'G']);
        base.contains(['/', '_', 'M', 'm']) && is_supported(base) && states.starts_with(is_digit)
    });

    if has_grid && is_supported(written) {
        "the part after the colon is a grid; give the size and the edges apart from the rule"
    } else if has_number_of_states || has_number_after("g") {
        "Generations rules, with more than two states, are not supported"
    } else if ["history", "super"].iter().any(|suffix| rule.ends_with(suffix)) {
        "History and Super rules are stepped only as their base rule, which must have two states \
         and no B0"
    } else if rule.ends_with("investigator") {
        "Investigator rules, which have more than two states, are not supported"
    } else if rule.starts_with("map") && rule.len() > 8 {
        "MAP must be followed by 86, 22 or 6 digits of base64"
    } else if ends_in('h') && rule.contains(['o', 'm', 'p']) {
        "isotropic hexagonal rules, with the letters o, m and p, are not supported"
    } else if ends_in('l') {
        "triangular neighbourhoods are not supported"
    } else if has_number_after("r") || has_number_after("") && rule.matches(',').count() == 4 {
        "Larger than Life rules, with a wider neighbourhood, are not supported"
    } else if has_number_after("w") && rule[1..].chars().all(is_digit) {
        "Wolfram's one-dimensional rules have even numbers from 0 to 254"
    } else if rule.contains("margolus") || has_number_after("m") && rule.contains(',') {
        "Margolus rules, which step blocks of cells, are not supported"
    } else if rule == "wireworld" {
        "WireWorld is a rule table with four states, and those are not supported"
    } else if rule.starts_with(|c: char| c.is_ascii_alphabetic())
        && !has_number_after("b")
        && !has_number_after("s")
        && !rule.contains('/')
    {
        "no rule has that name, and Golly's rule tables are not supported; write the births and \
         survivals, such as B3/S23"
    } else {
        "expected births and survivals as digits from 0 to 8, such as B3/S23 or B3/S2-i34q"
    }
}

fn is_bs_notation(text: &str) -> bool {
    let is_usual = |c: char| is_digit(c) || "bs/_".contains(c);
    text.starts_with(is_usual)
        && text.contains(is_digit)
        && text.chars().all(|c| is_usual(c) || LETTERS.contains(c))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}
