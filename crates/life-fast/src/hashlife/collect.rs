//! Garbage collection: mark the nodes to keep, and slide them together in their order.

use life_core::Result;

use super::memo;
use super::node::{self, Id, Kind, QUARTER_WORDS, Quarters};
use super::tables::Counts;

/// Called now and then during slow work. An error abandons that work.
pub(crate) type Poll<'a> = &'a mut dyn FnMut() -> Result<()>;

/// Cancelling a compaction loses every answer, so it is finished if no more polls than this remain.
const POLLS_WORTH_FINISHING: usize = 16;

/// For each kind, a bit for each node.
type Bits = [Vec<u64>; 2];

/// The nodes that will be kept.
pub(super) struct Marks<'a> {
    words: &'a mut [u64],
    counts: Counts,
    nodes_per_poll: usize,
    bits: Bits,
    kept: Counts,
    /// The nodes that the root is made of.
    root_bits: Bits,
}

impl<'a> Marks<'a> {
    /// Marks that keep only `root`. `nodes_per_poll` is a multiple of 64.
    pub fn new(words: &'a mut [u64], counts: Counts, root: Id, nodes_per_poll: usize) -> Self {
        let mut bits = counts.0.map(|count| vec![0; count.div_ceil(64)]);
        bits.iter_mut().for_each(|bits| bits[0] = 1);
        let (kept, root_bits) = (Counts::FIRST, Bits::default());
        let mut marks = Self { words, counts, nodes_per_poll, bits, kept, root_bits };
        marks.keep(root);
        Self { root_bits: marks.bits.clone(), ..marks }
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
    fn keep(&mut self, id: Id) {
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
        let (branches, block) = (self.counts.0[Kind::Branch as usize], self.nodes_per_poll);
        let (mut ranks, mut is_present) = (Vec::with_capacity(branches), [false; 256]);
        for id in 0..branches {
            if id % block == block - 1 {
                poll()?;
            }
            let rank = memo::rank(self.branch(id as Id), now).unwrap_or(UNANSWERED);
            is_present[usize::from(rank)] = true;
            ranks.push(rank);
        }

        for rank in (0..UNANSWERED).filter(|&rank| is_present[usize::from(rank)]) {
            for (first, ranks) in (0..).step_by(block).zip(ranks.chunks(block)) {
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

    /// Removes the other nodes, and updates `counts` and `root`. A branch keeps its answer if that
    /// node is kept too.
    ///
    /// Half-moved nodes cannot be left. So if `poll` fails, only the root's nodes go on moving, and
    /// then all the others are removed.
    pub fn compact(self, counts: &mut Counts, root: &mut Id, poll: Poll) -> Result<()> {
        let Self { words, nodes_per_poll, bits, root_bits, .. } = self;
        let ids = NewIds::new(&bits);
        let mut polls_left = self.counts.0.iter().sum::<usize>() / nodes_per_poll;
        let mut outcome = Ok(());
        for kind in Kind::BOTH {
            for group in 0..bits[kind as usize].len() {
                if group % (nodes_per_poll / 64) == 0 && polls_left > POLLS_WORTH_FINISHING {
                    (outcome, polls_left) = (outcome.and_then(|()| poll()), polls_left - 1);
                }
                let to_move = if outcome.is_ok() { &bits } else { &root_bits };
                let mut to_move = to_move[kind as usize][group];
                while to_move != 0 {
                    ids.move_node(words, kind, 64 * group as u32 + to_move.trailing_zeros());
                    to_move &= to_move - 1;
                }
            }
        }
        (*counts, *root) = (self.kept, ids.get(*root).unwrap_or(0));
        if outcome.is_err() {
            let only_root = Marks::new(words, *counts, *root, nodes_per_poll);
            only_root.compact(counts, root, &mut || Ok(()))?;
        }
        outcome
    }
}

/// The ids that the marked nodes have once the others are gone.
struct NewIds<'a> {
    bits: &'a Bits,
    /// For each word of `bits`, the marks in the words before it.
    marks_before: [Vec<u32>; 2],
}

impl<'a> NewIds<'a> {
    fn new(bits: &'a Bits) -> Self {
        let marks_before = bits.each_ref().map(|bits| {
            let counts = bits.iter().map(|word| word.count_ones());
            counts.scan(0, |sum, count| Some(std::mem::replace(sum, *sum + count))).collect()
        });
        Self { bits, marks_before }
    }

    #[inline(always)]
    fn get(&self, id: Id) -> Option<Id> {
        let (kind, number) = locate(id);
        let word = self.bits[kind as usize][number / 64];
        let below = word & ((1 << (number % 64)) - 1);
        let new_number = self.marks_before[kind as usize][number / 64] + below.count_ones();
        (word >> (number % 64) & 1 == 1).then_some(kind.id(new_number))
    }

    /// Moves a marked node to its new place, and changes the ids in it.
    #[inline(always)]
    fn move_node(&self, words: &mut [u64], kind: Kind, number: u32) {
        let new_number = kind.number(self.get(kind.id(number)).unwrap_or(0));
        let [from, to] = [number, new_number].map(|number| kind.position(number, words.len()));
        words.copy_within(from..from + kind.words(), to);
        if kind == Kind::Branch {
            let branch = &mut words[to..];
            let quarters: Quarters = node::unpack(branch);
            let quarters = quarters.map(|id| self.get(id).unwrap_or(0));
            branch[..QUARTER_WORDS].copy_from_slice(&node::pack::<QUARTER_WORDS>(&quarters));
            memo::renumber(branch, |id| self.get(id));
        }
    }
}

fn locate(id: Id) -> (Kind, usize) {
    (Kind::of(id), Kind::of(id).number(id) as usize)
}
