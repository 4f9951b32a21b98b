//! A cache of the results of visits.
//!
//! Ships, guns and oscillators produce the same 3×3 tiles again and again. The memo maps their nine
//! [tags](super::interner) to the visit's result, so that a repeated visit touches no cells.
//!
//! Inserting a result costs more than the visit did. So the memo keeps a `credit` of time saved
//! less time spent, and is switched off when that runs out, as it does on a chaotic board.

use foldhash::HashMap;

use super::cells::CENTRE;
use super::interner::{Tag, UNTAGGED};
use super::outcome::{Outcome, Step, Summary};
use super::tiles::{Id, Tiles};

/// The most memory for an entry: phases and a result, in vectors and maps that have just doubled.
const ENTRY_BYTES: u64 = 1280;

/// The credit gained by a hit, under B3/S23.
const SAVING: f64 = 32.0;
/// The credit spent on an insertion.
const COST: i64 = 96;
/// The credit that each visit earns toward the next trial while the memo is off.
const TRIAL_ALLOWANCE: i64 = 1;

/// Everything that a visit to a whole tile depends on: the tags of its eight neighbours, and its
/// own tag with the [`Step`].
type Key = (u128, u32);

#[derive(Default)]
pub(super) struct Memo {
    results: HashMap<Key, Summary>,
    max_entries: usize,
    /// The memo is switched on once there is credit for this many insertions. With `None`, it stays
    /// on.
    min_trial: Option<usize>,
    credit: i64,
    is_in_use: bool,
    /// The share of the last round's visits that were hits.
    hit_rate: f64,
}

impl Memo {
    pub fn new(max_bytes: u64, min_trial: Option<usize>) -> Self {
        Self { max_entries: (max_bytes / ENTRY_BYTES) as usize, min_trial, ..Self::default() }
    }

    pub fn bytes(&self, tiles: &Tiles) -> u64 {
        self.entries(tiles) as u64 * ENTRY_BYTES
    }

    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// The share of the last round's time that the memo saved.
    pub fn share_saved(&self) -> f64 {
        const SHARE_OF_A_VISIT: f64 = 0.8;
        if self.is_in_use { self.hit_rate * SHARE_OF_A_VISIT } else { 0.0 }
    }

    /// The result of a visit to a whole tile, if it is cached.
    #[inline(always)]
    pub fn get(&self, tiles: &Tiles, id: Id, step: Step) -> Option<Summary> {
        self.results.get(&key(tiles, id, step)).copied()
    }

    /// Inserts the results of a round, and decides whether the memo is on for the next.
    /// A visit takes `visit_cost` times as long as under B3/S23.
    pub fn update(
        &mut self,
        tiles: &mut Tiles,
        ids: &[Id],
        step: Step,
        visit_cost: f64,
        outcomes: &mut [Outcome],
    ) {
        // A trial has no hits until its second round, so it needs credit for two.
        let trial = self.min_trial.map_or(0, |least| least.max(2 * ids.len()) as i64 * COST);
        if !self.is_in_use {
            self.credit += (ids.len() as f64 * visit_cost) as i64 * TRIAL_ALLOWANCE;
            self.is_in_use = self.credit >= trial && self.max_entries > 0;
            return;
        }
        let mut hits = 0;
        for (&id, outcome) in ids.iter().zip(outcomes) {
            if outcome.summary.tag != UNTAGGED {
                hits += 1;
            } else if tiles[id].is_whole && self.entries(tiles) < self.max_entries {
                // Several tiles may miss on the same key in one round. Only the first pays in full.
                let is_new = self.insert(tiles, id, step, outcome) != Some(false);
                self.credit -= if is_new { COST } else { TRIAL_ALLOWANCE };
            }
        }
        self.credit += (hits as f64 * SAVING * visit_cost) as i64;
        self.hit_rate = hits as f64 / ids.len() as f64;
        // Cap the credit, so that old savings cannot hide that the board has become chaotic.
        self.credit = self.credit.min(trial + self.max_entries as i64 * COST);
        self.is_in_use = self.credit > 0 || self.min_trial.is_none();
    }

    /// Empties a full memo between rounds, which is simpler than choosing entries to evict.
    pub fn clear_if_full(&mut self, tiles: &mut Tiles) {
        if self.is_in_use && self.entries(tiles) >= self.max_entries {
            self.results.clear();
            tiles.clear_interner();
        }
    }

    /// Returns whether the key is new, or `None` if there is no room for it.
    fn insert(
        &mut self,
        tiles: &mut Tiles,
        id: Id,
        step: Step,
        outcome: &mut Outcome,
    ) -> Option<bool> {
        for neighbor in tiles[id].around {
            tiles.intern(neighbor)?;
        }
        outcome.summary.tag = tiles.interner.intern(&outcome.phases)?;
        self.results.try_reserve(1).ok()?;
        Some(self.results.insert(key(tiles, id, step), outcome.summary).is_none())
    }

    fn entries(&self, tiles: &Tiles) -> usize {
        tiles.interner.len().max(self.results.len())
    }
}

#[inline(always)]
fn key(tiles: &Tiles, id: Id, Step { phase, generations }: Step) -> Key {
    let (around, mut neighbors) = (&tiles[id].around, 0);
    for direction in [0, 1, 2, 3, 5, 6, 7, 8] {
        neighbors = neighbors << Tag::BITS | u128::from(tiles.tag(around[direction]));
    }
    let step = (2 * generations + phase) as u32;
    (neighbors, step << Tag::BITS | u32::from(tiles.tag(around[CENTRE])))
}
