//! The nodes as the threads of a step see them, and *interning*: finding the one node with given
//! contents, or adding it.

use std::ops::Range;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use crossbeam_utils::CachePadded;
use life_core::Leaf;
use zerocopy::{FromBytes, IntoBytes};

use super::index::Index;
use super::node::{self, BRANCH_WORDS, Id, Kind, LEAF_WORDS, LeafWords, Quarters};
use crate::vector::prefetch_to_l1;

/// The time that a node records when it is used. It is measured in words of the array filled.
#[derive(Clone, Copy)]
pub(super) struct Clock {
    pub first_tick: u64,
    pub words_per_tick: usize,
}

impl Clock {
    fn at(self, counts: Counts) -> u64 {
        self.first_tick + (counts.words() / self.words_per_tick) as u64
    }
}

/// There is no room for another node until the tables have grown or been collected.
pub(super) struct OutOfRoom;

/// For each [`Kind`], the numbers that one thread has reserved and not yet used.
pub(super) type Reserved = [Range<u32>; 2];

/// The nodes that are in use or reserved.
#[derive(Clone, Copy)]
pub(super) struct Counts(pub [usize; 2]);

impl Counts {
    /// Only the empty nodes.
    pub const FIRST: Self = Self([1, 1]);

    pub fn words(self) -> usize {
        self.0[0] * BRANCH_WORDS + self.0[1] * LEAF_WORDS
    }

    /// The counts after one more reservation, in an array of this many words.
    pub fn after_reserving(mut self, kind: Kind, length: usize) -> Self {
        const MAX_RESERVED_WORDS: usize = 4096;
        self.0[kind as usize] += (length / 256).min(MAX_RESERVED_WORDS).div_ceil(kind.words());
        self
    }
}

pub(super) struct Tables<'a> {
    words: &'a [AtomicU64],
    indexes: [Index<'a>; 2],
    counts: CachePadded<Mutex<Counts>>,
    clock: Clock,
    now: AtomicU64,
}

impl<'a> Tables<'a> {
    pub fn new(
        words: &'a mut [u64],
        indexes: [Index<'a>; 2],
        counts: Counts,
        clock: Clock,
    ) -> Self {
        let now = AtomicU64::new(clock.at(counts));
        // On 32-bit x86 an atomic needs more alignment than a plain word, so this is checked here.
        let words = <[AtomicU64]>::mut_from_bytes(words.as_mut_bytes()).expect("aligned words");
        Self { words, indexes, counts: Mutex::new(counts).into(), clock, now }
    }

    pub fn into_counts(self) -> Counts {
        self.counts.into_inner().into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// The time to record for a use of a node.
    pub fn now(&self) -> u64 {
        self.now.load(Relaxed)
    }

    #[inline(always)]
    pub fn branch(&self, id: Id) -> &'a [AtomicU64; BRANCH_WORDS] {
        &self.words.as_chunks().0[id as usize]
    }

    #[inline(always)]
    pub fn quarters(&self, id: Id) -> Quarters {
        node::unpack(&load::<2>(self.branch(id)))
    }

    #[inline(always)]
    pub fn leaf(&self, id: Id) -> &'a [AtomicU64] {
        node_at(self.words, Kind::Leaf, Kind::Leaf.number(id))
    }

    pub fn leaf_rows(&self, id: Id) -> Leaf {
        node::unpack(&load::<LEAF_WORDS>(self.leaf(id)))
    }

    /// Overwrites `ids` with the branch for each of `keys`.
    pub fn intern_branches(
        &self,
        keys: &[[u64; 2]],
        ids: &mut [Id],
        reserved: &mut Reserved,
    ) -> Result<(), OutOfRoom> {
        self.intern(Kind::Branch, keys, ids, reserved)
    }

    /// Overwrites `ids` with the leaf for each of `keys`.
    pub fn intern_leaves(
        &self,
        keys: &[LeafWords],
        ids: &mut [Id],
        reserved: &mut Reserved,
    ) -> Result<(), OutOfRoom> {
        self.intern(Kind::Leaf, keys, ids, reserved)
    }

    /// Each pass over a block starts the reads from memory that the next pass needs. Only the last
    /// pass, over the few keys that are new, has branches that depend on the data.
    #[inline(always)]
    fn intern<const N: usize>(
        &self,
        kind: Kind,
        keys: &[[u64; N]],
        ids: &mut [Id],
        reserved: &mut Reserved,
    ) -> Result<(), OutOfRoom> {
        const BLOCK: usize = 64;
        let (words, index) = (self.words, self.indexes[kind as usize]);
        let has_key = |number: u32, key: &[u64; N]| {
            let found: [u64; N] = load(node_at(words, kind, number));
            found.iter().zip(key).fold(0, |differences, (a, b)| differences | (a ^ b)) == 0
        };
        let (mut hashes, mut missed) = ([0; BLOCK], [0_u8; BLOCK]);
        for (keys, ids) in keys.chunks(BLOCK).zip(ids.chunks_mut(BLOCK)) {
            for (hash, key) in hashes.iter_mut().zip(keys) {
                *hash = index.hash(key);
                index.prefetch(*hash);
            }
            for (id, &hash) in ids.iter_mut().zip(&hashes) {
                let number = index.guess(hash);
                prefetch_node(node_at(words, kind, number));
                *id = kind.id(number);
            }
            let mut misses = 0;
            for (position, (&id, key)) in ids.iter().zip(keys).enumerate() {
                missed[misses % BLOCK] = position as u8;
                misses += usize::from(!has_key(kind.number(id), key));
            }
            for position in missed[..misses].iter().map(|&position| usize::from(position)) {
                let (key, unused) = (&keys[position], &mut reserved[kind as usize]);
                if *key == [0; N] {
                    // The empty node is not in the index, and was guessed wrong.
                    ids[position] = 0;
                    continue;
                } else if unused.start == unused.end {
                    *unused = self.reserve(kind)?;
                }
                for (offset, word) in node_at(words, kind, unused.start).iter().enumerate() {
                    word.store(key.get(offset).copied().unwrap_or(0), Relaxed);
                }
                let number =
                    index.find_or_insert(hashes[position], unused.start, |old| has_key(old, key));
                unused.start += u32::from(number == unused.start);
                ids[position] = kind.id(number);
            }
        }
        Ok(())
    }

    #[cold]
    fn reserve(&self, kind: Kind) -> Result<Range<u32>, OutOfRoom> {
        let mut counts = self.counts.lock().unwrap_or_else(PoisonError::into_inner);
        let after = counts.after_reserving(kind, self.words.len());
        let [start, end] = [*counts, after].map(|counts| counts.0[kind as usize]);
        if after.words() > self.words.len() || end > self.indexes[kind as usize].capacity() {
            return Err(OutOfRoom);
        }
        *counts = after;
        let now = self.clock.at(after);
        if now != self.now() {
            self.now.store(now, Relaxed);
        }
        Ok(start as u32..end as u32)
    }
}

#[inline(always)]
fn node_at(words: &[AtomicU64], kind: Kind, number: u32) -> &[AtomicU64] {
    match kind {
        Kind::Branch => &words.as_chunks::<BRANCH_WORDS>().0[number as usize],
        Kind::Leaf => &words[kind.position(number, words.len())..][..LEAF_WORDS],
    }
}

/// A key never changes once another thread can know of it, so its loads need no ordering.
#[inline(always)]
fn load<const N: usize>(words: &[AtomicU64]) -> [u64; N] {
    std::array::from_fn(|index| words[index].load(Relaxed))
}

#[inline(always)]
pub(super) fn prefetch_node(node: &[AtomicU64]) {
    node.iter().step_by(8).for_each(prefetch_to_l1);
}
