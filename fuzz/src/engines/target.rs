//! The engines under test, and the boards and advances that each can handle quickly.

use life_conformance::ScriptOptions;
use life_core::{Edges, Engine, MemoryBudget, Rect};
use life_fast::{Auto, Backend, Dense, Sparse};

/// The engine under test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Dense,
    Sparse,
    Auto,
}

impl Target {
    /// `Auto` cannot be pinned to a back end.
    pub(super) fn engine(self, backend: Backend) -> Box<dyn Engine> {
        match self {
            Self::Dense => Box::new(Dense::new().with_backend(backend)),
            Self::Sparse => Box::new(Sparse::new().with_backend(backend)),
            Self::Auto => Box::new(Auto::new()),
        }
    }

    pub(super) fn takes_b0(self, edges: Edges) -> bool {
        edges != Edges::Open && self != Self::Sparse
    }

    /// How far apart cells on the open plane may be, as a power of two. The dense engine steps all
    /// that lies between them.
    pub(super) fn open_side(self) -> u32 {
        if self == Self::Dense { 11 } else { 63 }
    }

    /// Limits each advance to what the engine can do in a few milliseconds.
    pub(super) fn limit_advances(self, options: &mut ScriptOptions, bounds: Rect, edges: Edges) {
        let cells = match (edges, self) {
            (Edges::Open, Self::Dense) => (bounds.width + 256) * (bounds.height + 256),
            (Edges::Open, _) => 0,
            _ => bounds.width.next_multiple_of(64) * bounds.height,
        };
        // `Auto` gets enough updates to consider leaving the dense engine.
        let updates = if self == Self::Auto { 1 << 29 } else { 1 << 25 };
        // 70 generations use up the deepest halos of a dense board.
        options.max_generations = (updates / cells.max(1)).clamp(70, 6000);

        // Proving a period takes thousands of generations, and memory for a copy.
        let can_prove = cells <= 1 << 16 && options.memory == MemoryBudget::UNLIMITED;
        options.max_skipped_period = match self {
            Self::Sparse if can_prove => 2,
            Self::Auto if can_prove => u64::MAX,
            _ => 0,
        };
    }
}
