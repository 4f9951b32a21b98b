//! The words of a node.

use life_core::{Leaf, Quadtree};

/// 0 is the empty node of every level. Branches count up from there, and leaves count down.
pub(super) type Id = u32;

/// The north-west, north-east, south-west and south-east quarters of a branch.
pub(super) type Quarters = [Id; 4];

/// The level of the lowest branches, whose quarters are leaves.
pub(super) const LOWEST_BRANCH: u32 = Quadtree::LEAF_LEVEL + 1;

/// A branch has its quarters in two words, then its [`Memo`], then its [`History`].
pub(super) const BRANCH_WORDS: usize = 4;
pub(super) const MEMO: usize = 2;
pub(super) const HISTORY: usize = 3;

/// A leaf has two rows in each word, the upper in the low half.
pub(super) const LEAF_WORDS: usize = 16;
pub(super) type LeafWords = [u64; LEAF_WORDS];

/// Each kind of node has numbers and an index of its own.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Branch,
    Leaf,
}

impl Kind {
    pub const BOTH: [Self; 2] = [Self::Branch, Self::Leaf];

    pub fn of(id: Id) -> Self {
        if id.cast_signed() < 0 { Self::Leaf } else { Self::Branch }
    }

    /// The size of a node.
    pub const fn words(self) -> usize {
        [BRANCH_WORDS, LEAF_WORDS][self as usize]
    }

    /// The words at the start of a node that say which cells it has.
    pub const fn key_words(self) -> usize {
        [MEMO, LEAF_WORDS][self as usize]
    }

    /// The id of the node with this number, or the number of the node with this id.
    #[inline(always)]
    pub fn id(self, number: u32) -> Id {
        if self == Self::Leaf { number.wrapping_neg() } else { number }
    }

    /// Where the node with this number starts, in an array of `length` words.
    #[inline(always)]
    pub fn position(self, number: u32, length: usize) -> usize {
        match self {
            Self::Branch => number as usize * BRANCH_WORDS,
            Self::Leaf => length - (number as usize + 1) * LEAF_WORDS,
        }
    }
}

#[inline(always)]
pub(super) fn pack<const WORDS: usize>(halves: &[u32]) -> [u64; WORDS] {
    std::array::from_fn(|index| u64::from(halves[2 * index]) | u64::from(halves[2 * index + 1]) << 32)
}

#[inline(always)]
pub(super) fn unpack<const HALVES: usize>(words: &[u64]) -> [u32; HALVES] {
    std::array::from_fn(|index| (words[index / 2] >> (index % 2 * 32)) as u32)
}

pub(super) fn leaf_rows(words: &[u64]) -> Leaf {
    unpack(words)
}

/// Hashes the key of a node, with one wide multiplication for each two words.
#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    const ODD_CONSTANTS: [u64; 2] = [0x9e37_79b9_7f4a_7c15, 0xd6e8_feb8_6659_fd93];
    let mut hash = 0_u64;
    for (factor, pair) in (1..).step_by(2).zip(key.as_chunks::<2>().0) {
        let [a, b] = [0, 1].map(|half| pair[half] ^ ODD_CONSTANTS[half].wrapping_mul(factor));
        let product = u128::from(a) * u128::from(b);
        hash = hash.wrapping_add(product as u64 ^ (product >> 64) as u64);
    }
    hash
}

/// A branch's answer, and the span of generations that it is for. They share a word, so that a
/// thread never sees one without the other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Memo(pub u64);

impl Memo {
    pub const NONE: Self = Self(0);

    /// A span is stored like a float, and so can have only this many significant bits.
    pub const SPAN_BITS: u32 = 24;

    const IN_PROGRESS: u64 = 1 << 32;

    /// The span must not be 0.
    pub fn new(span: u64, answer: Id) -> Self {
        let exponent = span.trailing_zeros();
        debug_assert!(span >> exponent < 1 << Self::SPAN_BITS);
        Self(span >> exponent << 40 | u64::from(exponent) << 33).with_answer(answer)
    }

    /// Says that a thread is working on the answer for this span.
    pub fn in_progress(span: u64) -> Self {
        Self(Self::new(span, 0).0 | Self::IN_PROGRESS)
    }

    #[inline(always)]
    pub fn answer(self) -> Id {
        self.0 as Id
    }

    #[inline(always)]
    pub fn with_answer(self, answer: Id) -> Self {
        Self(self.0 >> 32 << 32 | u64::from(answer))
    }

    /// Whether both are finished answers for one span.
    #[inline(always)]
    pub fn has_span_of(self, other: Self) -> bool {
        self.0 >> 32 == other.0 >> 32
    }
}

/// What a collection needs to know about a question: the tick of its last use, in how many later
/// ticks its answer has been reused, and its level.
#[derive(Clone, Copy)]
pub(super) struct History(pub u64);

impl History {
    const MAX_REUSES: u64 = 3;

    #[inline(always)]
    pub fn is_from(self, now: u64) -> bool {
        self.0 >= now << 8
    }

    #[inline(always)]
    pub fn after_use(self, now: u64, level: u32, is_reuse: bool) -> Self {
        let reuses = (self.reuses() + u64::from(is_reuse)).min(Self::MAX_REUSES);
        Self(now << 8 | reuses << 6 | u64::from(level - LOWEST_BRANCH))
    }

    fn reuses(self) -> u64 {
        self.0 >> 6 & Self::MAX_REUSES
    }

    /// A rank below 64, which is low for an answer that is worth keeping. That is one which was used
    /// lately, or often, or is of a high level and so took long to work out. Most answers are never
    /// used again, so going by age alone would fill the memory with those.
    pub fn rank(self, now: u64) -> u8 {
        const SCALE: u32 = 64 * 27;
        let age = now.saturating_sub(self.0 >> 8).min(1 << 16) as u32 + 1;
        let worth = (self.0 as u32 % 64 + 1) * [1, 3, 9, 27][self.reuses() as usize];
        u64::from(age * SCALE / worth).pow(2).ilog2() as u8
    }
}
