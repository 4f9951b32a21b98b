//! `life verify`: each engine goes through each suite, until one fails.

mod args;
mod diagnosis;
mod engine;
mod verdict;

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Context, Result, bail, ensure};
pub use args::VerifyArgs;
use engine::TestedEngine;
use life_conformance::{Case, Options, Suite, named_cases};
use life_core::{Board, Edges, Rect, Reference, Rule};
use life_run::{bad_usage, print_stdout};
use verdict::{Check, Verdict};

use crate::external::ChildScope;
use crate::spinner;

/// Any rule but Life tries the general circuit. This one neither dies out at once nor fills the plane.
const OTHER_RULE: &str = "B368/S245";

const REFERENCE: &str = "reference";

pub fn verify(args: &VerifyArgs) -> Result<()> {
    match args.print_adapter {
        Some(language) => print_stdout(language.adapter().1.as_bytes()),
        None => life_run::on_pool(args.threads, || check_and_tell(args)),
    }
}

fn check_and_tell(args: &VerifyArgs) -> Result<()> {
    let scope = (!args.external.is_empty()).then(ChildScope::new).transpose()?;
    let programs = scope.as_ref().map_or(Ok(Vec::new()), |scope| args.external.programs(scope))?;
    let engines = match (&args.engine[..], &programs[..]) {
        ([], []) => life_run::all_engines().filter(|engine| engine.name() != REFERENCE).collect(),
        (named, _) => named.to_vec(),
    };
    let mut subjects: Vec<_> = engines.into_iter().map(TestedEngine::BuiltIn).collect();
    subjects.extend(programs.into_iter().map(Box::new).map(TestedEngine::External));

    let mut verdict = check(&mut subjects, args)?;
    if args.names_no_engine() && args.cases.replay.is_none() && verdict.diagnosis.is_none() {
        check_the_reference(&mut verdict, args)?;
    }
    let text = if args.json { format!("{}\n", verdict.to_json()) } else { verdict.to_string() };
    let printed = print_stdout(text.as_bytes());
    match verdict.failed_engine() {
        // A closed pipe must not turn this into a success.
        Some(name) => bail!("{name} failed the check"),
        None => printed,
    }
}

fn check(subjects: &mut [TestedEngine], args: &VerifyArgs) -> Result<Verdict> {
    let given = args.cases.replay.as_deref().map(life_run::read_board).transpose()?;
    let worlds = worlds(args, given.as_ref())?;
    let time_each = args.cases.time.map(|time| time / (worlds.len() * subjects.len()) as u32);
    let (spinner, mut verdict) = (spinner::start(), Verdict::new(args.cases.seed));
    for (rule, edges) in worlds {
        let mut options =
            Options::default().with_rule(rule).with_edges(edges).with_seed(args.cases.seed);
        (options.size, options.cases, options.time) =
            (args.cases.size, args.cases.cases, time_each);
        let suite = match (&given, &args.cases.replay) {
            (Some(board), Some(file)) => {
                let name = file.display().to_string();
                let board = board.clone().with_rule(rule).with_edges(edges);
                one_board(&name, &board, args).context(name)?
            }
            _ => Suite::new(&options).map_err(|error| bad_usage(error.to_string()))?,
        };
        for subject in subjects.iter_mut() {
            let start = Instant::now();
            spinner.set_message(format!("{}: {rule}, {edges} edges", subject.name()));
            let outcome = subject.check(&suite, args.timeout, &spinner)?;
            verdict.checks.push(Check::new(subject.name(), (rule, edges), &outcome, start));
            match outcome {
                // When all our engines are checked, one that does not take the rule is passed over.
                Err(failure) if failure.is_all_declined() && args.names_no_engine() => {}
                Err(failure) => {
                    verdict.diagnosis = Some(diagnosis::diagnose(subject, failure, args)?);
                    return Ok(verdict);
                }
                Ok(_) => {}
            }
        }
    }
    Ok(verdict)
}

/// The suite of `--replay`.
fn one_board(name: &str, board: &Board, args: &VerifyArgs) -> Result<Suite> {
    let Rect { width, height, .. } = board.bounds();
    ensure!(
        args.cases.size.is_none_or(|size| size == (width, height)),
        "it is {width}x{height}, and not of --size; `life run -n 0 --size` can resize it"
    );
    let suite = Suite::of_cases([Case::new(name, board, args.cases.generations.unwrap_or(1))?]);
    Ok(if args.cases.size.is_some() { suite.keeping_sizes() } else { suite })
}

/// It cannot disagree with itself, so only the recorded answers can tell anything.
fn check_the_reference(verdict: &mut Verdict, args: &VerifyArgs) -> Result<()> {
    let (start, reference) = (Instant::now(), Reference::new());
    let cases = named_cases().into_iter().filter(|case| case.edges() == Edges::Dead);
    let outcome = Suite::of_cases(cases).check_engine(&reference);
    verdict.checks.push(Check::new(REFERENCE, (Rule::LIFE, Edges::Dead), &outcome, start));
    if let Err(failure) = outcome {
        let subject = &mut TestedEngine::BuiltIn(Arc::new(reference));
        verdict.diagnosis = Some(diagnosis::diagnose(subject, failure, args)?);
    }
    Ok(())
}

/// The rules and edges to check. Only our engines are asked for more than the flags say.
fn worlds(args: &VerifyArgs, given: Option<&Board>) -> Result<Vec<(Rule, Edges)>> {
    let is_ours_only = args.external.is_empty();
    let rules = match args.cases.rule.or(given.map(Board::rule)) {
        None if is_ours_only => vec![Rule::LIFE, OTHER_RULE.parse()?],
        rule => vec![rule.unwrap_or_default()],
    };
    let edges = match args.cases.edges.or(given.map(Board::edges)) {
        Some(Edges::Open) if !is_ours_only => {
            return Err(bad_usage("the protocol has no open plane; give --edges dead or wrap"));
        }
        None if is_ours_only && rules[0].next_state(false, 0) => vec![Edges::Dead, Edges::Wrap],
        None if is_ours_only => vec![Edges::Dead, Edges::Wrap, Edges::Open],
        edges => vec![edges.unwrap_or_default()],
    };
    Ok(rules.into_iter().flat_map(|rule| edges.iter().map(move |&edges| (rule, edges))).collect())
}
