//! An engine's answer to a case, and how to get one from a step function or an [`Engine`].

use std::fmt;
use std::panic::{self, AssertUnwindSafe};

use life_core::{Edges, Engine, Error, Grid};

use crate::Case;

/// The cells of the case's [`frame`](Case::frame) at the end, or why there are none.
pub type Answer = Result<Grid, Refusal>;

/// Why an engine gave no board. The text of each variant gives details, for people to read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// The engine does not support this size, rule or edges. The case is skipped.
    Unsupported(String),
    /// The engine reported an error of its own.
    Error(String),
    /// The engine panicked, or its process ended.
    Crashed(String),
    /// The answer is not a valid board.
    Malformed(String),
    /// The engine took too long. Such a case is not shrunk, since each try would take as long.
    TimedOut(String),
    /// The engine wrote far more than an answer needs. Such a case is not shrunk either.
    Flooded(String),
    /// The case could not be run, through no fault of the engine. The check stops.
    Aborted(String),
}

impl Refusal {
    /// A machine-readable name: `unsupported`, `error`, `crashed`, `malformed`, `timed-out`,
    /// `flooded` or `aborted`.
    pub fn name(&self) -> &'static str {
        self.parts().0
    }

    fn parts(&self) -> (&'static str, &'static str, &str) {
        match self {
            Self::Unsupported(text) => ("unsupported", "declined", text),
            Self::Error(text) => ("error", "reported an error", text),
            Self::Crashed(text) => ("crashed", "crashed", text),
            Self::Malformed(text) => ("malformed", "gave no valid answer", text),
            Self::TimedOut(text) => ("timed-out", "timed out", text),
            Self::Flooded(text) => ("flooded", "flooded its output", text),
            Self::Aborted(text) => ("aborted", "could not be asked", text),
        }
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (_, verb, text) = self.parts();
        write!(f, "{verb}: {text}")
    }
}

impl std::error::Error for Refusal {}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(why) => Self::Unsupported(why),
            Error::RaggedRows { .. } => Self::Malformed(error.to_string()),
            _ => Self::Error(error.to_string()),
        }
    }
}

/// The function being checked. A panic in it becomes [`Refusal::Crashed`].
pub(crate) struct EngineUnderTest<'a>(pub &'a mut dyn FnMut(&Case) -> Answer);

impl EngineUnderTest<'_> {
    pub fn ask(&mut self, case: &Case) -> Answer {
        panic::catch_unwind(AssertUnwindSafe(|| (self.0)(case))).unwrap_or_else(|payload| {
            let message = payload.downcast_ref::<String>().map(String::as_str);
            let message = message.or(payload.downcast_ref::<&str>().copied());
            Err(Refusal::Crashed(message.unwrap_or("it panicked").into()))
        })
    }
}

pub(crate) fn from_step_fn(
    mut step: impl FnMut(&[Vec<bool>]) -> Vec<Vec<bool>>,
    case: &Case,
) -> Answer {
    if case.edges() == Edges::Open {
        return Err(Refusal::Unsupported("rows of bools cannot hold the open plane".into()));
    }
    let mut rows = case.grid().to_rows()?;
    for _ in 0..case.generations() {
        rows = step(&rows);
    }
    Ok(Grid::from_rows(&rows)?)
}

pub(crate) fn from_engine(engine: &dyn Engine, case: &Case) -> Answer {
    let mut sim = engine.load(case.to_board())?;
    sim.advance(case.generations())?;
    let grid = case.read_frame(&*sim)?;
    for (figure, found, expected) in [
        ("generation", sim.generation(), case.generations()),
        ("population", sim.population(), grid.population()),
    ] {
        if found != expected {
            return Err(Refusal::Malformed(format!(
                "its {figure} is {found}, but should be {expected}"
            )));
        }
    }
    Ok(grid)
}
