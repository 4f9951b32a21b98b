//! Rows of cells packed 64 to a word, lowest bit first.
//!
//! `bitvec` can do all of this, but these are the loops that every loaded or saved cell goes
//! through, and its `u64` slices do not build on 32-bit targets.

use std::ops::Range;

/// A word with its lowest `count` bits set, for `count` from 1 to 64.
#[inline]
fn low_bits(count: u64) -> u64 {
    u64::MAX >> (64 - count)
}

#[inline]
fn word_index(bit: u64) -> usize {
    (bit / 64) as usize
}

/// The 64 bits from `start` on, with zeros past the end of `words`.
#[inline]
fn word_at(words: &[u64], start: u64) -> u64 {
    let word = |index| u128::from(words.get(index).copied().unwrap_or(0));
    let index = word_index(start);
    ((word(index + 1) << 64 | word(index)) >> (start % 64)) as u64
}

/// Overwrites `count` bits from `start` on, all in one word, with the low bits of `value`.
#[inline]
fn put(words: &mut [u64], start: u64, count: u64, value: u64) {
    if count > 0 {
        let (word, mask) = (&mut words[word_index(start)], low_bits(count) << (start % 64));
        *word = *word & !mask | value << (start % 64) & mask;
    }
}

/// Splits `bits` into the part before a word boundary, whole words, and the rest.
#[inline]
fn split_at_words(bits: Range<u64>) -> (Range<u64>, Range<usize>, Range<u64>) {
    let first = bits.start.next_multiple_of(64).min(bits.end);
    let last = (bits.end / 64 * 64).max(first);
    (bits.start..first, word_index(first)..word_index(last), last..bits.end)
}

/// Overwrites the `target` bits of `to` with the bits of `from` that begin at `start`.
#[inline(always)]
pub(crate) fn copy(from: &[u64], start: u64, to: &mut [u64], target: Range<u64>) {
    let source_of = |bit: u64| start + (bit - target.start);
    let (head, whole, tail) = split_at_words(target.clone());
    let (first, shift) = (word_index(source_of(head.end)), source_of(head.end) % 64);
    match &mut to[whole] {
        [] => {}
        // A call to copy memory costs more than the row of a narrow board.
        [word] if shift == 0 => *word = from[first],
        words if shift == 0 => words.copy_from_slice(&from[first..][..words.len()]),
        words => {
            for (word, pair) in words.iter_mut().zip(from[first..].windows(2)) {
                *word = pair[0] >> shift | pair[1] << (64 - shift);
            }
        }
    }
    if !head.is_empty() {
        put(to, head.start, head.end - head.start, word_at(from, start));
    }
    if !tail.is_empty() {
        put(to, tail.start, tail.end - tail.start, word_at(from, source_of(tail.start)));
    }
}

/// Sets all of `bits`.
#[inline]
pub(crate) fn fill(words: &mut [u64], bits: Range<u64>) {
    let (head, whole, tail) = split_at_words(bits);
    put(words, head.start, head.end - head.start, u64::MAX);
    words[whole].fill(u64::MAX);
    put(words, tail.start, tail.end - tail.start, u64::MAX);
}

/// The stretches of set bits, in order.
pub(crate) fn runs(words: &[u64]) -> impl Iterator<Item = Range<u64>> {
    let mut position = 0;
    std::iter::from_fn(move || {
        let start = find(words, position, true)?;
        position = find(words, start, false).unwrap_or(words.len() as u64 * 64);
        Some(start..position)
    })
}

/// The first bit at or after `start` that equals `value`.
#[inline]
fn find(words: &[u64], start: u64, value: bool) -> Option<u64> {
    let flip = if value { 0 } else { u64::MAX };
    let mut index = word_index(start);
    let mut matches = (words.get(index)? ^ flip) & u64::MAX << (start % 64);
    while matches == 0 {
        index += 1;
        matches = words.get(index)? ^ flip;
    }
    Some(index as u64 * 64 + u64::from(matches.trailing_zeros()))
}

/// The bits from the first set one to the last.
pub(crate) fn span(words: &[u64]) -> Option<Range<u64>> {
    let last = words.iter().rposition(|&word| word != 0)?;
    let end = (last as u64 + 1) * 64 - u64::from(words[last].leading_zeros());
    Some(find(words, 0, true)?..end)
}
