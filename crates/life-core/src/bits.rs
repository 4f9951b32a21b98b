//! Rows of cells packed 64 to a word, lowest bit first.
//!
//! Every loaded or saved cell goes through these loops, so they work on whole words.

use std::iter;
use std::ops::Range;

/// A word with its lowest `count` bits set, for `count` from 1 to 64.
#[inline]
pub(crate) fn low_bits(count: u64) -> u64 {
    u64::MAX >> (64 - count)
}

#[inline]
fn word_index(bit: u64) -> usize {
    (bit / 64) as usize
}

#[inline]
pub(crate) fn get(words: &[u64], bit: u64) -> bool {
    words[word_index(bit)] >> (bit % 64) & 1 == 1
}

/// The 64 bits from `start` on, with zeros past the end of `words`.
#[inline]
pub(crate) fn word_at(words: &[u64], start: u64) -> u64 {
    let word = |index| u128::from(words.get(index).copied().unwrap_or(0));
    let index = word_index(start);
    ((word(index + 1) << 64 | word(index)) >> (start % 64)) as u64
}

/// Overwrites `count` bits from `start` on, all in one word, with the low bits of `value`.
#[inline]
pub(crate) fn put(words: &mut [u64], start: u64, count: u64, value: u64) {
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
        // On a narrow board, a call of `memcpy` would cost more than the copy itself.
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

/// The number of set bits.
#[inline]
pub(crate) fn count(words: &[u64]) -> u64 {
    words.iter().map(|word| u64::from(word.count_ones())).sum()
}

/// The ranges of consecutive set bits, in order.
#[inline]
pub(crate) fn runs(words: &[u64]) -> impl Iterator<Item = Range<u64>> {
    // `changes` has the unvisited bits of the current word that differ from the bit before them.
    // `carry` is that word's last bit.
    let (mut next_word, mut changes, mut carry) = (0, 0_u64, 0);
    let mut next_change = move || {
        while changes == 0 {
            // An extra zero word after the last one terminates a run that includes the final bit.
            let word = words.get(next_word).copied().or((carry == 1).then_some(0))?;
            (changes, carry) = (word ^ (word << 1 | carry), word >> 63);
            next_word += 1;
        }
        let bit = changes.trailing_zeros();
        changes &= changes - 1;
        Some((next_word as u64 - 1) * 64 + u64::from(bit))
    };
    iter::from_fn(move || Some(next_change()?..next_change()?))
}

/// The bits from the first set one to the last.
pub(crate) fn span(words: &[u64]) -> Option<Range<u64>> {
    let is_live = |&word: &u64| word != 0;
    Some(between(words, words.iter().position(is_live)?, words.iter().rposition(is_live)?))
}

/// Like [`span`], but starts at word `from`, and stops at the first `gap` consecutive zero words.
#[inline(always)]
pub(crate) fn cluster(words: &[u64], from: usize, gap: usize) -> Option<Range<u64>> {
    let first = from + words[from..].iter().position(|&word| word != 0)?;
    let mut last = first;
    while let Some(ahead) = words[last + 1..].iter().take(gap).rposition(|&word| word != 0) {
        last += ahead + 1;
    }
    Some(between(words, first, last))
}

/// The bits from the lowest set bit of word `first` to the highest of word `last`.
#[inline]
fn between(words: &[u64], first: usize, last: usize) -> Range<u64> {
    let start = first as u64 * 64 + u64::from(words[first].trailing_zeros());
    start..(last as u64 + 1) * 64 - u64::from(words[last].leading_zeros())
}
