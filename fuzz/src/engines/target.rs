//! What sets the engines apart, as far as a test must know.

use life_core::{Edges, Engine};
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

    /// The cells that it may step in one call. `Auto` gets enough to review a dense board.
    pub(super) fn cells_per_call(self) -> u64 {
        if self == Self::Auto { 1 << 29 } else { 1 << 25 }
    }

    /// The longest period that it jumps over.
    pub(super) fn longest_jump(self) -> u64 {
        match self {
            Self::Dense => 0,
            Self::Sparse => 2,
            Self::Auto => u64::MAX,
        }
    }
}
