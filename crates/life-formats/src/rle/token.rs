//! Parsing one `[count]tag` of the data: a fast path for common tokens, and a complete slow path.

use crate::error::quoted;
use crate::shared::context::ReadContext;
use crate::shared::scanner::Scanner;
use crate::{GollyRule, Place, Result};

#[derive(Clone, Copy)]
pub(super) enum Tag {
    Dead,
    Alive,
    NextRow,
    End,
}

/// The count at the start of `bytes`, the byte after it, and the length of both. A missing count
/// is 1. `None` means that the token needs the slow path, [`read`].
///
/// The lengths of counts are unpredictable, so all eight bytes are processed at once, with no
/// branch to mispredict.
#[inline]
pub(super) fn split_count(bytes: [u8; 8]) -> Option<(u64, u8, usize)> {
    const EACH: u64 = u64::from_le_bytes([1; 8]);
    let word = u64::from_le_bytes(bytes);
    // Every digit has this bit, and `b`, `o`, `$` and `!` do not.
    let digit_bits = (!word & (0x10 * EACH)).trailing_zeros() & 56;
    // With the digits moved to the top, those that are missing count as leading zeros.
    let digits = (word ^ (0x30 * EACH)) << 8 << (56 - digit_bits);
    let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    let fours = (pairs.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    let count = (fours.wrapping_mul(10_000 << 32 | 1) >> 32) + u64::from(digit_bits == 0);
    let are_digits = (digits.wrapping_add(6 * EACH) | digits) & (0xf0 * EACH) == 0;
    let (tag, length) = ((word >> digit_bits) as u8, digit_bits as usize / 8 + 1);
    (are_digits && count > 0).then_some((count, tag, length))
}

/// Reads `[count]tag`, unless the input has ended.
pub(super) fn read(
    scanner: &mut Scanner,
    context: &mut ReadContext,
    rule: &GollyRule,
) -> Result<Option<(Place, u64, Tag)>> {
    let line = scanner.place().line;
    scanner.skip_whitespace()?;
    while scanner.peek()? == Some(b'#') && scanner.place().line > line {
        let line = context.comments.read_tagged(scanner)?;
        context.comments.keep_tagged(line);
        scanner.skip_whitespace()?;
    }

    let place = scanner.place();
    let count = read_count(scanner)?;
    // Markdown escapes these two.
    if matches!(scanner.ahead(2)?, b"\\$" | b"\\!") {
        scanner.skip(1);
    }
    let Some(byte) = scanner.next()? else {
        return count.map_or(Ok(None), |_| Err(place.truncated("a count has no tag after it")));
    };
    let tag = match byte {
        b'b' | b'.' => Tag::Dead,
        b'o' | b'A' => Tag::Alive,
        b'$' => Tag::NextRow,
        b'!' => Tag::End,
        _ => {
            context.leave_out("the letters that mark some cells");
            read_rare_tag(scanner, byte, rule, place)?
        }
    };
    match count {
        Some(0) => Err(place.invalid("a count must be at least 1")),
        _ => Ok(Some((place, count.unwrap_or(1), tag))),
    }
}

fn read_count(scanner: &mut Scanner) -> Result<Option<u64>> {
    let place = scanner.place();
    let mut count = None;
    while let Some(digit) = scanner.next_if(|byte| byte.is_ascii_digit())? {
        let more = u64::checked_mul(count.unwrap_or(0), 10)
            .and_then(|n| n.checked_add((digit - b'0').into()));
        count = Some(more.ok_or_else(|| place.invalid("a count is too large"))?);

        // A line break may fall inside a count, but a space there would join two numbers.
        let after = scanner.place();
        scanner.skip_whitespace()?;
        let has_gap = scanner.place() != after && scanner.place().line == after.line;
        if has_gap && scanner.peek()?.is_some_and(|byte| byte.is_ascii_digit()) {
            return Err(after.invalid("a count has no tag after it"));
        }
    }
    Ok(count)
}

#[cold]
fn read_rare_tag(scanner: &mut Scanner, byte: u8, rule: &GollyRule, place: Place) -> Result<Tag> {
    let is_state = |byte: u8| (b'A'..=b'X').contains(&byte);
    let second = if (b'p'..=b'y').contains(&byte) { scanner.next_if(is_state)? } else { None };
    let state = match (byte, second) {
        (b'x' | b'y', None) => return Ok(Tag::Alive),
        (_, Some(second)) => 24 * u64::from(byte - b'o') + u64::from(second - b'A') + 1,
        _ if is_state(byte) => u64::from(byte - b'A') + 1,
        _ => return Err(place.expected("b, o, $ or !", scanner.finish_char(byte)?.to_string())),
    };
    match rule.is_alive(state) {
        Ok(is_alive) => Ok(if is_alive { Tag::Alive } else { Tag::Dead }),
        Err(problem) if rule.last_marked_state.is_some() => Err(place.invalid(problem)),
        Err(_) => {
            let name: Vec<u8> = [byte].into_iter().chain(second).collect();
            Err(place.invalid(format!(
                "{} is a cell state that the rule does not have; b is dead and o is alive, in lower case",
                quoted(name)
            )))
        }
    }
}
