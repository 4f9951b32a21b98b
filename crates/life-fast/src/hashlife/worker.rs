//! What one thread needs to make nodes.

use life_core::Leaf;

use super::kernel::Halves;
use super::node::{self, Id, LeafWords, Quarters};
use super::tables::{OutOfRoom, Reserved, Tables};

#[derive(Default)]
pub(super) struct Worker {
    pub reserved: Reserved,
    /// The questions that an interrupted step was in the middle of. Collection keeps them and their
    /// answers, so that the step can go on from there.
    pub pinned: Vec<Id>,
    /// The work that has not yet been added to the step's total.
    pub work: Work,
    /// Scratch memory.
    pub keys: Vec<[u64; 2]>,
    pub groups: Vec<Quarters>,
    pub halves: Vec<Halves>,
    pub middles: Vec<LeafWords>,
    spare_lists: Vec<Vec<Id>>,
}

/// An estimate of time, in nanoseconds. It comes from counting, so that a run on one thread always
/// makes the same choices.
#[derive(Clone, Copy, Default)]
pub(super) struct Work {
    pub all: u64,
    /// The part that went on nodes which could have been stepped further. A longer step saves it.
    pub on_short_spans: u64,
}

impl std::ops::AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.all += more.all;
        self.on_short_spans += more.on_short_spans;
    }
}

impl Worker {
    /// Lends `work` some empty lists, whose memory is reused.
    #[inline(always)]
    pub fn with_lists<const N: usize, T>(
        &mut self,
        work: impl FnOnce(&mut Self, &mut [Vec<Id>; N]) -> T,
    ) -> T {
        let mut lists = std::array::from_fn(|_| self.spare_lists.pop().unwrap_or_default());
        let outcome = work(self, &mut lists);
        lists.iter_mut().for_each(Vec::clear);
        self.spare_lists.extend(lists.into_iter().rev());
        outcome
    }

    pub fn branch(&mut self, tables: &Tables, quarters: Quarters) -> Result<Id, OutOfRoom> {
        let mut id = [0];
        tables.intern_branches(&[node::pack(&quarters)], &mut id, &mut self.reserved)?;
        Ok(id[0])
    }

    pub fn leaf(&mut self, tables: &Tables, cells: &Leaf) -> Result<Id, OutOfRoom> {
        let mut id = [0];
        tables.intern_leaves(&[node::pack(cells)], &mut id, &mut self.reserved)?;
        Ok(id[0])
    }

    /// Adds the branch for each of `self.keys` to `ids`.
    pub fn intern_keys(&mut self, tables: &Tables, ids: &mut Vec<Id>) -> Result<(), OutOfRoom> {
        let start = ids.len();
        ids.resize(start + self.keys.len(), 0);
        tables.intern_branches(&self.keys, &mut ids[start..], &mut self.reserved)
    }
}
