use std::fmt;

use crate::attempt::{Attempt, size};
use crate::{Answer, Case, Mistake, Refusal, Report, picture};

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
    pub(crate) fn new(
        smallest: Attempt,
        original: Case,
        mistake: Option<Mistake>,
        report: Report,
    ) -> Self {
        Self(Box::new(Details { smallest, original, mistake, report }))
    }

    /// The case, after shrinking.
    pub fn case(&self) -> &Case {
        &self.0.smallest.case
    }

    /// Whether the engine declined every case. The [`case`](Self::case) is then only the first.
    pub fn is_all_declined(&self) -> bool {
        matches!(self.answer(), Err(Refusal::Unsupported(_)))
    }

    /// What the engine made of the case.
    pub fn answer(&self) -> &Answer {
        &self.0.smallest.answer
    }

    /// The case on which it first failed.
    pub fn original(&self) -> &Case {
        &self.0.original
    }

    /// The well-known mistake that would give all the answers seen, if there is one.
    pub fn mistake(&self) -> Option<Mistake> {
        self.0.mistake
    }

    /// The cases that came before.
    pub fn report(&self) -> &Report {
        &self.0.report
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (case, original) = (self.case(), self.original());
        let wrong = self.0.smallest.wrong_cells();
        match self.answer() {
            Err(Refusal::Unsupported(why)) => {
                return write!(f, "It declined every case, so nothing was checked: {why}");
            }
            Err(refusal) => writeln!(f, "It {refusal}")?,
            Ok(_) if !wrong.is_empty() => {
                writeln!(f, "It got {} wrong.", counted(wrong.len() as u64, "cell"))?;
            }
            Ok(found) => {
                let ((width, height), expected) = (size(found), size(case.expected()));
                writeln!(
                    f,
                    "Its answer is {width}x{height}, and not {}x{}.",
                    expected.0, expected.1
                )?;
            }
        }
        if let Some(mistake) = self.mistake() {
            writeln!(f, "Its answers fit a known mistake: {mistake}.")?;
        }

        let (width, height) = size(case.grid());
        let generations = counted(case.generations(), "generation");
        let (rule, edges) = case.rule_and_edges();
        writeln!(
            f,
            "\nThe board is {width}x{height}, for {generations} of {rule}, {edges} edges:\n"
        )?;
        picture::draw(f, &self.0.smallest, &wrong)?;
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

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
