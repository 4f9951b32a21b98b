//! The runner: it asks case after case, and on the first bad answer shrinks and explains it.

use std::time::Instant;

use life_core::{Board, Edges, Engine, Error, Grid, Rect};

use crate::answer::{self, Subject};
use crate::failure::Exhibit;
use crate::plan::{self, Recipe};
use crate::{Answer, Case, Failure, Options, Refusal, Report, mistake, shrink};

/// The most cells in a case, and in its answer.
const MOST_CELLS: u64 = 1 << 26;
/// The most cell updates in a case. The reference takes minutes over as many.
const MOST_UPDATES: u64 = 1 << 32;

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
    /// Each with its recipe, if it was made from one.
    cases: Vec<(Case, Option<Recipe>)>,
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
        check_options(options)?;
        Ok(Self::planned(options.clone()))
    }

    /// One case in place of the usual ones: the cells of this board after so many generations,
    /// under the rule and edges of `options`.
    ///
    /// # Errors
    /// Those of [`new`](Self::new), or if the board cannot be read. [`Error::Unsupported`] if it is
    /// not of the pinned size, or its answer is over 2²⁶ cells or takes over 2³² cell updates.
    pub fn of_board(options: &Options, board: &Board, generations: u64) -> Result<Self, Error> {
        let Rect { width, height, .. } = board.bounds();
        check_options(options)?;
        check_work(board.bounds(), 1)?;
        if options.size.is_some_and(|size| size != (width, height)) {
            return Err(Error::Unsupported(format!(
                "it is {width}x{height}, and not the pinned size"
            )));
        }
        let case =
            Case::new("given board", "given", board.to_grid()?, options.world(), generations);
        check_work(case.frame(), generations)?;
        Ok(Self { options: options.clone(), cases: vec![(case, None)] })
    }

    fn planned(options: Options) -> Self {
        let named = plan::named(&options).map(|case| (case, None));
        let cooked = |recipe: Recipe| (recipe.cook(&options), Some(recipe));
        let cases = named.chain(plan::aimed(&options).into_iter().map(cooked)).collect();
        Self { options, cases }
    }

    /// Checks a function that makes the next generation under the suite's rule and edges.
    ///
    /// # Errors
    /// If it gives a wrong board or panics.
    pub fn check_step(
        &self,
        mut step: impl FnMut(&[Vec<bool>]) -> Vec<Vec<bool>>,
    ) -> Result<Report, Failure> {
        self.check(|case| answer::of_step(&mut step, case))
    }

    /// Checks an engine's cells, population and generation. [`Error::Unsupported`] skips a case.
    ///
    /// # Errors
    /// If it gives a wrong board, fails, panics, or takes none of the boards.
    pub fn check_engine(&self, engine: &dyn Engine) -> Result<Report, Failure> {
        self.check(|case| answer::of_engine(engine, case))
    }

    /// Checks anything that can answer a case. After a panic it is asked again, to shrink the case.
    ///
    /// # Errors
    /// If it gives a wrong board, refuses a case other than as unsupported, or declines them all.
    pub fn check(&self, mut engine: impl FnMut(&Case) -> Answer) -> Result<Report, Failure> {
        let (start, options) = (Instant::now(), &self.options);
        let mut check = Check { subject: Subject(&mut engine), options, report: Report::default() };
        for (case, recipe) in &self.cases {
            check.ask_or_enlarge(case, *recipe)?;
        }
        let more = options.cases.or(options.time.map(|_| u64::MAX)).unwrap_or(0);
        let has_time = |_: &_| options.time.is_none_or(|time| start.elapsed() < time);
        for (_, recipe) in (0..more).zip(plan::random(options)).take_while(has_time) {
            check.ask_or_enlarge(&recipe.cook(options), Some(recipe))?;
        }

        match (check.report.passed(), check.report.first_skip.clone()) {
            (0, Some(why)) => {
                let case = self.cases[0].0.clone();
                let exhibit = Exhibit { case, answer: Err(Refusal::Unsupported(why)) };
                Err(Failure::new(exhibit.clone(), exhibit.case, None, check.report))
            }
            _ => Ok(check.report),
        }
    }
}

fn check_options(options: &Options) -> Result<(), Error> {
    let (width, height) = options.size.unwrap_or((1, 1));
    if height == 0 && width > 0 {
        return Err(Error::Unsupported("a board with no rows has no width".into()));
    }
    check_work(Rect::new(0, 0, width, height), 1)?;
    Board::from(Grid::default()).with_rule(options.rule).with_edges(options.edges).validate()
}

fn check_work(Rect { width, height, .. }: Rect, generations: u64) -> Result<(), Error> {
    let cells = width.max(1).saturating_mul(height.max(1));
    let problem = if cells > MOST_CELLS {
        format!("{width}x{height} is over 2^{} cells", MOST_CELLS.ilog2())
    } else if cells.saturating_mul(generations) > MOST_UPDATES {
        format!("the run is over 2^{} cell updates", MOST_UPDATES.ilog2())
    } else {
        return Ok(());
    };
    Err(Error::Unsupported(format!("too large to check against the reference: {problem}")))
}

/// One engine's way through a suite.
struct Check<'a> {
    subject: Subject<'a>,
    options: &'a Options,
    report: Report,
}

impl Check<'_> {
    /// A square that is declined is tried at twice the side, until the engine takes one.
    fn ask_or_enlarge(&mut self, case: &Case, recipe: Option<Recipe>) -> Result<(), Failure> {
        let answer = self.subject.ask(case);
        if let Err(Refusal::Unsupported(why)) = answer {
            self.report.first_skip.get_or_insert(why);
            self.report.tally(case.kind()).skipped += 1;
            let can_grow = self.options.size.is_none() && case.edges() != Edges::Open;
            match recipe.filter(|_| can_grow).and_then(Recipe::doubled) {
                Some(larger) => self.ask_or_enlarge(&larger.cook(self.options), Some(larger)),
                None => Ok(()),
            }
        } else if answer.as_ref() == Ok(case.expected()) {
            self.report.tally(case.kind()).passed += 1;
            Ok(())
        } else {
            Err(self.explain(Exhibit { case: case.clone(), answer }))
        }
    }

    fn explain(&mut self, first: Exhibit) -> Failure {
        let (mut smallest, mut mistake) = (first.clone(), None);
        if first.is_quick_to_repeat() {
            smallest = shrink::shrink(&mut self.subject, smallest, self.options.size.is_some());
            mistake = mistake::diagnose(&mut self.subject, self.options, [&smallest, &first]);
        }
        Failure::new(smallest, first.case, mistake, self.report.clone())
    }
}
