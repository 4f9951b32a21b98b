//! The memory of the nodes and their indexes, and making room in it within the budget.
//!
//! | Share of the budget | Use |
//! |---|---|
//! | 10/16 | The array of nodes |
//! | 5/16 of that | The two indexes, at their largest |
//! | The rest | Lists of questions, and a smaller array while it is copied to a larger |
//!
//! The indexes give way to the marks of a collection, and to a copy of a large board's tree.

use std::hash::BuildHasher;
use std::sync::{Mutex, MutexGuard, PoisonError};

use foldhash::quality::RandomState;
use life_core::{Error, Leaf, MemoryBudget, Result};
use rayon::prelude::*;

use super::collect::{Marks, Poll};
use super::index::Index;
use super::node::{self, BRANCH_WORDS, Id, Kind, LEAF_WORDS, Quarters};
use super::tables::{Clock, Counts, Tables};
use super::worker::Worker;
use crate::words::Words;

const WORDS_PER_KIB: usize = 1024 / 8;
const WORDS_PER_MIB: usize = 1024 * WORDS_PER_KIB;

/// The sizes that the array goes through, in words. The system gives it memory only as it fills, so
/// large steps cost nothing, and save copying.
const SIZES: [usize; 4] =
    [128 * WORDS_PER_KIB, 2 * WORDS_PER_MIB, 256 * WORDS_PER_MIB, 1024 * WORDS_PER_MIB];

/// Beyond the last of those, the array doubles only after it has been collected this often.
const COLLECTIONS_PER_DOUBLING: u32 = 4;

/// The clock of last uses ticks this often while the array fills.
const TICKS_PER_FILL: usize = 32;

const MIN_WORDS: usize = 2 * WORDS_PER_KIB;

/// An index has a word for each node and two in a bucket, so the array holds whole pairs of leaves.
const SIZE_UNIT: usize = 2 * LEAF_WORDS;

/// Ids have 31 bits for each kind.
const MAX_WORDS: u64 = 1 << 32;

/// How [`Store::make_room`] has made it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    Grown,
    Collected,
    /// The pinned questions did not fit, and are gone.
    Cleared,
}

pub(super) struct Store {
    /// Branches from the front, and leaves from the back, so that they share one limit.
    words: Words,
    counts: Counts,
    /// For each kind, its index. That is `None` until it has been built for `capacities`.
    indexes: Mutex<[Option<Words>; 2]>,
    capacities: [usize; 2],
    /// The clock of last uses, when the array was last copied or collected.
    first_tick: u64,
    /// How many more times the array is to be collected rather than doubled, once it is large.
    collections_before_doubling: u32,
    seed: [u64; 2],
    nodes_per_poll: usize,
    pub memory: MemoryBudget,
    /// The calling thread's worker, and those of the others.
    worker: Worker,
    spare_workers: Vec<Worker>,
}

impl Store {
    pub fn new(memory: MemoryBudget, nodes_per_poll: usize) -> Result<Self> {
        memory.check(budget_for(MIN_WORDS))?;
        let length = size_within(SIZES[0], memory);
        Ok(Self {
            words: Words::zeros_for_random_access(length)?,
            counts: Counts::FIRST,
            indexes: Mutex::default(),
            capacities: Kind::BOTH.map(|kind| length / kind.words()),
            first_tick: 1,
            collections_before_doubling: COLLECTIONS_PER_DOUBLING,
            seed: [0, 1].map(|half| RandomState::default().hash_one(half) | 1),
            nodes_per_poll,
            memory,
            worker: Worker::default(),
            spare_workers: Vec::new(),
        })
    }

    /// The size of the array of nodes.
    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    /// The memory to count as in use.
    pub fn bytes(&self) -> u64 {
        8 * (self.words.len() + self.capacities.iter().sum::<usize>()) as u64
    }

    /// The error for nodes that do not fit.
    pub fn out_of_memory(&self) -> Error {
        let limit = self.memory.limit();
        let needed = budget_for(self.words.len().saturating_mul(2));
        Error::OutOfMemory { needed, budget: (needed > limit).then_some(limit) }
    }

    pub fn quarters(&self, id: Id) -> Quarters {
        node::unpack(&self.words[Kind::Branch.position(id, 0)..])
    }

    pub fn leaf(&self, id: Id) -> Leaf {
        node::unpack(&self.words[Kind::Leaf.position(Kind::Leaf.number(id), self.words.len())..])
    }

    /// Lends `work` the tables, for this many threads to add nodes to, with the calling thread's
    /// worker and the others.
    pub fn with_tables<T>(
        &mut self,
        threads: usize,
        poll: Poll,
        work: impl FnOnce(&Tables, &mut Worker, &mut Vec<Worker>) -> T,
    ) -> Result<T> {
        for kind in Kind::BOTH {
            if self.indexes()[kind as usize].is_none() {
                self.release_reserved();
                let index = self.build_index(kind, threads, poll)?;
                self.indexes()[kind as usize] = Some(index);
            }
        }
        let (length, clock_ticks) = (self.words.len(), !self.grows_freely());
        let words_per_tick = if clock_ticks { length.div_ceil(TICKS_PER_FILL) } else { usize::MAX };
        let clock = Clock { first_tick: self.first_tick, words_per_tick };
        let indexes =
            self.indexes.get_mut().unwrap_or_else(PoisonError::into_inner).each_mut().map(
                |words| {
                    Index::new(words.as_deref_mut().unwrap_or_default(), self.seed, threads > 1)
                },
            );
        let tables = Tables::new(&mut self.words, indexes, self.counts, clock);
        self.worker.pinned.clear();
        self.spare_workers.iter_mut().for_each(|worker| worker.pinned.clear());
        let outcome = work(&tables, &mut self.worker, &mut self.spare_workers);
        self.counts = tables.into_counts();
        Ok(outcome)
    }

    fn indexes(&self) -> MutexGuard<'_, [Option<Words>; 2]> {
        self.indexes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Gives up the memory of the indexes until they are next needed.
    pub fn free_indexes(&self) {
        *self.indexes() = [None, None];
    }

    /// No numbers may be reserved, or what was once in their nodes would be indexed.
    fn build_index(&self, kind: Kind, threads: usize, poll: Poll) -> Result<Words> {
        const BLOCK: usize = 64;
        const NODES_PER_JOB: usize = 1 << 14;
        let mut slots = Words::zeros_for_random_access(self.capacities[kind as usize])?;
        let (words, count) = (&*self.words, self.counts.0[kind as usize]);
        let is_shared = threads > 1 && count > NODES_PER_JOB;
        let index = Index::new(&mut slots, self.seed, is_shared);
        let insert_block = |first: usize| {
            let (mut entries, mut length) = ([(0, 0); BLOCK], 0);
            for number in first as u32..count.min(first + BLOCK) as u32 {
                let key = &words[kind.position(number, words.len())..][..kind.key_words()];
                // Numbers that were reserved and never used are blank.
                if key.iter().any(|&word| word != 0) {
                    entries[length] = (index.hash(key), number);
                    index.prefetch(entries[length].0);
                    length += 1;
                }
            }
            for &(hash, number) in &entries[..length] {
                index.find_or_insert(hash, number, |_| false);
            }
        };
        for first in (0..count).step_by(self.nodes_per_poll) {
            let numbers = first..count.min(first + self.nodes_per_poll);
            if first > 0 {
                poll()?;
            }
            if is_shared {
                let blocks = numbers.into_par_iter().step_by(BLOCK);
                blocks.with_min_len(NODES_PER_JOB / BLOCK).for_each(insert_block);
            } else {
                numbers.step_by(BLOCK).for_each(insert_block);
            }
        }
        Ok(slots)
    }

    /// Makes room after the tables were full, by growing or else by collecting. A collection keeps
    /// `root`, whose id it changes, and the pinned questions. With `keeps_answers` it also keeps
    /// the most useful answers.
    pub fn make_room(&mut self, root: &mut Id, keeps_answers: bool, poll: Poll) -> Result<Room> {
        self.release_reserved();
        let length = self.words.len();
        let after = |kind| self.counts.after_reserving(kind, length);
        if Kind::BOTH.into_iter().all(|kind| after(kind).words() <= length) {
            for (kind, after) in Kind::BOTH.map(|kind| (kind, after(kind))) {
                if after.0[kind as usize] > self.capacities[kind as usize] {
                    self.grow_index(kind);
                }
            }
            return Ok(Room::Grown);
        }
        let must_grow = self.collections_before_doubling == 0 || !keeps_answers;
        if (self.grows_freely() || must_grow) && self.grow(poll)? {
            return Ok(Room::Grown);
        }
        self.collect(root, keeps_answers, poll)
    }

    /// Whether the array will grow when it is full, with no need to know which nodes are in use.
    fn grows_freely(&self) -> bool {
        self.words.len()
            < size_within(SIZES[SIZES.len() - 1], self.memory).min(SIZES[SIZES.len() - 1])
    }

    /// Blanks the nodes that are reserved but unused, since they may hold anything.
    fn release_reserved(&mut self) {
        let length = self.words.len();
        for worker in self.spare_workers.iter_mut().chain([&mut self.worker]) {
            for (kind, unused) in Kind::BOTH.into_iter().zip(std::mem::take(&mut worker.reserved)) {
                for number in unused {
                    self.words[kind.position(number, length)..][..kind.words()].fill(0);
                }
            }
        }
    }

    fn grow_index(&mut self, kind: Kind) {
        // Each size costs a pass over the nodes, so skip some while the memory is little.
        const SMALL: usize = 1 << 20;
        let capacity = &mut self.capacities[kind as usize];
        let wanted = capacity.saturating_mul(if *capacity < SMALL { 4 } else { 2 });
        *capacity = wanted.min(self.words.len() / kind.words());
        self.indexes()[kind as usize] = None;
    }

    /// Moves the nodes to a larger array, and returns whether there was room for one.
    fn grow(&mut self, poll: Poll) -> Result<bool> {
        let old = self.words.len();
        let wanted = SIZES.into_iter().find(|&size| size > old).unwrap_or(old.saturating_mul(2));
        let length = size_within(wanted, self.memory);
        Ok(length > old && self.move_to_array(length, poll)?)
    }

    /// Checks that a board which is all of the nodes is not too large.
    pub fn check_first_board(&self) -> Result<()> {
        if self.counts.words() > self.max_root_words() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// Keeps only `root`, whose id it changes, and in as little memory as it can.
    pub fn shrink_to(&mut self, root: &mut Id) -> Result<()> {
        let poll = &mut || Ok(());
        self.release_reserved();
        self.free_indexes();
        let marks = Marks::new(&mut self.words, self.counts, *root, self.nodes_per_poll);
        marks.compact(&mut self.counts, root, poll)?;
        let length = self.counts.words().max(MIN_WORDS).next_multiple_of(SIZE_UNIT);
        if length < self.words.len() && self.move_to_array(length, poll)? {
            self.capacities = Kind::BOTH.map(|kind| length / kind.words());
        }
        Ok(())
    }

    /// Returns whether there was room for an array of this many words.
    fn move_to_array(&mut self, length: usize, poll: Poll) -> Result<bool> {
        let old = self.words.len();
        if self.memory.check(8 * (old as u64 + length as u64)).is_err() {
            return Ok(false);
        } else if self.bytes() + 8 * length as u64 > self.memory.limit() {
            self.free_indexes();
        }
        let Ok(mut words) = Words::zeros_for_random_access(length) else { return Ok(false) };
        let [front, back] = Kind::BOTH.map(|kind| self.counts.0[kind as usize] * kind.words());
        for (from, to, count) in [(0, 0, front), (old - back, length - back, back)] {
            let parts = self.words[from..][..count].chunks(self.nodes_per_poll * BRANCH_WORDS);
            for (index, (source, target)) in
                parts.zip(words[to..].chunks_mut(self.nodes_per_poll * BRANCH_WORDS)).enumerate()
            {
                if index > 0 {
                    poll()?;
                }
                target[..source.len()].copy_from_slice(source);
            }
        }
        (self.words, self.collections_before_doubling) = (words, COLLECTIONS_PER_DOUBLING);
        self.first_tick += TICKS_PER_FILL as u64;
        Ok(true)
    }

    /// The board itself must leave room for the copy of it that is made to read it.
    fn max_root_words(&self) -> usize {
        size_within(usize::MAX, self.memory) / 3
    }

    fn collect(&mut self, root: &mut Id, keeps_answers: bool, poll: Poll) -> Result<Room> {
        let (length, now) = (self.words.len(), self.first_tick + TICKS_PER_FILL as u64);
        // Keeping more than this would leave too little room to make progress in.
        let most = length / 4 * 3;
        // The ids will change, and the marks can use the memory of the indexes.
        self.free_indexes();
        let mut marks = Marks::new(&mut self.words, self.counts, *root, self.nodes_per_poll);
        let root_words = marks.kept_words();
        let pinned =
            self.spare_workers.iter().chain([&self.worker]).flat_map(|worker| &worker.pinned);
        pinned.for_each(|&id| marks.keep_with_answers(id));
        let needed = marks.kept_words();
        let room = if needed <= most { Room::Collected } else { Room::Cleared };
        if room == Room::Cleared {
            if self.grow(poll)? {
                return Ok(Room::Grown);
            }
            marks = Marks::new(&mut self.words, self.counts, *root, self.nodes_per_poll);
        } else if keeps_answers {
            // Keeping more makes collections more frequent, which pays only if there can be no
            // growth.
            let can_grow = size_within(usize::MAX, self.memory) > length;
            marks.keep_useful(now, if can_grow { length / 2 } else { most }, poll)?;
        }
        self.first_tick = now;
        marks.compact(&mut self.counts, root, poll)?;
        // A crowded array grows at the next chance.
        let wait = if needed > length / 4 { 0 } else { self.collections_before_doubling };
        self.collections_before_doubling = wait.saturating_sub(1);
        if root_words > self.max_root_words() { Err(self.out_of_memory()) } else { Ok(room) }
    }
}

/// The budget in bytes that allows an array of this many words.
fn budget_for(words: usize) -> u64 {
    (words as u64 * 8).saturating_mul(16).div_ceil(10)
}

/// The `wanted` size of the array, or the largest that the budget allows. An array that is over a
/// quarter of the largest might not fit beside it, so it takes that size at once.
fn size_within(wanted: usize, memory: MemoryBudget) -> usize {
    let largest =
        (memory.limit() / 16 * 10 / 8).min(MAX_WORDS).min(usize::MAX as u64 / 32) as usize;
    let size = if wanted > largest / 4 { largest } else { wanted };
    size - size % SIZE_UNIT
}
