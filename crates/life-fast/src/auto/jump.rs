//! Finding a period that can be jumped over.

use foldhash::quality::RandomState;
use life_core::{Board, MemoryBudget};

use super::review::{Active, after_taking};
use crate::repeat::{Watch, copy, fingerprint, glance, is_same};

/// How much is known of whether a board repeats. Generations are the active engine's.
pub(super) enum Repeats {
    /// A dense board gets only a glance, until a glance has misled.
    Watching { watch: Watch, hasher: RandomState, is_wary: bool },
    /// A hash has come again, and the board should be this one once more after `gap` generations.
    Proving { board: Board, gap: u64, stride: u64 },
    /// The board comes again after this many generations, though perhaps sooner too.
    Every(u64),
}

impl Repeats {
    /// Nothing is known. The first look is a stride away, so that short runs pay nothing.
    pub fn unknown(generation: u64, stride: u64) -> Self {
        Self::watching(generation, stride, false)
    }

    fn watching(generation: u64, stride: u64, is_wary: bool) -> Self {
        let watch = Watch::new(generation.saturating_add(stride), stride);
        Self::Watching { watch, hasher: RandomState::default(), is_wary }
    }

    /// The generations, out of `wanted`, that can be jumped over.
    pub fn jumpable(&self, wanted: u64) -> u64 {
        match self {
            Self::Every(period) => wanted - wanted % period,
            _ => 0,
        }
    }

    /// The generation that must be shown to [`look`](Self::look) next.
    pub fn next_look(&self) -> u64 {
        match self {
            Self::Watching { watch, .. } => watch.next_look(),
            Self::Proving { board, gap, .. } => board.generation().saturating_add(*gap),
            Self::Every(_) => u64::MAX,
        }
    }

    pub fn look(&mut self, active: &Active, memory: MemoryBudget) {
        let (sim, generation) = (active.sim(), active.sim().generation());
        // Each false hope costs a copy of the board, so it makes the next one rarer.
        let start_again = |stride: u64| Self::watching(generation, stride.saturating_mul(2), true);
        match self {
            Self::Watching { watch, hasher, is_wary } => {
                let hash = match active {
                    Active::Dense(_) if *is_wary => fingerprint(sim, hasher),
                    Active::Dense(_) => glance(sim, hasher),
                    Active::Sparse(colony) => Ok(colony.fingerprint(hasher)),
                };
                let stride = watch.stride();
                let Some(gap) = hash.map(|hash| watch.see(generation, hash)).transpose() else {
                    return;
                };
                let room = MemoryBudget::bytes(after_taking(memory, sim.bytes()).limit() / 2);
                *self = gap
                    .and_then(|gap| Ok(Self::Proving { board: copy(sim, room)?, gap, stride }))
                    .unwrap_or_else(|_| start_again(stride));
            }
            Self::Proving { board, .. } if is_same(sim, board) => {
                *self = Self::Every(generation - board.generation());
            }
            Self::Proving { stride, .. } => *self = start_again(*stride),
            Self::Every(_) => {}
        }
    }
}
