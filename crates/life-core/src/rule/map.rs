//! MAP rules: the truth table in base64, with entry 0 in the top bit of the first digit.

use super::neighborhood::Neighborhood;
use super::{Notation, Rule};

const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The bits of 3×3 cells that make the number of an entry, from its top bit down.
fn index_bits(neighborhood: Neighborhood) -> &'static [u16] {
    match neighborhood {
        Neighborhood::Moore => &[8, 7, 6, 5, 4, 3, 2, 1, 0],
        // Golly's two-state algorithms take the rows of this one from the bottom up.
        Neighborhood::Hexagonal => &[1, 0, 5, 4, 3, 8, 7],
        Neighborhood::VonNeumann => &[7, 5, 4, 3, 1],
    }
}

fn digit_count(neighborhood: Neighborhood) -> usize {
    (1_usize << index_bits(neighborhood).len()).div_ceil(6)
}

/// The digit that has the entry for these cells, and the entry's bit in it.
fn place_of(cells: u16, neighborhood: Neighborhood) -> (usize, u8) {
    let bits = index_bits(neighborhood).iter();
    let entry = bits.fold(0, |entry, bit| entry << 1 | usize::from(cells >> bit & 1));
    (entry / 6, 0b10_0000 >> (entry % 6))
}

/// Parses what follows `MAP`.
pub(super) fn parse(text: &str) -> Option<Rule> {
    let value = |digit| DIGITS.iter().position(|&known| known == digit).map(|value| value as u8);
    let text = text.strip_suffix("==").unwrap_or(text);
    let neighborhood = Neighborhood::ALL.into_iter().find(|&n| digit_count(n) == text.len())?;
    let digits: Vec<u8> = text.bytes().map(value).collect::<Option<_>>()?;
    let notation = Notation::Map { neighborhood, spare_bits: digits.last()? & 0b1111 };
    Some(Rule::new(notation, |cells| {
        let (digit, bit) = place_of(cells, neighborhood);
        digits[digit] & bit != 0
    }))
}

pub(super) fn write(rule: Rule, neighborhood: Neighborhood, spare_bits: u8) -> String {
    let mut digits = vec![0; digit_count(neighborhood) - 1];
    digits.push(spare_bits);
    for cells in (0..512).filter(|&cells| rule.next_from_3x3(cells)) {
        let (digit, bit) = place_of(cells, neighborhood);
        digits[digit] |= bit;
    }
    let digits = digits.into_iter().map(|value| char::from(DIGITS[usize::from(value)]));
    "MAP".chars().chain(digits).collect()
}
