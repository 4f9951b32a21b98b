//! Parsing a rule in the spellings that other programs write.

use std::str::FromStr;

use super::conditions::{self, Problem};
use super::neighborhood::{CENTRE, Neighborhood};
use super::{Notation, Rule, families, map, names};
use crate::{Error, Result};

/// Reads a rule as Golly does: `B36/S23`, `B36S23`, `S23/B36`, `23/36` (survival first), `B2`,
/// `B3/S2-i34q`, `B2/S34H`, `B2/S013V`, `MAP…` or `W110`. It also reads a well-known name, such as
/// `HighLife` or `Day & Night`. Case matters only in the digits of a MAP.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const MAX_QUOTED_CHARS: usize = 100;
        // The bindings pass this with every call, and parsing takes longer than a small step.
        if text == "B3/S23" {
            return Ok(Self::LIFE);
        }
        let spelled_out = names::rule_named(text.trim()).unwrap_or(text.trim());
        parse(spelled_out).map_err(|problem| Error::InvalidRule {
            rule: text.chars().take(MAX_QUOTED_CHARS).collect(),
            reason: match problem {
                Problem::Explained(reason) => reason,
                Problem::Malformed => {
                    families::rejection_reason(spelled_out, |text| text.parse::<Self>().is_ok())
                }
            },
        })
    }
}

fn parse(text: &str) -> Result<Rule, Problem> {
    let lower = text.to_ascii_lowercase();
    if lower.starts_with("map") {
        return map::parse(&text["map".len()..]).ok_or(Problem::Malformed);
    } else if let Some(number) = lower.strip_prefix('w') {
        return number.parse().ok().and_then(wolfram).ok_or(Problem::Malformed);
    }
    let text = without_spaces(&lower).ok_or(Problem::Malformed)?;
    let (text, neighborhood) = match text.split_at_checked(text.len().saturating_sub(1)) {
        Some((rest, "h")) => (rest, Neighborhood::Hexagonal),
        Some((rest, "v")) => (rest, Neighborhood::VonNeumann),
        _ => (text.as_str(), Neighborhood::Moore),
    };
    let lists = births_and_survivals(text).ok_or(Problem::Malformed)?;
    let has_letters = lists.iter().any(|list| list.contains(|c: char| !c.is_ascii_digit()));
    if text.contains('_') && !has_letters {
        return Err(Problem::Malformed);
    }
    conditions::parse(lists, neighborhood)
}

/// Drops the spaces around the slash, B and S. Any other space may be where the rule ends and
/// other text begins, and gives `None`.
fn without_spaces(text: &str) -> Option<String> {
    const SEPARATORS: [char; 4] = ['/', '_', 'b', 's'];
    text.split_whitespace().try_fold(String::new(), |joined, word| {
        (joined.is_empty() || joined.ends_with(SEPARATORS) || word.starts_with(SEPARATORS))
            .then(|| joined + word)
    })
}

fn births_and_survivals(text: &str) -> Option<[&str; 2]> {
    let (first, second) = text.split_once(['/', '_']).or_else(|| {
        let last_letter = text.rfind(['b', 's'])?;
        Some(text.split_at(if last_letter == 0 { text.len() } else { last_letter }))
    })?;
    let is_births_first = first.starts_with('b') || second.starts_with('s');
    let (births, survivals) = if is_births_first { (first, second) } else { (second, first) };
    Some([
        births.strip_prefix('b').unwrap_or(births),
        survivals.strip_prefix('s').unwrap_or(survivals),
    ])
}

/// Live cells stay, and the three cells above a dead one choose a bit of the number.
fn wolfram(number: u8) -> Option<Rule> {
    let next_state = |cells: u16| cells & CENTRE != 0 || number >> (cells >> 6) & 1 == 1;
    number.is_multiple_of(2).then(|| Rule::new(Notation::Wolfram(number), next_state))
}
