//! Parsing a rule in the spellings that other programs write.

use std::str::FromStr;

use super::{Rule, families};
use crate::{Error, Result};

/// Reads `B36/S23`, `B36S23`, `S23/B36`, `23/36` (survival first), `B2` or `Life`, in any case.
impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const MAX_QUOTED_CHARS: usize = 80;
        let lower = text.trim().to_ascii_lowercase();
        parse(&lower).ok_or_else(|| Error::InvalidRule {
            rule: text.chars().take(MAX_QUOTED_CHARS).collect(),
            reason: families::rejection_reason(&lower, |text| parse(text).is_some()),
        })
    }
}

fn parse(text: &str) -> Option<Rule> {
    let (births, survivals) = if text == "life" {
        return Some(Rule::LIFE);
    } else if let Some(rest) = text.strip_prefix('b') {
        split_at_letter(rest, 's')
    } else if let Some(rest) = text.strip_prefix('s') {
        let (survivals, births) = split_at_letter(rest, 'b');
        (births, survivals)
    } else {
        let (survivals, births) = text.split_once('/')?;
        (births, survivals)
    };
    Some(Rule { births: counts(births)?, survivals: counts(survivals)? })
}

/// The digits before and after `letter`. The letter may follow a slash, or be missing.
fn split_at_letter(text: &str, letter: char) -> (&str, &str) {
    let (first, second) = text.split_once(letter).unwrap_or((text, ""));
    (first.strip_suffix('/').unwrap_or(first), second)
}

fn counts(digits: &str) -> Option<u16> {
    digits.chars().try_fold(0, |counts, digit| Some(counts | 1 << digit.to_digit(9)?))
}
