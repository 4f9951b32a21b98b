//! Working out new questions from those of the level below, a whole list at a time.

use super::kernel::Kernel;
use super::memo::Ask;
use super::node::{self, Id, LOWEST_BRANCH, Quarters};
use super::solver::{Settings, Solver, Stop};
use super::tables::{OutOfRoom, Tables, prefetch_node};
use super::worker::Worker;
use crate::vector::MAX_LANES;

impl Solver<'_> {
    /// Adds to `answers` the answer for each of the `new` questions.
    pub fn work_out(
        &self,
        worker: &mut Worker,
        ask: Ask,
        new: &[Id],
        answers: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        if ask.level > LOWEST_BRANCH {
            return self.recurse(worker, ask, new, answers);
        }
        worker.groups.clear();
        worker.groups.extend(new.iter().map(|&id| self.tables.quarters(id)));
        Ok(self.run_kernel(worker, ask.span, answers)?)
    }

    /// Steps 3×3 overlapping windows of each branch, joins the results into 2×2 windows, and steps
    /// those. The second half is a full span or nothing, and the first half is the rest.
    fn recurse(
        &self,
        worker: &mut Worker,
        ask: Ask,
        new: &[Id],
        answers: &mut Vec<Id>,
    ) -> Result<(), Stop> {
        let level = ask.level - 1;
        let (span, full_span) = (ask.span, 1 << (level - 2));
        let first_span = if span > full_span { span - full_span } else { span };
        worker.with_lists(|worker, [five, nine, nine_later, four, four_later]| {
            self.nine_windows(worker, new, five, nine)?;
            self.answer(worker, self.ask(level, first_span), nine, nine_later)?;

            let groups = nine_later.as_chunks().0.iter().map(four_groups);
            let mut second_half = || {
                if span > full_span {
                    worker.keys.clear();
                    for groups in groups.clone() {
                        worker.keys.extend(groups.iter().map(|group| node::pack(group)));
                    }
                    worker.intern_keys(self.tables, four)?;
                    self.answer(worker, self.ask(level, full_span), four, four_later)?;
                } else {
                    worker.groups.clear();
                    worker.groups.extend(groups.clone().flatten());
                    self.middles(worker, level, four_later)?;
                }
                worker.keys.clear();
                worker.keys.extend(four_later.as_chunks::<4>().0.iter().map(|q| node::pack(q)));
                let interned = worker.intern_keys(self.tables, answers);
                Ok(interned.inspect_err(|_| worker.pinned.extend(&*four))?)
            };
            second_half().inspect_err(|_| worker.pinned.extend(&*nine))
        })
    }

    /// Fills `nine` with the windows of each branch, in reading order. The corner windows are its
    /// quarters, so only the other five need interning.
    fn nine_windows(
        &self,
        worker: &mut Worker,
        branches: &[Id],
        five: &mut Vec<Id>,
        nine: &mut Vec<Id>,
    ) -> Result<(), OutOfRoom> {
        let tables = self.tables;
        worker.groups.clear();
        worker.groups.extend(branches.iter().map(|&id| tables.quarters(id)));
        worker.groups.as_flattened().iter().for_each(|&id| prefetch_node(tables.branch(id)));
        worker.keys.clear();
        for &[nw, ne, sw, se] in &worker.groups {
            let (nw, ne) = (tables.quarters(nw), tables.quarters(ne));
            let (sw, se) = (tables.quarters(sw), tables.quarters(se));
            let north = [nw[1], ne[0], nw[3], ne[2]];
            let west = [nw[2], nw[3], sw[0], sw[1]];
            let middle = [nw[3], ne[2], sw[1], se[0]];
            let east = [ne[2], ne[3], se[0], se[1]];
            let south = [sw[1], se[0], sw[3], se[2]];
            worker
                .keys
                .extend([north, west, middle, east, south].iter().map(|key| node::pack(key)));
        }
        worker.intern_keys(tables, five)?;
        for (&[nw, ne, sw, se], &[north, west, middle, east, south]) in
            worker.groups.iter().zip(five.as_chunks().0)
        {
            nine.extend([nw, north, ne, west, middle, east, sw, south, se]);
        }
        Ok(())
    }

    /// Adds to `ids` the middle, as it is now, of each of `worker.groups`, which are of this level.
    fn middles(&self, worker: &mut Worker, level: u32, ids: &mut Vec<Id>) -> Result<(), OutOfRoom> {
        if level == LOWEST_BRANCH {
            return self.run_kernel(worker, 0, ids);
        }
        let tables = self.tables;
        worker.groups.as_flattened().iter().for_each(|&id| prefetch_node(tables.branch(id)));
        worker.keys.clear();
        worker
            .keys
            .extend(worker.groups.iter().map(|&group| node::pack(&middle_of(tables, group))));
        worker.intern_keys(tables, ids)
    }

    /// Adds to `ids` the middle of each of `worker.groups`, which are of leaves, after the span.
    fn run_kernel(
        &self,
        worker: &mut Worker,
        span: u64,
        ids: &mut Vec<Id>,
    ) -> Result<(), OutOfRoom> {
        const BLOCK: usize = 16;
        let (tables, Worker { groups, halves, middles, reserved, .. }) = (self.tables, worker);
        let prefetch = |groups: &[Quarters]| {
            groups.as_flattened().iter().for_each(|&id| prefetch_node(tables.leaf(id)));
        };
        let (start, block) = (ids.len(), BLOCK.min(self.settings.tuning.chunk.max(MAX_LANES)));
        ids.resize(start + groups.len(), 0);
        halves.resize(BLOCK, [[0; 32]; 2]);
        middles.resize(block, Default::default());
        for (groups, ids) in groups.chunks(block).zip(ids[start..].chunks_mut(block)) {
            prefetch(groups);
            let middles = &mut middles[..groups.len()];
            let Settings { rule, parity, .. } = self.settings;
            rule.run(Kernel { tables, groups, generations: span, parity, halves, middles });
            tables.intern_leaves(middles, ids, reserved)?;
        }
        Ok(())
    }
}

/// The four groups of 2×2 in 3×3 nodes.
#[inline(always)]
fn four_groups(nine: &[Id; 9]) -> [Quarters; 4] {
    let group = |first: usize| [nine[first], nine[first + 1], nine[first + 3], nine[first + 4]];
    [group(0), group(1), group(3), group(4)]
}

/// The quarters of the middle of four branches.
#[inline(always)]
pub(super) fn middle_of(tables: &Tables, group: Quarters) -> Quarters {
    std::array::from_fn(|quarter| tables.quarters(group[quarter])[3 - quarter])
}
