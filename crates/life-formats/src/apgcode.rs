//! An apgcode, such as `xq4_153`, or the address of its page on Catagolue. This is only read.
//!
//! After `_` comes a picture, in strips of five rows that are separated by `z`. Each column of a strip
//! is a digit in base 32, whose lowest bit is the top cell. `w` is two blank columns, `x` is three,
//! and `y` is four more than the digit in base 36 that follows it.

use life_core::{Board, BoardBuilder, Run};

use crate::shared::context::ReadContext;
use crate::shared::scanner::{Head, Scanner};
use crate::{GollyRule, Place, Result};

/// Whether the input is one word that begins as an apgcode does.
pub(crate) fn recognizes(head: Head) -> bool {
    let text = str::from_utf8(head.bytes).unwrap_or_default().trim();
    // Every input comes here, and most are ruled out by a space within their first few bytes.
    !text.contains(char::is_whitespace)
        && (code_and_rule(text).0.split_once('_'))
            .is_some_and(|(prefix, _)| kind_of(&prefix.to_lowercase()).is_some())
}

pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<Board> {
    scanner.skip_whitespace()?;
    let place = scanner.place();
    let line = String::from_utf8_lossy(scanner.short_line()?).into_owned();
    scanner.skip_whitespace()?;
    if scanner.peek()?.is_some() {
        return Err(scanner.place().invalid("expected just one apgcode, but more text follows it"));
    }
    context.leave_out("the apgcode");

    let (code, rule) = code_and_rule(line.trim());
    let rule = rule.map(str::parse::<GollyRule>).transpose();
    let rule = rule.map_err(|error| place.board_error(error))?.unwrap_or_default();
    let code = code.to_lowercase();
    let (prefix, picture) = code.split_once('_').unwrap_or_default();
    let population = match kind_of(prefix) {
        None => return Err(place.expected("an apgcode such as xq4_153", &line)),
        Some(Kind::NoPicture) => {
            return Err(place.invalid(
                "this apgcode has no picture, and so no cells; only those that begin with xs, xp or \
                 xq have one",
            ));
        }
        Some(Kind::StillLife) => Some(place.parse_number::<u64>(&prefix[2..], "the population")?),
        Some(Kind::OscillatorOrShip) => None,
    };
    let board = decode(picture, place)?;
    match (population, board.population()?) {
        (Some(said), found) if said != found => Err(place.invalid(format!(
            "the apgcode begins with {prefix}, but its picture has {found} live cells"
        ))),
        (None, 0) => Err(place.truncated("the apgcode's picture has no live cells")),
        _ => rule.apply_to(board),
    }
}

enum Kind {
    /// The number in the prefix is the population.
    StillLife,
    OscillatorOrShip,
    /// An object that is too large, or that grows.
    NoPicture,
}

fn kind_of(prefix: &str) -> Option<Kind> {
    let letters = prefix.trim_end_matches(|c: char| c.is_ascii_digit());
    match (letters, letters.len() < prefix.len()) {
        ("xs", true) => Some(Kind::StillLife),
        ("xp" | "xq", true) => Some(Kind::OscillatorOrShip),
        ("yl", true) | ("ov" | "zz", false) => Some(Kind::NoPicture),
        _ => None,
    }
}

/// An object's address ends with `/object/CODE/RULE`.
fn code_and_rule(text: &str) -> (&str, Option<&str>) {
    let text = text.trim_matches(['`', '"', '\'']);
    let path = text.split_once("/object/").and_then(|(_, path)| path.split(['#', '?']).next());
    let path = path.unwrap_or(text).trim_end_matches('/');
    path.split_once('/').map_or((path, None), |(code, rule)| (code, Some(rule)))
}

fn decode(picture: &str, place: Place) -> Result<Board> {
    let (mut cells, mut symbols, mut x, mut top) = (BoardBuilder::new(), picture.chars(), 0, 0);
    while let Some(symbol) = symbols.next() {
        match (symbol, symbol.to_digit(32)) {
            (_, Some(column)) => {
                for row in (0..5).filter(|row| column >> row & 1 == 1) {
                    cells.add(Run { x, y: top + row, length: 1 })?;
                }
                x += 1;
            }
            ('w', _) => x += 2,
            ('x', _) => x += 3,
            ('y', _) => {
                let more = symbols.next().and_then(|digit| digit.to_digit(36));
                x += 4 + i64::from(
                    more.ok_or_else(|| place.invalid("a digit or letter must follow y"))?,
                );
            }
            ('z', _) => (x, top) = (0, top + 5),
            ('_', _) => return Err(place.invalid("this apgcode is for a rule of over two states")),
            _ => return Err(place.expected("a digit or a letter", symbol.to_string())),
        }
    }
    Ok(cells.finish()?)
}
