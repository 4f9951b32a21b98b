//! What a branch remembers, in the two words after its quarters.
//!
//! ```text
//!            63                            34     33            32       31       0
//!   full    | tick of last use : reuses : level | answered | in progress | answer |
//!   short   | span: 24 significant bits, parity, exponent   | in progress | answer |
//! ```
//!
//! The answer for a branch's full span holds for steps of any length, and so has a word of its own.
//! The other word has the answer for the last shorter span that was asked.
//!
//! Threads write whole words with no lock. One may undo another's write, but that only forgets an
//! answer, which is then worked out again.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

use super::node::{BRANCH_WORDS, Id, LOWEST_BRANCH};

const FULL: usize = 2;
const SHORT: usize = 3;

/// The significant bits that a span may have.
pub(super) const SPAN_BITS: u32 = 24;

const ANSWER: u64 = Id::MAX as u64;
const IN_PROGRESS: u64 = 1 << 32;
const ANSWERED: u64 = 1 << 33;
const LEVEL_SHIFT: u32 = 34;
const REUSES_SHIFT: u32 = 40;
const TICK_SHIFT: u32 = 42;
const HISTORY: u64 = u64::MAX << LEVEL_SHIFT;
const MAX_REUSES: u64 = 3;

type Branch = [AtomicU64; BRANCH_WORDS];

/// What is asked of a list of branches of one level: their middles after a span of generations.
#[derive(Clone, Copy)]
pub(super) struct Ask {
    pub level: u32,
    pub span: u64,
    /// The word that has the answer.
    word: usize,
    /// The bits of that word that say which answer it has, and their value for this one.
    mask: u64,
    label: u64,
}

impl Ask {
    /// The span must be from 1 to a quarter of the branches' width. A full span must begin at
    /// parity 0.
    pub fn new(level: u32, span: u64, parity: usize) -> Self {
        let exponent = span.trailing_zeros();
        debug_assert!(span >> exponent < 1 << SPAN_BITS);
        let (word, mask, label) = if exponent == level - 2 {
            (FULL, ANSWERED | IN_PROGRESS, ANSWERED)
        } else {
            let label = span >> exponent << 40 | (parity as u64) << 39 | u64::from(exponent) << 33;
            (SHORT, !ANSWER, label)
        };
        Self { level, span, word, mask, label }
    }

    pub fn is_short(self) -> bool {
        self.word == SHORT
    }

    /// The branch's answer, and whether it is the one that is asked for.
    #[inline(always)]
    pub fn read(self, branch: &Branch) -> (Id, bool) {
        let word = branch[self.word].load(Acquire);
        (word as Id, word & self.mask == self.label)
    }

    #[inline(always)]
    pub fn write(self, branch: &Branch, answer: Id) {
        self.replace(branch, self.label | u64::from(answer));
    }

    /// Records a use of the branch. Returns true, and marks it as in progress, if it has no answer
    /// and nobody is working on one.
    #[inline(always)]
    pub fn claim(self, branch: &Branch, now: u64) -> bool {
        let label = branch[self.word].load(Relaxed) & self.mask;
        if !is_used_at(branch, now) {
            let old = branch[FULL].load(Acquire);
            let reuses = (reuses(old) + u64::from(label == self.label)).min(MAX_REUSES);
            let level = u64::from(self.level - LOWEST_BRANCH);
            let history = now << TICK_SHIFT | reuses << REUSES_SHIFT | level << LEVEL_SHIFT;
            branch[FULL].store(old & !HISTORY | history, Release);
        }
        let is_free = label & !IN_PROGRESS != self.label;
        if is_free {
            self.replace(branch, self.label | IN_PROGRESS);
        }
        is_free
    }

    /// Gives up a claim, unless the branch has been answered.
    pub fn release(self, branch: &Branch) {
        if branch[self.word].load(Relaxed) & self.mask == self.label | IN_PROGRESS {
            self.replace(branch, 0);
        }
    }

    #[inline(always)]
    fn replace(self, branch: &Branch, bits: u64) {
        let word = &branch[self.word];
        word.store(word.load(Relaxed) & !(self.mask | ANSWER) | bits, Release);
    }
}

#[inline(always)]
pub(super) fn is_used_at(branch: &Branch, now: u64) -> bool {
    age(branch[FULL].load(Relaxed), now) == 0
}

/// Ticks wrap around, which at worst makes a very old answer look new.
#[inline(always)]
fn age(full: u64, now: u64) -> u64 {
    (now << TICK_SHIFT).wrapping_sub(full >> TICK_SHIFT << TICK_SHIFT) >> TICK_SHIFT
}

fn reuses(full: u64) -> u64 {
    full >> REUSES_SHIFT & MAX_REUSES
}

/// The branch's two answers. One that it does not have is 0.
pub(super) fn answers(branch: &[u64]) -> [Id; 2] {
    [branch[FULL] as Id, branch[SHORT] as Id]
}

/// Gives each answer its new id, or forgets it if it has none.
#[inline(always)]
pub(super) fn renumber(branch: &mut [u64], new_id: impl Fn(Id) -> Option<Id>) {
    for (word, kept) in [(FULL, HISTORY), (SHORT, 0)] {
        let old = branch[word];
        branch[word] = new_id(old as Id).map_or(old & kept, |id| old & !ANSWER | u64::from(id));
    }
}

/// A rank below 64 for a branch that has an answer, which is low if that is worth keeping: if it
/// was used lately, or in many ticks, or is of a high level and so took long to work out. Most
/// answers are never used again, so going by age alone would fill the memory with those.
pub(super) fn rank(branch: &[u64], now: u64) -> Option<u8> {
    const SCALE: u32 = 64 * 27;
    let full = branch[FULL];
    let age = age(full, now).min(1 << 16) as u32 + 1;
    let worth = ((full >> LEVEL_SHIFT) as u32 % 64 + 1) * [1, 3, 9, 27][reuses(full) as usize];
    let has_answer = full & ANSWERED != 0 || branch[SHORT] != 0;
    has_answer.then(|| u64::from(age * SCALE / worth).pow(2).ilog2() as u8)
}
