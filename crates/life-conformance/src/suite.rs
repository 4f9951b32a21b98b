use std::time::Instant;

use life_core::{Board, Engine, Error, Rect};

use crate::answer::{self, EngineUnderTest};
use crate::case::{check_work, validate};
use crate::run::Run;
use crate::spec::CaseSpec;
use crate::{Answer, Case, Failure, Options, Report, plan};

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
    /// The named cases, then soups that are aimed at the usual faults, and last the empty boards,
    /// which many correct engines are not meant to take. There are at least 100 cases.
    ///
    /// # Errors
    /// Those of [`Board::validate_for`]. [`Error::Unsupported`] for a size of over 2²⁶ cells, an
    /// unknown kind to skip, or options that skip every case.
    pub fn new(options: &Options) -> Result<Self, Error> {
        let options = &options.clone().sized_for_surface();
        let (width, height) = options.size.unwrap_or((1, 1));
        check_work(Rect::new(0, 0, width, height), 1)?;
        validate(&options.settings().apply_to(Board::blank(Rect::new(0, 0, width, height))?))?;
        if let Some(kind) = options.skip.iter().find(|kind| !plan::kinds().contains(&kind.as_str()))
        {
            let kinds = plan::kinds().join(", ");
            let why = format!("there is no kind of case named {kind:?}; the kinds are {kinds}");
            return Err(Error::Unsupported(why));
        }
        if options.size.is_some_and(|size| !options.allows_size(size)) {
            return Err(Error::Unsupported("the size is over the maximum size".into()));
        }
        let suite = Self::planned(options.clone());
        if suite.skips_everything() {
            return Err(Error::Unsupported("every case is skipped".into()));
        }
        Ok(suite)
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
        let from_spec = |spec: CaseSpec| (spec.to_case(options.settings()), Some(spec));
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
        self.check(|case| answer::answer_of(engine, case))
    }

    /// Checks anything that can answer a case. `engine` is called again after a panic, to shrink
    /// the case.
    ///
    /// # Errors
    /// If the engine gives a wrong board, fails, panics, or declines every case.
    pub fn check(&self, mut engine: impl FnMut(&Case) -> Answer) -> Result<Report, Failure> {
        let (report, failures) = self.run(&mut engine, false);
        failures.into_iter().next().map_or(Ok(report), Err)
    }

    /// Like [`check`](Self::check), but after a failure it goes on with the other kinds of case.
    /// Returns the counts, and the first failure of each kind that has one.
    pub fn check_every_kind(
        &self,
        mut engine: impl FnMut(&Case) -> Answer,
    ) -> (Report, Vec<Failure>) {
        self.run(&mut engine, true)
    }

    fn run(
        &self,
        answer: &mut dyn FnMut(&Case) -> Answer,
        keeps_going: bool,
    ) -> (Report, Vec<Failure>) {
        let (start, options) = (Instant::now(), &self.options);
        let engine = EngineUnderTest { answer, keeps_sizes: self.keeps_sizes, options };
        let mut run = Run::new(engine, keeps_going);
        let (empty, others): (Vec<_>, Vec<_>) =
            self.cases.iter().partition(|(case, _)| case.kind() == plan::EMPTY_BOARDS);

        others.into_iter().for_each(|(case, spec)| run.check(case, *spec));
        let has_time = |_: &_| options.time.is_none_or(|time| start.elapsed() < time);
        let random = plan::random(options).take(self.random_cases()).take_while(has_time);
        for spec in self.top_up().chain(random) {
            if !run.goes_on_with(spec.kind) {
                break;
            }
            run.check(&spec.to_case(options.settings()), Some(spec));
        }
        empty.into_iter().for_each(|(case, spec)| run.check(case, *spec));
        run.finish()
    }

    fn skips_everything(&self) -> bool {
        let options = &self.options;
        let listed = self.cases.iter().map(|(case, _)| (case.kind(), case.size()));
        let random = self.top_up().chain(plan::random(options).take(self.random_cases().min(1)));
        let mut all = listed.chain(random.map(|spec| (spec.kind, spec.size)));
        all.all(|(kind, size)| options.skips(kind) || !options.allows_size(size))
    }

    /// These are built only as they are needed, since a hundred large boards would fill the memory.
    fn top_up(&self) -> impl Iterator<Item = CaseSpec> {
        let planned = self.cases.iter().filter(|(case, _)| !self.options.skips(case.kind()));
        plan::top_up(&self.options, planned.count())
    }

    /// The most random cases that the options ask for.
    fn random_cases(&self) -> usize {
        let count = self.options.cases.or(self.options.time.map(|_| u64::MAX)).unwrap_or(0);
        count.try_into().unwrap_or(usize::MAX)
    }
}
