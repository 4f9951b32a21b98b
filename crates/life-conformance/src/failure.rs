use std::fmt;

use life_core::Grid;

use crate::answer::{Attempt, EngineUnderTest};
use crate::grids::{grid_from_fn, size};
use crate::{Answer, Case, Mistake, Refusal, Report, diagnose, picture, shrink};

/// The smallest case found on which an engine fails.
///
/// `Debug` is the same as `Display`, so that `unwrap` in a test draws the boards.
#[derive(Clone)]
pub struct Failure(Box<Details>);

#[derive(Clone)]
struct Details {
    smallest: Attempt,
    original: Case,
    mistake: Option<Mistake>,
    report: Report,
}

impl Failure {
    /// Shrinks and diagnoses the engine's first failure, unless it is slow or a declined case.
    pub(crate) fn new(engine: &mut EngineUnderTest, first: Attempt, report: Report) -> Self {
        let (mut smallest, mut mistake) = (first.clone(), None);
        if first.is_quick_to_repeat() && !matches!(first.answer, Err(Refusal::Unsupported(_))) {
            smallest = shrink::shrink(engine, smallest);
            mistake = diagnose::diagnose(engine, [&smallest, &first]);
        }
        Self(Box::new(Details { smallest, original: first.case, mistake, report }))
    }

    /// The case, after shrinking.
    pub fn case(&self) -> &Case {
        &self.0.smallest.case
    }

    /// Whether the engine declined every case. The [`case`](Self::case) is then only the first.
    pub fn is_all_declined(&self) -> bool {
        matches!(self.answer(), Err(Refusal::Unsupported(_)))
    }

    /// The engine's answer to the shrunk case.
    pub fn answer(&self) -> &Answer {
        &self.0.smallest.answer
    }

    /// The case on which the engine first failed, before shrinking.
    pub fn original(&self) -> &Case {
        &self.0.original
    }

    /// The well-known mistake that would give all the answers seen, if there is one.
    pub fn mistake(&self) -> Option<Mistake> {
        self.0.mistake
    }

    /// The cases that were passed or skipped before the failure.
    pub fn report(&self) -> &Report {
        &self.0.report
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (case, original) = (self.case(), self.original());
        let wrong = self.0.smallest.wrong_cells().count() as u64;
        match self.answer() {
            Err(Refusal::Unsupported(why)) => {
                return write!(f, "It declined every case, so nothing was checked: {why}");
            }
            Err(refusal) => writeln!(f, "It {refusal}")?,
            Ok(_) if wrong > 0 => writeln!(f, "It got {} wrong.", pluralize(wrong, "cell"))?,
            Ok(actual) => {
                let [actual, expected] = [actual, case.expected()].map(dimensions);
                writeln!(f, "Its answer is {actual}, but should be {expected}.")?;
            }
        }
        if let Some(mistake) = self.mistake() {
            writeln!(f, "Its answers fit a known mistake: {mistake}.")?;
        }

        let size = dimensions(case.grid());
        let generations = pluralize(case.generations(), "generation");
        let (rule, edges) = (case.rule(), case.edges());
        writeln!(f, "\nThe board is {size}, for {generations} of {rule}, {edges} edges:\n")?;
        f.write_str(&draw(&self.0.smallest))?;
        write!(f, "\nFound by the case {:?} ({})", original.name(), original.kind())?;
        if (original.grid(), original.generations()) != (case.grid(), case.generations()) {
            write!(f, ", and shrunk")?;
        }
        write!(f, ".")
    }
}

impl fmt::Debug for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Failure {}

fn draw(Attempt { case, answer }: &Attempt) -> String {
    if case.grid().width() == 0 {
        let rows = vec!["[]"; case.grid().height().min(picture::MAX_ROWS)];
        return format!("  [{}]\n", rows.join(","));
    }
    let ((width, height), (left, top)) = (size(case.expected()), case.margins());
    let start = grid_from_fn(width, height, |x, y| {
        x >= left && y >= top && case.grid().get(x - left, y - top)
    });
    let origin = (case.frame().x, case.frame().y);
    picture::draw(Some(&start), case.expected(), answer.as_ref().ok(), origin)
}

fn dimensions(grid: &Grid) -> String {
    format!("{}x{}", grid.width(), grid.height())
}

fn pluralize(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
