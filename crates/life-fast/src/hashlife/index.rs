//! A hash table of node numbers that threads can share without locks.
//!
//! A bucket has four slots. A slot has a node's number in its low bits, and bits of the node's hash
//! in the others, so that a search almost never reads a wrong node. An empty slot is 0. A full
//! bucket overflows into the next, and nothing is ever removed.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Release};

use crate::vector::prefetch_to_l1;

#[derive(Clone, Copy)]
pub(super) struct Index<'a> {
    buckets: &'a [[AtomicU32; 4]],
    number_mask: u32,
    /// Random, so that no file can be made whose nodes all collide.
    seed: [u64; 2],
    /// Whether other threads may insert too. Without them, insertion needs no atomic exchange.
    is_shared: bool,
}

impl<'a> Index<'a> {
    /// An index for as many nodes as there are words, which keeps it at most half full.
    pub fn new(words: &'a mut [u64], seed: [u64; 2], is_shared: bool) -> Self {
        let number_mask = (words.len().next_power_of_two() - 1) as u32;
        let slots: &mut [AtomicU32] = zerocopy::transmute_mut!(words);
        Self { buckets: slots.as_chunks().0, number_mask, seed, is_shared }
    }

    pub fn capacity(self) -> usize {
        2 * self.buckets.len()
    }

    /// Hashes the key of a node, with one wide multiplication for each two words.
    #[inline(always)]
    pub fn hash(self, key: &[u64]) -> u64 {
        let mut hash = 0_u64;
        for (factor, pair) in (1..).step_by(2).zip(key.as_chunks::<2>().0) {
            let [a, b] = [0, 1].map(|half| pair[half] ^ self.seed[half].wrapping_mul(factor));
            let product = u128::from(a) * u128::from(b);
            hash = hash.wrapping_add(product as u64 ^ (product >> 64) as u64);
        }
        hash
    }

    #[inline(always)]
    fn bucket_of(self, hash: u64) -> usize {
        (((hash >> 32) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        prefetch_to_l1(&self.buckets[self.bucket_of(hash)]);
    }

    /// The node that most likely has this hash, or 0. It looks at one bucket, with no branch.
    #[inline(always)]
    pub fn guess(self, hash: u64) -> u32 {
        let (bucket, tag) = (&self.buckets[self.bucket_of(hash)], hash as u32 & !self.number_mask);
        // Only a slot with this tag loses all its high bits.
        let [a, b, c, d] = bucket.each_ref().map(|slot| slot.load(Acquire) ^ tag);
        let least = a.min(b).min(c.min(d));
        std::hint::select_unpredictable(least <= self.number_mask, least, 0)
    }

    /// Returns the node that `is_equal` accepts, or else inserts and returns `new`, whose key must
    /// already be written.
    #[inline(always)]
    pub fn find_or_insert(self, hash: u64, new: u32, is_equal: impl Fn(u32) -> bool) -> u32 {
        let (mut bucket, tag) = (self.bucket_of(hash), hash as u32 & !self.number_mask);
        loop {
            for slot in &self.buckets[bucket] {
                let mut found = slot.load(Acquire);
                if found == 0 {
                    if !self.is_shared {
                        slot.store(tag | new, Release);
                        return new;
                    }
                    match slot.compare_exchange(0, tag | new, AcqRel, Acquire) {
                        Ok(_) => return new,
                        Err(theirs) => found = theirs,
                    }
                }
                if found ^ tag <= self.number_mask && is_equal(found ^ tag) {
                    return found ^ tag;
                }
            }
            bucket = if bucket + 1 == self.buckets.len() { 0 } else { bucket + 1 };
        }
    }
}
