//! The engines under test, and the boards and advances that each can handle quickly.

use life_conformance::ScriptOptions;
use life_core::{Edges, Engine, MemoryBudget, Rect};
use life_fast::{Auto, Backend, Dense, HashLife, Sparse};

use super::rotation::Rotation;

/// The engine under test.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    Dense,
    Sparse,
    HashLife,
    Auto,
    /// The three engines in turn: each reload moves the board to the next.
    Rotation,
}

impl Target {
    /// `Auto` cannot be pinned to a back end.
    pub(super) fn engine(self, backend: Backend) -> Box<dyn Engine> {
        match self {
            Self::Dense => Box::new(Dense::new().with_backend(backend)),
            Self::Sparse => Box::new(Sparse::new().with_backend(backend)),
            Self::HashLife => Box::new(HashLife::new().with_backend(backend)),
            Self::Auto => Box::new(Auto::new()),
            Self::Rotation => Box::new(Rotation::new(
                [Self::HashLife, Self::Sparse, Self::Dense].map(|target| target.engine(backend)),
            )),
        }
    }

    /// Whether each board must suit HashLife.
    pub(super) fn has_hashlife(self) -> bool {
        matches!(self, Self::HashLife | Self::Rotation)
    }

    fn has_dense(self) -> bool {
        matches!(self, Self::Dense | Self::Rotation)
    }

    /// Whether it takes a literal B0, and sides that are joined with a shift or a twist.
    pub(super) fn takes_any_board(self) -> bool {
        matches!(self, Self::Dense | Self::Auto)
    }

    /// How far apart cells on the open plane may be, as a power of two. The dense engine steps all
    /// that lies between them.
    pub(super) fn open_side(self) -> u32 {
        if self.has_dense() { 11 } else { 63 }
    }

    /// Limits each advance to what the engine can do in a few milliseconds.
    pub(super) fn limit_advances(self, options: &mut ScriptOptions, bounds: Rect, edges: Edges) {
        let cells = match edges {
            _ if !edges.is_finite() && self.has_dense() => {
                (bounds.width + 256) * (bounds.height + 256)
            }
            _ if !edges.is_finite() => 0,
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
            Self::HashLife if can_prove => 16,
            _ => 0,
        };
    }
}
