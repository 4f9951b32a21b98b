//! Visits that have been made before.
//!
//! Ships, guns and oscillators bring the same 3×3 tiles round again and again. The memo keeps what
//! a visit made of nine [tags](super::interner), so that the next such visit touches no cells.
//!
//! Learning a visit costs more than making it. So the memo keeps an account of what it has spent
//! and saved, and is put aside while the board is too chaotic to pay.

use foldhash::HashMap;

use super::cells::CENTRE;
use super::interner::{Tag, UNTAGGED};
use super::outcome::{Outcome, Step, Summary};
use super::tiles::{Id, Tiles};

/// What an entry may take: phases and a lesson, in lists and maps that have just doubled.
const ENTRY_BYTES: u64 = 1280;

/// In the account, what a recalled visit saves...
const SAVING: i64 = 32;
/// ...what learning one costs...
const COST: i64 = 96;
/// ...and what each plain visit puts by for the next trial, which bounds the waste.
const TRIAL_ALLOWANCE: i64 = 1;

/// All that a visit to a whole tile depends on: the tags of its neighbours, and its own with the
/// [`Step`].
type Key = (u128, u32);

pub(super) struct Memo {
    results: HashMap<Key, Summary>,
    max_entries: usize,
    /// The fewest lessons that there must be credit for, before the memo is taken up again.
    /// With none, it is never put aside.
    min_trial: Option<usize>,
    credit: i64,
    is_in_use: bool,
    /// The share of the last round's visits that were recalled.
    hit_rate: f64,
}

impl Memo {
    pub fn new(max_bytes: u64, min_trial: Option<usize>) -> Self {
        let max_entries = (max_bytes / ENTRY_BYTES) as usize;
        Self {
            results: HashMap::default(),
            max_entries,
            min_trial,
            credit: 0,
            is_in_use: false,
            hit_rate: 0.0,
        }
    }

    pub fn bytes(&self, tiles: &Tiles) -> u64 {
        self.entries(tiles) as u64 * ENTRY_BYTES
    }

    pub fn is_in_use(&self) -> bool {
        self.is_in_use
    }

    /// The share of its time that the last round was spared.
    pub fn share_saved(&self) -> f64 {
        const SHARE_OF_A_VISIT: f64 = 0.8;
        if self.is_in_use { self.hit_rate * SHARE_OF_A_VISIT } else { 0.0 }
    }

    /// What a visit to a whole tile comes to, if that is known.
    #[inline(always)]
    pub fn get(&self, tiles: &Tiles, id: Id, step: Step) -> Option<Summary> {
        self.results.get(&key(tiles, id, step)).copied()
    }

    /// Learns from the visits of a round, and decides whether to be used in the next.
    pub fn update(&mut self, tiles: &mut Tiles, ids: &[Id], step: Step, outcomes: &mut [Outcome]) {
        // A trial shows nothing until its second round.
        let trial = self.min_trial.map_or(0, |least| least.max(2 * ids.len()) as i64 * COST);
        if !self.is_in_use {
            self.credit += ids.len() as i64 * TRIAL_ALLOWANCE;
            self.is_in_use = self.credit >= trial && self.max_entries > 0;
            return;
        }
        let mut hits = 0;
        for (&id, outcome) in ids.iter().zip(outcomes) {
            if outcome.summary.tag != UNTAGGED {
                hits += 1;
            } else if tiles[id].is_whole && self.entries(tiles) < self.max_entries {
                // Several tiles may bring the same lesson, which is a good sign and costs little.
                let is_new = self.insert(tiles, id, step, outcome) != Some(false);
                self.credit -= if is_new { COST } else { TRIAL_ALLOWANCE };
            }
        }
        self.credit += hits * SAVING;
        self.hit_rate = hits as f64 / ids.len() as f64;
        // Savings from long ago must not hide that the board has changed.
        self.credit = self.credit.min(trial + self.max_entries as i64 * COST);
        self.is_in_use = self.credit > 0 || self.min_trial.is_none();
    }

    /// Between rounds, starts afresh if full. That is simpler than telling what is still of use.
    pub fn clear_if_full(&mut self, tiles: &mut Tiles) {
        if self.is_in_use && self.entries(tiles) >= self.max_entries {
            self.results.clear();
            tiles.clear_interner();
        }
    }

    /// Whether the lesson is new. `None` if there is no room for it.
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
