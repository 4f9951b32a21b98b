//! Garbage collection: mark the nodes to keep, and slide them together in their order.

use life_core::Result;

use super::memo;
use super::node::{self, Id, Kind, QUARTER_WORDS, Quarters};
use super::tables::Counts;

/// Called now and then during slow work. An error abandons that work.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> Result<()>;

/// The nodes to handle between two polls.
pub(super) const POLL_INTERVAL: usize = 1 << 20;

/// The nodes that will be kept.
pub(super) struct Marks<'a> {
    words: &'a mut [u64],
    counts: Counts,
    /// For each kind, a bit for each node.
    bits: [Vec<u64>; 2],
    kept: Counts,
}

impl<'a> Marks<'a> {
    pub fn new(words: &'a mut [u64], counts: Counts) -> Self {
        let mut bits = counts.0.map(|count| vec![0; count.div_ceil(64)]);
        bits.iter_mut().for_each(|bits| bits[0] = 1);
        Self { words, counts, bits, kept: Counts::FIRST }
    }

    pub fn kept_words(&self) -> usize {
        self.kept.words()
    }

    fn branch(&self, id: Id) -> &[u64] {
        &self.words[Kind::Branch.position(id, 0)..]
    }

    fn is_marked(&self, id: Id) -> bool {
        let (kind, number) = locate(id);
        self.bits[kind as usize][number / 64] >> (number % 64) & 1 == 1
    }

    /// Keeps a node and all that it is made of.
    #[inline(always)]
    pub fn keep(&mut self, id: Id) {
        if !self.is_marked(id) {
            self.keep_unmarked(id);
        }
    }

    fn keep_unmarked(&mut self, id: Id) {
        let (kind, number) = locate(id);
        self.bits[kind as usize][number / 64] |= 1 << (number % 64);
        self.kept.0[kind as usize] += 1;
        if kind == Kind::Branch {
            let quarters: Quarters = node::unpack(self.branch(id));
            quarters.into_iter().for_each(|quarter| self.keep(quarter));
        }
    }

    pub fn keep_with_answers(&mut self, branch: Id) {
        self.keep(branch);
        memo::answers(self.branch(branch)).into_iter().for_each(|answer| self.keep(answer));
    }

    /// Keeps answers in the order of their [rank](memo::rank), until `words` are kept in all.
    pub fn keep_useful(&mut self, now: u64, words: usize, poll: Poll) -> Result<()> {
        const UNANSWERED: u8 = u8::MAX;
        let rank_of = |id| memo::rank(self.branch(id), now).unwrap_or(UNANSWERED);
        let ranks: Vec<u8> = (0..self.counts.0[Kind::Branch as usize] as Id).map(rank_of).collect();
        let mut is_present = [false; 256];
        ranks.iter().for_each(|&rank| is_present[usize::from(rank)] = true);

        for rank in (0..UNANSWERED).filter(|&rank| is_present[usize::from(rank)]) {
            for (first, ranks) in (0..).step_by(POLL_INTERVAL).zip(ranks.chunks(POLL_INTERVAL)) {
                for (id, _) in (first..).zip(ranks).filter(|&(_, &found)| found == rank) {
                    if self.kept_words() >= words {
                        return Ok(());
                    }
                    self.keep_with_answers(id as Id);
                }
                if first > 0 {
                    poll()?;
                }
            }
        }
        Ok(())
    }

    /// Removes the other nodes. A branch keeps its answer if that node is kept too. Returns the new
    /// counts, and the new id of `root`.
    pub fn compact(self, root: Id) -> (Counts, Id) {
        let kept_before = self.bits.each_ref().map(|bits| {
            let counts = bits.iter().map(|word| word.count_ones());
            counts
                .scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count)))
                .collect::<Vec<_>>()
        });
        let new_id = |id: Id| {
            let (kind, number) = locate(id);
            let word = self.bits[kind as usize][number / 64];
            let below = word & ((1 << (number % 64)) - 1);
            let number_now = kept_before[kind as usize][number / 64] + below.count_ones();
            (word >> (number % 64) & 1 == 1).then_some(kind.id(number_now))
        };
        let length = self.words.len();
        for kind in Kind::BOTH {
            let kept = (0..self.counts.0[kind as usize] as u32).filter(|&number| {
                self.bits[kind as usize][number as usize / 64] >> (number % 64) & 1 == 1
            });
            for (new, old) in (0..).zip(kept) {
                let (from, to) = (kind.position(old, length), kind.position(new, length));
                self.words.copy_within(from..from + kind.words(), to);
                if kind == Kind::Branch {
                    let branch = &mut self.words[to..];
                    let mut quarters: Quarters = node::unpack(branch);
                    quarters.iter_mut().for_each(|id| *id = new_id(*id).unwrap_or(0));
                    branch[..QUARTER_WORDS]
                        .copy_from_slice(&node::pack::<QUARTER_WORDS>(&quarters));
                    memo::renumber(branch, new_id);
                }
            }
        }
        (self.kept, new_id(root).unwrap_or(0))
    }
}

fn locate(id: Id) -> (Kind, usize) {
    (Kind::of(id), Kind::of(id).number(id) as usize)
}
