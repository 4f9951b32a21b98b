//! A case together with an engine's answer.

use crate::grids::differences;
use crate::{Answer, Case, Refusal};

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
