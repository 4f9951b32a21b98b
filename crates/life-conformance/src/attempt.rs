use life_core::Grid;

use crate::{Answer, Case, Refusal};

/// A case, and what the engine made of it.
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

    /// The cells of the answer that are wrong, in reading order. None, if its size is wrong.
    pub fn wrong_cells(&self) -> Vec<(usize, usize)> {
        let expected = self.case.expected();
        let Some(found) = self.answer.as_ref().ok().filter(|found| size(found) == size(expected))
        else {
            return Vec::new();
        };
        let cells = (0..found.height()).flat_map(|y| (0..found.width()).map(move |x| (x, y)));
        cells.filter(|&(x, y)| found.get(x, y) != expected.get(x, y)).collect()
    }
}

pub(crate) fn size(grid: &Grid) -> (usize, usize) {
    (grid.width(), grid.height())
}
