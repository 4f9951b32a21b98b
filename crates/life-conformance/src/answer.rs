use std::panic::{self, AssertUnwindSafe};

use life_core::{Engine, Error, Grid};

use crate::grids::differences;
use crate::{Case, Options};

/// The cells of the case's [`frame`](Case::frame) at the end, or why there are none.
pub type Answer = Result<Grid, Refusal>;

/// Why an engine gave no board. The text of each variant gives details, for people to read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The engine does not support this size, rule or edges. The case is skipped.
    #[error("declined: {0}")]
    Unsupported(String),
    /// The engine reported an error of its own.
    #[error("reported an error: {0}")]
    Error(String),
    /// The engine panicked, or its process ended.
    #[error("crashed: {0}")]
    Crashed(String),
    /// The answer is not a valid board.
    #[error("gave no valid answer: {0}")]
    Malformed(String),
    /// The engine took too long. Such a case is not shrunk, since each try would take as long.
    #[error("timed out: {0}")]
    TimedOut(String),
    /// The engine wrote far more than an answer needs. Such a case is not shrunk either.
    #[error("flooded its output: {0}")]
    Flooded(String),
    /// The case could not be run, through no fault of the engine. The check stops.
    #[error("could not be asked: {0}")]
    Aborted(String),
}

impl Refusal {
    /// A machine-readable name: `unsupported`, `error`, `crashed`, `malformed`, `timed-out`,
    /// `flooded` or `aborted`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Unsupported(_) => "unsupported",
            Self::Error(_) => "error",
            Self::Crashed(_) => "crashed",
            Self::Malformed(_) => "malformed",
            Self::TimedOut(_) => "timed-out",
            Self::Flooded(_) => "flooded",
            Self::Aborted(_) => "aborted",
        }
    }
}

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        match error {
            Error::Unsupported(why) => Self::Unsupported(why),
            Error::B0OnOpenPlane(_) => Self::Unsupported(error.to_string()),
            Error::RaggedRows { .. } => Self::Malformed(error.to_string()),
            _ => Self::Error(error.to_string()),
        }
    }
}

/// A case together with an engine's answer.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub case: Case,
    pub answer: Answer,
}

impl Attempt {
    pub fn is_right(&self) -> bool {
        self.answer.as_ref() == Ok(self.case.expected())
    }

    pub fn is_quick_to_repeat(&self) -> bool {
        !matches!(
            self.answer,
            Err(Refusal::TimedOut(_) | Refusal::Flooded(_) | Refusal::Aborted(_))
        )
    }

    /// The wrong cells of the answer, in reading order. Empty if its size is wrong.
    pub fn wrong_cells(&self) -> impl Iterator<Item = (usize, usize)> {
        self.answer.iter().flat_map(|actual| differences(self.case.expected(), actual))
    }
}

pub(crate) struct EngineUnderTest<'a> {
    pub answer: &'a mut dyn FnMut(&Case) -> Answer,
    /// Whether a case that is derived from another must have the same size.
    pub keeps_sizes: bool,
    pub options: &'a Options,
}

impl EngineUnderTest<'_> {
    /// A panic in the engine becomes [`Refusal::Crashed`].
    pub fn ask(&mut self, case: &Case) -> Answer {
        panic::catch_unwind(AssertUnwindSafe(|| (self.answer)(case))).unwrap_or_else(|payload| {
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
    if !case.edges().is_finite() {
        return Err(Refusal::Unsupported("rows of bools cannot hold the open plane".into()));
    } else if case.settings().b0.is_some_and(|b0| b0.alternates(case.rule()))
        && case.generations() > 1
    {
        return Err(Refusal::Unsupported(
            "rows of bools do not say which background they have".into(),
        ));
    }
    let mut rows = case.grid().to_rows()?;
    for _ in 0..case.generations() {
        rows = step(&rows);
    }
    Ok(Grid::from_rows(&rows)?)
}

/// An engine's answer to a case, for [`Suite::check_every_kind`](crate::Suite::check_every_kind).
///
/// # Errors
/// If the engine declines the case, fails, or reports a wrong population or generation.
pub fn answer_of(engine: &dyn Engine, case: &Case) -> Answer {
    let board = case.to_board();
    board.validate_for(engine.features())?;
    let mut sim = engine.load(board)?;
    sim.advance(case.generations())?;
    let grid = case.read_frame(&*sim)?;
    for (figure, found, expected) in [
        ("generation", sim.generation(), case.generations()),
        ("population", sim.population(), grid.population()),
    ] {
        if found != expected {
            let why = format!("its {figure} is {found}, but should be {expected}");
            return Err(Refusal::Malformed(why));
        }
    }
    Ok(grid)
}
