use foldhash::quality::RandomState;
use life_core::{Board, MemoryBudget, Result};

use super::active::Active;
use crate::cycle::{HashHistory, divisors, full_hash, is_same, summary_hash};
use crate::sparse::snapshot_within;

/// The state of the search for a period. Generations are counted as by the active engine.
pub(super) enum PeriodSearch {
    Hashing {
        history: HashHistory,
        hasher: Hasher,
    },
    /// A hash has recurred after some gap. If the match is real, the least period divides the gap,
    /// so the cells are compared with the snapshot `board` after each divisor in turn.
    Proving {
        board: Board,
        hash: u64,
        hasher: Hasher,
        divisors: Vec<u64>,
        interval: u64,
    },
    /// The board has this period.
    Known(u64),
}

#[derive(Clone)]
pub(super) struct Hasher {
    state: RandomState,
    /// On a dense board, use the cheap summary hash until it gives a false match.
    uses_full_hash: bool,
}

impl Hasher {
    fn hash(&self, active: &Active) -> Result<u64> {
        match active {
            Active::Sparse(sparse) => Ok(sparse.awake_hash(&self.state)),
            _ if self.uses_full_hash => full_hash(active.sim(), &self.state),
            _ => summary_hash(active.sim(), &self.state),
        }
    }
}

impl PeriodSearch {
    /// A new search. The first hash is one interval away, so that short runs pay nothing.
    pub fn unknown(generation: u64, interval: u64) -> Self {
        Self::hashing(generation, interval, false)
    }

    fn hashing(generation: u64, interval: u64, uses_full_hash: bool) -> Self {
        let history = HashHistory::new(generation.saturating_add(interval), interval);
        Self::Hashing { history, hasher: Hasher { state: RandomState::default(), uses_full_hash } }
    }

    /// The generations, out of `wanted`, that can be jumped over.
    pub fn jumpable(&self, wanted: u64) -> u64 {
        match self {
            Self::Known(period) => wanted - wanted % period,
            _ => 0,
        }
    }

    /// The generation at which [`observe`](Self::observe) must be called next.
    pub fn next_due(&self) -> u64 {
        match self {
            Self::Hashing { history, .. } => history.next_due(),
            Self::Proving { board, divisors, .. } => board.generation().saturating_add(divisors[0]),
            Self::Known(_) => u64::MAX,
        }
    }

    pub fn observe(&mut self, active: &Active, memory: MemoryBudget) {
        let (sim, generation) = (active.sim(), active.sim().generation());
        // A false match costs a snapshot of the board, so hash half as often after each.
        let start_again =
            |interval: u64| Self::hashing(generation, interval.saturating_mul(2), true);
        match self {
            Self::Hashing { history, hasher } => {
                let (interval, hasher) = (history.interval(), hasher.clone());
                let Ok(hash) = hasher.hash(active) else {
                    *self = start_again(interval);
                    return;
                };
                let Some(gap) = history.record(generation, hash) else { return };
                *self = match snapshot_within(sim, memory.minus(active.bytes()).divided_by(2)) {
                    Ok(board) => {
                        Self::Proving { board, hash, hasher, divisors: divisors(gap), interval }
                    }
                    Err(_) => start_again(interval),
                };
            }
            Self::Proving { board, hash, hasher, divisors, interval } => {
                // Check the hash first, since comparing every cell costs far more.
                if hasher.hash(active).is_ok_and(|now| now == *hash) && is_same(sim, board) {
                    *self = Self::Known(generation - board.generation());
                } else if divisors.len() > 1 {
                    divisors.remove(0);
                } else {
                    *self = start_again(*interval);
                }
            }
            Self::Known(_) => {}
        }
    }
}
