//! Random boards. A seed must give the same cells in every release: `docs/library.md` defines
//! them in Python.
//!
//! Each cell draws a 32-bit number and is alive if that is below `density * 2^32`. The 64 cells of
//! a word draw together, one random word for each binary digit, highest first. Most comparisons
//! are decided by the first few digits, so the remaining digits are never drawn.

use multiversion::multiversion;

use super::strip::RowSource;
use crate::{Error, Result, Window};

const DIGITS: u64 = 32;
const WORDS_AT_ONCE: usize = 16;

pub(super) struct Soup {
    words_per_row: u64,
    threshold: u64,
    key: u64,
}

impl Soup {
    pub fn new(width: u64, density: f64, seed: u64) -> Result<Self> {
        if !(0.0..=1.0).contains(&density) {
            return Err(Error::InvalidDensity(density));
        }
        let threshold = (density * (1_u64 << DIGITS) as f64) as u64;
        Ok(Self { words_per_row: width.div_ceil(64), threshold, key: split_mix(seed, 0) })
    }

    /// The words from number `first` on. Generating several at once lets them be vectorised.
    #[inline(always)]
    fn words(&self, first: u64) -> [u64; WORDS_AT_ONCE] {
        if self.threshold >> DIGITS != 0 {
            return [u64::MAX; WORDS_AT_ONCE];
        }
        let (mut below, mut tied) = ([0; WORDS_AT_ONCE], [u64::MAX; WORDS_AT_ONCE]);
        let (mut digits_left, mut draw) = (self.threshold as u32, first * DIGITS);
        // Once only zeros are left of the threshold, a cell that is still tied cannot fall below.
        while digits_left != 0 && tied.iter().fold(0, |any, tied| any | tied) != 0 {
            let threshold = if digits_left >> 31 == 1 { u64::MAX } else { 0 };
            for ((below, tied), word) in below.iter_mut().zip(&mut tied).zip(0..) {
                let differs = split_mix(self.key, draw + word * DIGITS) ^ threshold;
                *below |= *tied & differs & threshold;
                *tied &= !differs;
            }
            digits_left <<= 1;
            draw += 1;
        }
        below
    }
}

/// Generates the soup's words from number `first` on. The work is mostly multiplying words, which
/// vectors speed up only with AVX2 or AVX-512, so this function is also compiled for those.
#[multiversion(targets("x86_64+avx512f+avx512dq", "x86_64+avx2"))]
fn generate(soup: &Soup, first: u64, words: &mut [u64]) {
    let (groups, rest) = words.as_chunks_mut();
    for (group, first) in groups.iter_mut().zip((first..).step_by(WORDS_AT_ONCE)) {
        *group = soup.words(first);
    }
    if !rest.is_empty() {
        let first_of_rest = first + (groups.len() * WORDS_AT_ONCE) as u64;
        rest.copy_from_slice(&soup.words(first_of_rest)[..rest.len()]);
    }
}

impl RowSource for Soup {
    fn read(&self, window: &mut Window) -> Result<()> {
        let area = window.area();
        let columns = area.x as u64 / 64..(area.x as u64 + area.width).div_ceil(64);
        let first_word = |y: i64| y as u64 * self.words_per_row + columns.start;
        if area.x == 0 && columns.end == self.words_per_row {
            // The soup numbers the words of whole rows in the order that the window has them.
            window.overwrite(|words| generate(self, first_word(area.y), words));
            return Ok(());
        }
        let mut words = vec![0; (columns.end - columns.start) as usize];
        for y in area.rows() {
            generate(self, first_word(y), &mut words);
            window.write_row(columns.start as i64 * 64, y, &words, ..);
        }
        Ok(())
    }
}

/// Output number `index` of the SplitMix64 generator started at `seed`.
#[inline(always)]
fn split_mix(seed: u64, index: u64) -> u64 {
    let z = seed.wrapping_add((index + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15));
    let z = (z ^ z >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let z = (z ^ z >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    z ^ z >> 31
}
