//! The flags that get round an engine's errors.

use anyhow::anyhow;
use life_core::{Edges, Error};

use crate::args::flags::{BoardArgs, EngineArgs};

/// What is known of a run that can explain an error.
#[derive(Clone, Copy)]
pub(crate) struct ErrorHints {
    boxes_the_plane: bool,
    is_sparse: bool,
    is_searching: bool,
}

impl ErrorHints {
    pub fn new(board: &BoardArgs, EngineArgs { engine, .. }: &EngineArgs, edges: Edges) -> Self {
        let is_dense = engine.name().starts_with("dense");
        Self {
            boxes_the_plane: is_dense && edges == Edges::Open && board.soup.is_none(),
            is_sparse: engine.name().starts_with("sparse"),
            is_searching: false,
        }
    }

    pub fn of_a_search(self) -> Self {
        Self { is_searching: true, ..self }
    }

    /// The error with its fix, if there is one.
    pub fn add_to(self, error: Error) -> anyhow::Error {
        let fix = match error {
            Error::B0OnOpenPlane(_) => "give the board a --size and dead or wrap --edges",
            Error::OutOfMemory { .. } | Error::Unsupported(_) if self.boxes_the_plane => {
                "this engine holds the pattern's whole box, --engine sparse only its live cells"
            }
            Error::OutOfMemory { .. } if self.is_searching => {
                "--until stable shares the memory between the engine and its copies"
            }
            Error::OutOfMemory { .. } if self.is_sparse => {
                "for a crowded board, --engine dense takes less"
            }
            _ => return error.into(),
        };
        anyhow!("{error}; {fix}")
    }

    pub fn stopped(self, error: Error, generation: u64) -> anyhow::Error {
        self.add_to(error).context(format!("stopped at generation {generation}"))
    }
}
