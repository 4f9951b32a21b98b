use std::time::Instant;

use life_core::{Board, Edges, Engine, Error, Grid, Rect};

use crate::answer::{self, Attempt, EngineUnderTest};
use crate::case::check_work;
use crate::spec::CaseSpec;
use crate::{Answer, Case, Failure, Options, Refusal, Report, plan};

/// A set of cases. It remembers the reference's answers, so a second engine is quicker to check.
///
/// ```
/// use life_conformance::{Options, Refusal, Suite};
/// use life_core::{Edges, Engine, Reference};
///
/// let suite = Suite::new(&Options::default().with_edges(Edges::Wrap).with_size(16, 16))?;
/// let report = suite.check(|case| {
///     if case.generations() > 100 {
///         return Err(Refusal::Unsupported("too long".into()));
///     }
///     let mut sim = Reference::new().load(case.to_board())?;
///     sim.advance(case.generations())?;
///     Ok(sim.snapshot()?.to_grid()?)
/// })?;
/// assert!(report.skipped() > 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Suite {
    options: Options,
    keeps_sizes: bool,
    /// Each case, with its spec if it was generated.
    cases: Vec<(Case, Option<CaseSpec>)>,
}

impl Default for Suite {
    fn default() -> Self {
        Self::planned(Options::default())
    }
}

impl Suite {
    /// The named cases, and then soups that are aimed at the usual faults.
    ///
    /// # Errors
    /// [`Error::B0OnOpenPlane`], or [`Error::Unsupported`] for a size of over 2²⁶ cells.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let (width, height) = options.size.unwrap_or((1, 1));
        check_work(Rect::new(0, 0, width, height), 1)?;
        let empty = Board::from(Grid::default());
        empty.with_rule(options.rule).with_edges(options.edges).validate()?;
        Ok(Self::planned(options.clone()))
    }

    /// Just these cases, such as the [`named_cases`](crate::named_cases) or boards that once failed.
    pub fn of_cases(cases: impl IntoIterator<Item = Case>) -> Self {
        let cases = cases.into_iter().map(|case| (case, None)).collect();
        Self { options: Options::default(), keeps_sizes: false, cases }
    }

    /// This suite, but shrinking never changes the size of a board. [`Options::size`] implies this.
    #[must_use]
    pub fn keeping_sizes(self) -> Self {
        Self { keeps_sizes: true, ..self }
    }

    fn planned(options: Options) -> Self {
        let named = plan::named(&options).map(|case| (case, None));
        let from_spec = |spec: CaseSpec| (spec.to_case(options.rule_and_edges()), Some(spec));
        let cases = named.chain(plan::targeted(&options).into_iter().map(from_spec)).collect();
        Self { keeps_sizes: options.size.is_some(), options, cases }
    }

    /// Checks a function that computes the next generation under the suite's rule and edges.
    ///
    /// # Errors
    /// If the function gives a wrong board or panics.
    pub fn check_step(
        &self,
        mut step: impl FnMut(&[Vec<bool>]) -> Vec<Vec<bool>>,
    ) -> Result<Report, Failure> {
        self.check(|case| answer::from_step_fn(&mut step, case))
    }

    /// Checks an engine's cells, population and generation. [`Error::Unsupported`] skips a case.
    ///
    /// # Errors
    /// If the engine gives a wrong board, fails, panics, or declines every board.
    pub fn check_engine(&self, engine: &dyn Engine) -> Result<Report, Failure> {
        self.check(|case| answer::from_engine(engine, case))
    }

    /// Checks anything that can answer a case. `engine` is called again after a panic, to shrink
    /// the case.
    ///
    /// # Errors
    /// If the engine gives a wrong board, fails, panics, or declines every case.
    pub fn check(&self, mut engine: impl FnMut(&Case) -> Answer) -> Result<Report, Failure> {
        let (start, options) = (Instant::now(), &self.options);
        let mut engine = EngineUnderTest { answer: &mut engine, keeps_sizes: self.keeps_sizes };
        let mut report = Report::default();
        for (case, spec) in &self.cases {
            check_case(&mut engine, case, *spec, &mut report)?;
        }
        let more = options.cases.or(options.time.map(|_| u64::MAX)).unwrap_or(0);
        let has_time = |_: &_| options.time.is_none_or(|time| start.elapsed() < time);
        for (_, spec) in (0..more).zip(plan::random(options)).take_while(has_time) {
            let case = spec.to_case(options.rule_and_edges());
            check_case(&mut engine, &case, Some(spec), &mut report)?;
        }

        if let (0, Some(why)) = (report.passed(), report.first_skip.clone()) {
            let (case, answer) = (self.cases[0].0.clone(), Err(Refusal::Unsupported(why)));
            return Err(Failure::new(&mut engine, Attempt { case, answer }, report));
        }
        Ok(report)
    }
}

/// A square that is declined is tried at twice the side, until the engine takes one.
fn check_case(
    engine: &mut EngineUnderTest,
    case: &Case,
    spec: Option<CaseSpec>,
    report: &mut Report,
) -> Result<(), Failure> {
    let answer = engine.ask(case);
    if let Err(Refusal::Unsupported(why)) = answer {
        report.first_skip.get_or_insert(why);
        report.tally(case.kind()).skipped += 1;
        let can_grow = !engine.keeps_sizes && case.edges() != Edges::Open;
        if let Some(larger) = spec.filter(|_| can_grow).and_then(CaseSpec::doubled) {
            check_case(engine, &larger.to_case(case.rule_and_edges()), Some(larger), report)?;
        }
    } else if answer.as_ref() == Ok(case.expected()) {
        report.tally(case.kind()).passed += 1;
    } else {
        return Err(Failure::new(engine, Attempt { case: case.clone(), answer }, report.clone()));
    }
    Ok(())
}
