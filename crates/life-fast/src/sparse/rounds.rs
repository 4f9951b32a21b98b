//! The sparse engine's state, and stepping it in rounds of visits to the awake tiles.

use std::hash::BuildHasher;
use std::mem;

use life_core::{Error, MemoryBudget, Rect, Result};
use rayon::prelude::*;

use super::cells::{Direction, Phase, Touched};
use super::memo::Memo;
use super::outcome::{Outcome, Step, Summary};
use super::patch::PATCH_CELLS;
use super::setup::{Setup, Tuning};
use super::tiles::{Id, NO_TILE, Tiles, dead_phases};
use super::tiling::{TileCoord, Tiling};
use super::visit::Visits;
use crate::circuit::CompiledRule;
use crate::vector::Backend;

/// The most memory for a tile: its cells, the allocator's padding, and its entries in vectors and
/// maps that have just doubled.
pub(super) const TILE_BYTES: u64 = 896;

/// The extra memory for an awake tile's next cells.
const OUTCOME_BYTES: u64 = 640;

/// The memory for an awake tile. Every tile is awake after loading.
pub(crate) const AWAKE_TILE_BYTES: u64 = TILE_BYTES + OUTCOME_BYTES;

/// About how many awake tiles a second-level cache holds.
pub(crate) const TILES_IN_CACHE: usize = 1000;

pub(crate) struct SparseSim {
    pub(super) setup: Setup,
    pub rule: CompiledRule,
    pub(super) generation: u64,
    /// The generations that passed with every tile asleep.
    pub(super) skipped: u64,
    pub(super) tiles: Tiles,
    /// The tiles that have changes or edits. During a round, also the tiles that those have woken.
    awake: Vec<Id>,
    /// In a round, one for each of `awake`.
    outcomes: Vec<Outcome>,
    /// Tiles that have fallen asleep, and may be empty.
    maybe_empty: Vec<TileCoord>,
    rounds_since_cleanup: u32,
    pub(super) memo: Memo,
    peak_bytes: u64,
    /// The budget is known to allow this much.
    checked_bytes: u64,
}

impl SparseSim {
    pub(super) fn new(setup: Setup, tiling: Tiling, rule: CompiledRule, generation: u64) -> Self {
        let Tuning { memo_bytes, memo_trial, .. } = setup.tuning;
        Self {
            memo: Memo::new(memo_bytes.min(setup.memory.limit() / 16), memo_trial),
            setup,
            rule,
            generation,
            skipped: 0,
            tiles: Tiles::new(tiling),
            awake: Vec::new(),
            outcomes: Vec::new(),
            maybe_empty: Vec::new(),
            rounds_since_cleanup: 0,
            peak_bytes: 0,
            checked_bytes: 0,
        }
    }

    pub fn backend(&self) -> Backend {
        self.setup.backend
    }

    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    pub fn awake_count(&self) -> usize {
        self.awake.len()
    }

    /// The time that a round takes, in units of one visit that misses the memo.
    pub fn round_cost(&self) -> f64 {
        self.awake.len() as f64 * (1.0 - self.memo.share_saved())
    }

    /// Which of a tile's phases is the present generation.
    pub(super) fn phase(&self) -> usize {
        (self.generation % 2) as usize
    }

    /// The present generation of a tile.
    pub(super) fn cells(&self, id: Id) -> &Phase {
        &self.tiles.phases(id)[self.phase()]
    }

    /// A hash of the awake tiles only, so that sleeping tiles cost no time. On a periodic board it
    /// recurs after any multiple of the period that is even.
    pub fn awake_hash(&self, hasher: &impl BuildHasher) -> u64 {
        let hash = |&id: &Id| hasher.hash_one((self.tiles[id].coord, &self.cells(id).0));
        self.awake.iter().map(hash).fold(self.phase() as u64, u64::wrapping_add)
    }

    /// The memory to count as in use: the most that has been held, since the allocator keeps what
    /// freed tiles give back.
    pub fn bytes(&self) -> u64 {
        self.peak_bytes.max(self.held_bytes())
    }

    pub fn set_memory(&mut self, memory: MemoryBudget) {
        (self.setup.memory, self.checked_bytes) = (memory, 0);
    }

    pub(super) fn held_bytes(&self) -> u64 {
        self.tiles.len() as u64 * TILE_BYTES
            + self.outcomes.len() as u64 * OUTCOME_BYTES
            + self.memo.bytes(&self.tiles)
    }

    /// Wakes the tile at `coord`, adding it first if it does not exist.
    pub(super) fn wake_at(&mut self, coord: TileCoord) -> Result<Id> {
        let id = match self.tiles.find(coord) {
            Some(id) => id,
            None => self.add(coord)?,
        };
        self.wake(id);
        Ok(id)
    }

    /// Steps as many of the `wanted` generations as one visit can. On failure, no cell has changed.
    pub(super) fn round(&mut self, wanted: u64) -> Result<()> {
        let depth = if self.tiles.near_plane_edge { 1 } else { self.tiles.tiling.depth() };
        let generations = wanted.min(depth);
        let step = Step { phase: self.phase(), generations: generations as usize };
        self.rule.add_work(self.round_cost() as u64 * PATCH_CELLS * generations);
        self.visit_all(step)?;
        let visit_cost = self.rule.cost_over_life();
        self.memo.update(&mut self.tiles, &self.awake, step, visit_cost, &mut self.outcomes);
        self.commit();
        self.memo.clear_if_full(&mut self.tiles);
        self.generation += generations;

        self.rounds_since_cleanup += 1;
        if self.rounds_since_cleanup >= self.setup.tuning.cleanup_interval || self.awake.is_empty()
        {
            self.free_empty_tiles();
        }
        Ok(())
    }

    /// Visits the awake tiles, then those that their changes wake, and so on until none is left.
    fn visit_all(&mut self, step: Step) -> Result<()> {
        let mut visited = 0;
        while visited < self.awake.len() {
            let wave = visited..self.awake.len();
            self.make_outcomes()?;
            self.visit(visited, step);
            visited = wave.end;
            for index in wave {
                self.wake_neighbors(self.awake[index], self.outcomes[index].summary.during)?;
            }
        }
        if self.tiles.near_plane_edge { self.check_on_the_plane() } else { Ok(()) }
    }

    /// Visits the awake tiles from number `first` on.
    fn visit(&mut self, first: usize, step: Step) {
        let (tiles, rule, memo) =
            (&self.tiles, &self.rule, self.memo.is_in_use().then_some(&self.memo));
        let batch = self.setup.tuning.tiles_per_job;
        let outgrows_cache = self.awake.len() > TILES_IN_CACHE;
        let (ids, outcomes) = (&self.awake[first..], &mut self.outcomes[first..self.awake.len()]);
        let visit =
            |(ids, outcomes)| rule.run(Visits { tiles, ids, outcomes, step, memo, outgrows_cache });
        // Asking for the size of the global pool would start it, so ask last.
        if ids.len() >= self.setup.tuning.tiles_for_threads && crate::threads::available() > 1 {
            ids.par_chunks(batch).zip(outcomes.par_chunks_mut(batch)).for_each(visit);
        } else {
            visit((ids, outcomes));
        }
    }

    #[inline]
    fn wake_neighbors(&mut self, id: Id, changes_since: Touched) -> Result<()> {
        for direction in (self.tiles[id].changes | changes_since).neighbors() {
            match self.tiles[id].around[direction] {
                NO_TILE => self.add_neighbor(id, direction)?,
                neighbor => self.wake(neighbor),
            }
        }
        Ok(())
    }

    #[inline]
    fn wake(&mut self, id: Id) {
        if !mem::replace(&mut self.tiles[id].is_awake, true) {
            self.awake.push(id);
        }
    }

    #[cold]
    fn add_neighbor(&mut self, id: Id, direction: Direction) -> Result<()> {
        if let Some(coord) = self.tiles.tiling.neighbor(self.tiles[id].coord, direction) {
            let neighbor = self.add(coord)?;
            self.wake(neighbor);
        }
        Ok(())
    }

    /// Stores each outcome in its tile, and puts the tiles that no longer change to sleep.
    fn commit(&mut self) {
        let mut still_awake = 0;
        for (index, outcome) in self.outcomes[..self.awake.len()].iter_mut().enumerate() {
            let id = self.awake[index];
            self.tiles.replace(id, outcome.summary.tag, &mut outcome.phases);
            let tile = &mut self.tiles[id];
            tile.changes = outcome.summary.after;
            // An edited phase does not follow from the other one, so visit the tile once more.
            tile.is_awake = mem::take(&mut tile.is_edited) | !tile.changes.is_empty();
            self.awake[still_awake] = id;
            still_awake += usize::from(tile.is_awake);
            if !(tile.is_awake | tile.is_listed) {
                tile.is_listed = true;
                self.maybe_empty.push(tile.coord);
            }
        }
        self.awake.truncate(still_awake);
    }

    /// Frees the tiles that are asleep and empty. Doing this only now and then avoids freeing tiles
    /// that are soon woken again.
    fn free_empty_tiles(&mut self) {
        self.rounds_since_cleanup = 0;
        let mut awake: Vec<TileCoord> = self.awake.iter().map(|&id| self.tiles[id].coord).collect();
        for coord in self.maybe_empty.drain(..) {
            let Some(id) = self.tiles.find(coord) else { continue };
            self.tiles[id].is_listed = false;
            if !self.tiles[id].is_awake && *self.tiles.phases(id) == [Phase::DEAD; 2] {
                self.tiles.remove(id);
            }
        }
        self.tiles.shrink();
        self.outcomes.truncate(2 * awake.len());

        // In reading order, a tile finds its neighbours' cells in cache.
        awake.sort_unstable();
        self.awake.clear();
        self.awake.extend(awake.into_iter().filter_map(|coord| self.tiles.find(coord)));
    }

    fn check_on_the_plane(&self) -> Result<()> {
        let lanes = self.setup.backend.lanes();
        for (&id, outcome) in self.awake.iter().zip(&self.outcomes) {
            let phases = self.tiles.interner.get_or(outcome.summary.tag, &outcome.phases);
            let live = phases[self.phase() ^ 1].live_bounds(self.tiles.area(id), lanes);
            if !Rect::PLANE.covers(live) {
                return Err(Error::BeyondPlane);
            }
        }
        Ok(())
    }

    fn add(&mut self, coord: TileCoord) -> Result<Id> {
        let needed = self.check_room_for(TILE_BYTES)?;
        let refused = || Error::OutOfMemory { needed, budget: None };
        let count = self.tiles.len() + 1;
        if count >= Id::MAX as usize {
            return Err(refused());
        }
        // With room for every tile, the lists never have to grow in the middle of a round.
        self.awake.try_reserve(count - self.awake.len()).map_err(|_| refused())?;
        self.maybe_empty.try_reserve(count - self.maybe_empty.len()).map_err(|_| refused())?;
        self.tiles.add(coord).map_err(|_| refused())
    }

    fn make_outcomes(&mut self) -> Result<()> {
        while self.outcomes.len() < self.awake.len() {
            let needed = self.check_room_for(OUTCOME_BYTES)?;
            let phases = self.outcomes.try_reserve(1).and_then(|()| dead_phases());
            let phases = phases.map_err(|_| Error::OutOfMemory { needed, budget: None })?;
            self.outcomes.push(Outcome { summary: Summary::default(), phases });
        }
        Ok(())
    }

    /// Checks that the budget allows `more` bytes, and returns the new total.
    pub(super) fn check_room_for(&mut self, more: u64) -> Result<u64> {
        let needed = self.held_bytes().saturating_add(more);
        if needed > self.checked_bytes {
            // A check can cost a system call, so check for a little more than is needed.
            let ahead = needed.saturating_add(needed / 32);
            self.setup.memory.check(ahead)?;
            self.checked_bytes = ahead;
        }
        self.peak_bytes = self.peak_bytes.max(needed);
        Ok(needed)
    }
}
