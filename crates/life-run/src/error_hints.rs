use anyhow::anyhow;
use life_core::{CellStorage, Edges, Engine, Error};

use crate::input::BoardOptions;

/// The facts about a run that decide which hint fits an error.
#[derive(Clone, Copy, Default)]
pub struct ErrorHints {
    /// Whether a dense engine is holding the bounding box of a pattern on the open plane.
    holds_bounding_box: bool,
    is_sparse: bool,
    is_tree: bool,
    is_searching: bool,
}

impl ErrorHints {
    pub fn new(engine: &dyn Engine, board: &BoardOptions, edges: Edges) -> Self {
        let is_endless_pattern = !edges.is_finite() && board.soup().is_none();
        Self {
            holds_bounding_box: engine.cell_storage() == CellStorage::Dense && is_endless_pattern,
            is_sparse: engine.cell_storage() == CellStorage::Sparse,
            is_tree: engine.cell_storage() == CellStorage::Tree,
            is_searching: false,
        }
    }

    pub(crate) fn for_search(self) -> Self {
        Self { is_searching: true, ..self }
    }

    /// The error with its hint, if it has one.
    pub fn add_to(self, error: impl Into<anyhow::Error>) -> anyhow::Error {
        let error = error.into();
        let hint = match error.downcast_ref() {
            Some(Error::B0OnOpenPlane(_)) => {
                "use --b0 golly, or a board with four sides, as from --size"
            }
            Some(Error::AmbiguousB0(_)) => {
                "add --b0 golly if Golly saved it, or --b0 literal if an earlier `life` did"
            }
            Some(Error::OutOfMemory { .. } | Error::Unsupported(_)) if self.holds_bounding_box => {
                "this engine holds the pattern's whole box, --engine sparse only its live cells"
            }
            Some(Error::OutOfMemory { .. }) if self.is_searching => {
                "--until stable shares the memory between the engine and its copies"
            }
            Some(Error::OutOfMemory { .. }) if self.is_sparse => {
                "for a crowded board, --engine dense takes less"
            }
            Some(Error::Unsupported(_)) if self.is_tree || self.is_sparse => {
                "--engine auto takes any board"
            }
            _ => return error,
        };
        anyhow!("{error}; {hint}")
    }

    /// Like [`add_to`](Self::add_to), for an error that has stopped the stepping at `generation`.
    pub fn stopped_at(self, generation: u64, error: Error) -> anyhow::Error {
        self.add_to(error).context(format!("stopped at generation {generation}"))
    }
}
