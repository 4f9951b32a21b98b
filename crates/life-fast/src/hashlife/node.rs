//! The words of a node.

use life_core::Quadtree;

/// 0 is the empty node of every level. Branches count up from there, and leaves count down.
pub(super) type Id = u32;

/// The north-west, north-east, south-west and south-east quarters of a branch.
pub(super) type Quarters = [Id; 4];

/// The level of the lowest branches, whose quarters are leaves.
pub(super) const LOWEST_BRANCH: u32 = Quadtree::LEAF_LEVEL + 1;

/// A branch has its quarters in two words, and its [`memo`](super::memo) in two more.
pub(super) const BRANCH_WORDS: usize = 4;
pub(super) const QUARTER_WORDS: usize = 2;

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
        [QUARTER_WORDS, LEAF_WORDS][self as usize]
    }

    /// The id of the node with this number.
    #[inline(always)]
    pub fn id(self, number: u32) -> Id {
        if self == Self::Leaf { number.wrapping_neg() } else { number }
    }

    /// The inverse of [`id`](Self::id).
    #[inline(always)]
    pub fn number(self, id: Id) -> u32 {
        self.id(id)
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
    std::array::from_fn(|index| {
        u64::from(halves[2 * index]) | u64::from(halves[2 * index + 1]) << 32
    })
}

#[inline(always)]
pub(super) fn unpack<const HALVES: usize>(words: &[u64]) -> [u32; HALVES] {
    std::array::from_fn(|index| (words[index / 2] >> (index % 2 * 32)) as u32)
}
