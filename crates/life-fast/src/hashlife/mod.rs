//! The HashLife engine: it works out each distinct square of space and time only once.
//!
//! # The tree
//!
//! The board is a quadtree. A *leaf* has 32×32 cells, and a *branch* of level `n`, which is 2ⁿ
//! cells wide, has four quarters. Nodes are *interned*: equal squares are one node, so their ids
//! alone tell whether they are equal. All the [`node`]s are in one array of the [`store`], and an
//! [`index`] for each kind finds a node from its contents.
//!
//! ```text
//!   index      | tag : id | tag : id | . . . |        a hash leads to an id
//!                      │
//!                      ▼
//!   array      | empty | branch | branch | →       free       ← | leaf | leaf | empty |
//!                          │                                       │
//!       | nw ne sw se | answers, and last use |             | 32 rows of 32 cells |
//!                      32 bytes                                   128 bytes
//! ```
//!
//! # Questions
//!
//! Nothing moves faster than a cell in a generation, so a branch decides its own middle half for a
//! quarter of its width in generations. A *question* asks for that middle after some *span* of
//! generations. The *answer* is a node of the level below, and the branch keeps it in its
//! [`memo`].
//!
//! A new question is answered with 13 of the level below, each for up to half of the span:
//!
//! ```text
//!    ┌──┬──┬──┬──┐
//!    │  │  │  │  │         ┌──┬──┬──┐
//!    ├──┼──┼──┼──┤  nine   │  │  │  │  four    ┌──┬──┐
//!    │  │  │  │  │ ──────▶ ├──┼──┼──┤ ──────▶  │  │  │
//!    ├──┼──┼──┼──┤  of 2×2 │  │  │  │  of 2×2  ├──┼──┤
//!    │  │  │  │  │         ├──┼──┼──┤          │  │  │
//!    ├──┼──┼──┼──┤         │  │  │  │          └──┴──┘
//!    │  │  │  │  │         └──┴──┴──┘
//!    └──┴──┴──┴──┘
//! ```
//!
//! # Why it is fast
//!
//! - **Large leaves.** On a chaotic pattern, half of the new questions are at the bottom. There the
//!   [`kernel`] takes 64×64 cells through 16 generations, which is quicker than the
//!   look-ups of the two levels that it replaces.
//! - **Lists of questions.** On a regular pattern nearly all the time goes on look-ups, and a
//!   look-up is mostly waiting for memory. So the [`recursion`] goes breadth first, and the
//!   [`tables`] intern whole lists, with many reads under way at once and few branches to
//!   mispredict.
//! - **Small nodes.** Ids have 32 bits and an index slot has no more, so more of them stay in the
//!   caches. Large arrays are on huge pages.
//! - **Any span.** An answer is labelled with its span, so a count of generations that is not a
//!   power of two takes one pass over the tree, and a new [`step_size`] erases nothing.
//! - **Shared tables.** The [`solver`] splits a list among threads, each with a [`worker`] of its
//!   own, which insert without locks. None ever waits for another's answer: at worst, both work it
//!   out.
//!
//! # Stopping a step
//!
//! A step that is out of room, or is due to report, simply returns. Its answers stay in their
//! nodes, so the next try is soon back where it was. So [`stepping`] can grow the tables,
//! [`collect`] them or cancel, with no thread running and no list to repair. The [`root`] changes
//! only when a step ends.

mod collect;
mod index;
mod kernel;
mod memo;
mod node;
mod recursion;
mod root;
mod simulation;
mod solver;
mod step_size;
mod stepping;
mod store;
mod tables;
#[cfg(test)]
mod tests;
mod torus;
mod tuning;
mod worker;

pub(crate) use collect::Poll;
use life_core::{
    B0, Board, CellStorage, Edges, Engine, Error, Features, LoadOptions, MemoryBudget, Result,
    Simulation, View,
};
pub(crate) use simulation::poll;
pub(crate) use stepping::HashLifeSim;
use stepping::Setup;
use tuning::Tuning;

use crate::sparse::{TILE_HEIGHT, TILE_WIDTH, tiles_if_crowded};
use crate::vector::Backend;

/// The engine for long runs of regular patterns, which it steps exponentially fast.
///
/// ```
/// use life_core::{Board, Engine};
///
/// let glider = Board::from_cells([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])?;
/// let mut sim = life_fast::HashLife::new().load(glider)?;
/// sim.advance(1 << 60)?;
/// assert_eq!((sim.bounds().x, sim.population()), (1 << 58, 5));
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// It takes any rule but a [literal](B0::Literal) B0, on the open plane and on a torus whose sides
/// are powers of two. On a board that stays chaotic it is many times slower than
/// [`Dense`](crate::Dense).
///
/// It uses the memory budget to remember what it has worked out. When that is full it forgets what
/// it has not used lately, and it fails only if the board itself does not fit.
#[derive(Clone, Debug)]
pub struct HashLife {
    backend: Backend,
    name: String,
    tuning: Tuning,
}

impl HashLife {
    /// The HashLife engine on the widest back end that this CPU has. Its name is `hashlife`.
    pub fn new() -> Self {
        Self { backend: Backend::widest(), name: "hashlife".into(), tuning: Tuning::DEFAULT }
    }

    /// The engine pinned to one back end. Its name says which, as in `hashlife:avx2`.
    #[must_use]
    pub fn with_backend(self, backend: Backend) -> Self {
        Self { backend, name: format!("hashlife:{}", backend.name()), ..self }
    }

    pub(crate) fn takes(board: View) -> bool {
        Self::check(board).is_ok()
    }

    /// Checks that the engine takes this rule and these edges.
    fn check(board: View) -> Result<()> {
        let refuse = |what| Err(Error::Unsupported(format!("hashlife does not take {what}")));
        match (board.edges(), board.rule()) {
            (_, rule) if rule.has_b0() && board.b0() == B0::Literal => {
                refuse(format!("{rule}: under a literal B0 empty space does not stay empty"))
            }
            (Edges::Open, _) => Ok(()),
            (Edges::Wrap, _) => match (board.bounds().width, board.bounds().height) {
                (width, height) if width.is_power_of_two() && height.is_power_of_two() => Ok(()),
                (width, height) => {
                    refuse(format!("a {width}x{height} torus: its sides must be powers of two"))
                }
            },
            (Edges::Surface(surface), _) => refuse(format!("the grid {surface}")),
            (edges, _) => refuse(format!("{edges} edges")),
        }
    }

    /// Loads the board within `for_loading`, and gives it `memory` from then on.
    pub(crate) fn start(
        &self,
        board: View,
        for_loading: MemoryBudget,
        memory: MemoryBudget,
    ) -> Result<HashLifeSim> {
        Self::check(board)?;
        let Self { name, backend, tuning } = self.clone().with_backend(self.backend);
        let torus = (board.edges() == Edges::Wrap).then(|| board.bounds());
        let mut sim = HashLifeSim::new(Setup { name, backend, tuning }, board, torus, for_loading)?;
        sim.set_memory(memory);
        sim.store.check_first_board().map(|()| sim)
    }
}

impl Default for HashLife {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine for HashLife {
    fn name(&self) -> &str {
        &self.name
    }

    fn features(&self) -> Features {
        Features::TWO_STATE_RULES | Features::GOLLY_B0
    }

    fn cell_storage(&self) -> CellStorage {
        CellStorage::Tree
    }

    fn load_with(&self, board: Board, options: &LoadOptions) -> Result<Box<dyn Simulation>> {
        Self::check((&board).into())?;
        board.validate_for(self.features())?;
        // Fail early on a soup or a bitmap that is far too large.
        if board.quadtree().is_none()
            && let Some(tiles) = tiles_if_crowded(&board)?
        {
            options.memory.check((tiles * (TILE_WIDTH * TILE_HEIGHT / 8) as f64) as u64)?;
        }
        Ok(Box::new(self.start((&board).into(), options.memory, options.memory)?))
    }
}
