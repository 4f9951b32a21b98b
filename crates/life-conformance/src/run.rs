//! One check of one engine: the cases that it passes, skips and fails.

use crate::answer::{Attempt, EngineUnderTest};
use crate::spec::CaseSpec;
use crate::{Case, Failure, Refusal, Report};

pub(crate) struct Run<'a> {
    engine: EngineUnderTest<'a>,
    /// Whether a failure ends only its own kind of case.
    keeps_going: bool,
    report: Report,
    failures: Vec<Failure>,
    first_declined: Option<Attempt>,
}

impl<'a> Run<'a> {
    pub fn new(engine: EngineUnderTest<'a>, keeps_going: bool) -> Self {
        let (report, failures) = Default::default();
        Self { engine, keeps_going, report, failures, first_declined: None }
    }

    /// Whether more cases of this kind would be put to the engine.
    pub fn goes_on_with(&self, kind: &str) -> bool {
        !self.engine.options.skips(kind) && !self.has_ended(kind)
    }

    fn has_ended(&self, kind: &str) -> bool {
        self.failures.iter().any(|failure| {
            let is_aborted = matches!(failure.answer(), Err(Refusal::Aborted(_)));
            !self.keeps_going || is_aborted || failure.original().kind() == kind
        })
    }

    /// A square that is declined is tried at twice the side, until the engine takes one.
    pub fn check(&mut self, case: &Case, spec: Option<CaseSpec>) {
        let options = self.engine.options;
        if self.has_ended(case.kind()) {
            return;
        } else if options.skips(case.kind()) || !options.allows_size(case.size()) {
            self.report.tally(case.kind()).skipped += 1;
            return;
        }
        let answer = self.engine.ask(case);
        if let Err(Refusal::Unsupported(why)) = &answer {
            self.report.first_skip.get_or_insert_with(|| why.clone());
            self.report.tally(case.kind()).skipped += 1;
            self.first_declined.get_or_insert_with(|| Attempt { case: case.clone(), answer });
            let can_grow = !self.engine.keeps_sizes && case.edges().is_finite();
            if let Some(larger) = spec.filter(|_| can_grow).and_then(CaseSpec::doubled) {
                self.check(&larger.to_case(case.settings()), Some(larger));
            }
        } else if answer.as_ref() == Ok(case.expected()) {
            self.report.tally(case.kind()).passed += 1;
        } else {
            self.fail(Attempt { case: case.clone(), answer });
        }
    }

    /// An engine that has declined every case fails.
    pub fn finish(mut self) -> (Report, Vec<Failure>) {
        let answered_none = self.report.passed() == 0 && self.failures.is_empty();
        if let Some(declined) = self.first_declined.take().filter(|_| answered_none) {
            self.fail(declined);
        }
        (self.report, self.failures)
    }

    fn fail(&mut self, attempt: Attempt) {
        self.failures.push(Failure::new(&mut self.engine, attempt, self.report.clone()));
    }
}
