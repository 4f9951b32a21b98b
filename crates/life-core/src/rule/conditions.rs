//! The births and survivals of a rule, such as `3` and `2-i34q`.
//!
//! Each is a list of terms. `2` is any two live neighbours, `2ak` only the arrangements that have
//! those [letters](super::hensel), and `2-ak` all the others.

use std::collections::BTreeSet;

use super::hensel::{letter_of, letters_of};
use super::neighborhood::{CENTRE, Neighborhood};
use super::{LIFE_LIKE, Notation, Rule};

/// Why a text is not a list of terms.
#[derive(Clone, Copy)]
pub(super) enum Problem {
    Malformed,
    Explained(&'static str),
}

/// The arrangements that a term selects: those with these letters, or else all the others.
#[derive(Clone, Copy)]
struct Term<'a> {
    letters: &'a str,
    is_complement: bool,
}

/// The rule with these births and survivals, which are in lower case.
pub(super) fn parse(lists: [&str; 2], neighborhood: Neighborhood) -> Result<Rule, Problem> {
    // A name with digits in it, or a rule of another family, is not to be explained as a bad term.
    let is_known = |c: char| c.is_digit(9) || c == '-' || letters_of(4).any(|letter| letter == c);
    if !lists.concat().chars().all(is_known) {
        return Err(Problem::Malformed);
    }
    let terms = [parse_terms(lists[0], neighborhood)?, parse_terms(lists[1], neighborhood)?];
    let rule = Rule::new(Notation::Totalistic(neighborhood), |cells| {
        let term = terms[usize::from(cells & CENTRE != 0)][neighborhood.count(cells)];
        term.is_some_and(|Term { letters, is_complement }| {
            letter_of(cells).is_some_and(|letter| letters.contains(letter)) != is_complement
        })
    });
    let has_letters = neighborhood == Neighborhood::Moore && !can_express(LIFE_LIKE, rule);
    Ok(if has_letters { Rule { notation: Notation::Hensel, ..rule } } else { rule })
}

/// The term for each count.
fn parse_terms(
    mut text: &str,
    neighborhood: Neighborhood,
) -> Result<[Option<Term<'_>>; 9], Problem> {
    let mut terms = [None; 9];
    while let Some(digit) = text.chars().next() {
        let count = digit.to_digit(9).ok_or(Problem::Malformed)? as usize;
        let length = text[1..].find(|c: char| c.is_ascii_digit()).unwrap_or(text.len() - 1);
        let suffix;
        (suffix, text) = text[1..].split_at(length);
        let letters = suffix.strip_prefix('-').unwrap_or(suffix);
        let is_repeated = |earlier: Term| !earlier.letters.is_empty() || !letters.is_empty();

        let problem = if letters.contains('-') {
            return Err(Problem::Malformed);
        } else if count > neighborhood.size() {
            "a cell has 6 neighbours in a rule that ends in H, and 4 in one that ends in V"
        } else if !suffix.is_empty() && neighborhood != Neighborhood::Moore {
            "a rule that ends in H or V takes no letters"
        } else if !letters.chars().all(|letter| letters_of(count).any(|known| known == letter)) {
            "a digit is followed by a letter that Hensel's notation does not have for it"
        } else if terms[count].is_some_and(is_repeated) {
            // Golly prints such a rule one way, and steps it in another.
            "a digit that has letters may come only once"
        } else {
            let is_complement = letters.is_empty() || suffix.starts_with('-');
            terms[count] = Some(Term { letters, is_complement });
            continue;
        };
        return Err(Problem::Explained(problem));
    }
    Ok(terms)
}

/// Whether the rule treats alike all the neighbourhoods that `notation` cannot tell apart.
pub(super) fn can_express(notation: Notation, rule: Rule) -> bool {
    let mut state_of_class = [[[None; 27]; 9]; 2];
    (0..512).all(|cells| {
        let (count, letter) = match notation {
            Notation::Totalistic(neighborhood) => (neighborhood.count(cells), None),
            _ => (Neighborhood::Moore.count(cells), letter_of(cells)),
        };
        let letter = letter.map_or(26, |letter| usize::from(letter as u8 - b'a'));
        let class = &mut state_of_class[usize::from(cells & CENTRE != 0)][count][letter];
        *class.get_or_insert(rule.next_from_3x3(cells)) == rule.next_from_3x3(cells)
    })
}

pub(super) fn write(rule: Rule, neighborhood: Neighborhood) -> String {
    let [births, survivals] = [0, CENTRE].map(|centre| {
        // For each count, the letters of the arrangements that make the cell live.
        let mut chosen: [BTreeSet<Option<char>>; 9] = Default::default();
        for cells in (0..512).filter(|&cells| cells & CENTRE == centre && rule.next_from_3x3(cells))
        {
            let letter = letter_of(cells).filter(|_| rule.notation == Notation::Hensel);
            chosen[neighborhood.count(cells)].insert(letter);
        }
        chosen.iter().enumerate().map(write_term).collect::<String>()
    });
    format!("B{births}/S{survivals}{}", neighborhood.suffix())
}

fn write_term((count, chosen): (usize, &BTreeSet<Option<char>>)) -> String {
    let (listed, others): (String, String) =
        letters_of(count).partition(|&letter| chosen.contains(&Some(letter)));
    if chosen.is_empty() {
        String::new()
    } else if chosen.contains(&None) || others.is_empty() {
        count.to_string()
    } else if others.len() + 1 < listed.len() {
        format!("{count}-{others}")
    } else {
        format!("{count}{listed}")
    }
}
