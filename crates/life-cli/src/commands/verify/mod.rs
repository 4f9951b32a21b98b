//! `life verify`: each engine goes through each suite, by default until one fails.

mod advice;
mod args;
mod diagnosis;
mod engine;
mod json;
mod options;
mod verdict;

use std::iter;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail};
pub use args::VerifyArgs;
use diagnosis::Diagnosis;
use engine::TestedEngine;
use life_conformance::{Suite, named_cases};
use life_core::{Edges, Reference, Rule};
use life_run::{bad_usage, print_stdout};
use options::Options;
use verdict::{Check, Verdict};

use crate::external::{ChildScope, Program, build_all};
use crate::spinner;

pub fn verify(args: VerifyArgs) -> Result<()> {
    match args.print_adapter {
        Some(language) => print_stdout(language.adapter().as_bytes()),
        None => life_run::on_pool(args.threads, || check_and_print(&args.check()?)),
    }
}

fn check_and_print(options: &Options) -> Result<()> {
    // This comes first, so that bad flags are refused before anything is compiled or run.
    let first_suite = options.suite(options.rules_and_edges[0], None)?;
    let scope = (!options.external.is_empty()).then(ChildScope::new).transpose()?;
    let mut engines: Vec<_> = options.engines.iter().cloned().map(TestedEngine::BuiltIn).collect();
    if let Some(scope) = &scope {
        let programs = build_all(&options.external, &options.probes(), scope)?;
        let endless = options.rules_and_edges.iter().find(|(_, edges)| !edges.is_finite());
        if let Some(&(_, edges)) = endless
            && let Some(program) =
                programs.iter().find(|program| edges != Edges::Open || !program.takes_open_plane)
        {
            let board = match edges {
                Edges::Open => "open plane, which is for a function over a set of coordinates",
                _ => "tube or strip",
            };
            return Err(bad_usage(format!(
                "{} takes no {board}; give --edges dead or wrap",
                program.name
            )));
        }
        engines.extend(programs.into_iter().map(Box::new).map(TestedEngine::External));
    }

    let verdict = check(&mut engines, first_suite, options)?;
    let text = if options.json {
        json::to_line(&verdict, options.cases.seed)?
    } else {
        verdict.to_string()
    };
    let printed = print_stdout(text.as_bytes());
    match verdict.diagnoses.first() {
        // This comes before an error in printing, since a closed pipe counts as success.
        Some(diagnosis) => bail!("{} failed the check", diagnosis.engine),
        None => printed,
    }
}

fn check(engines: &mut [TestedEngine], first_suite: Suite, options: &Options) -> Result<Verdict> {
    let (spinner, mut verdict) = (spinner::start(), Verdict::default());
    // Returns whether to go on.
    let mut check_one = |engine: &mut TestedEngine, suite: &Suite, (rule, edges)| {
        let start = Instant::now();
        spinner.set_message(format!("{}: {rule}, {edges} edges", engine.name()));
        let (report, failures) = engine.check(suite, options, &spinner)?;
        verdict.checks.push(Check::new(engine, (rule, edges), report, start));
        for failure in failures {
            // An engine may decline a whole suite, unless the user named it and it declines them all.
            let may_decline =
                || options.checks_all_engines || engine.takes_any(&options.rules_and_edges);
            if !(failure.is_all_declined() && may_decline()) {
                verdict.diagnoses.push(Diagnosis::new(
                    engine,
                    failure,
                    &verdict.diagnoses,
                    options,
                )?);
            }
        }
        anyhow::Ok(options.keeps_going || verdict.diagnoses.is_empty())
    };
    let later_suites = options.rules_and_edges[1..].iter().map(|&pair| options.suite(pair, None));
    let suites = iter::once(Ok(first_suite)).chain(later_suites);
    for (&rule_and_edges, suite) in options.rules_and_edges.iter().zip(suites) {
        let suite = suite?;
        for engine in engines.iter_mut() {
            let only_size = engine.program().and_then(Program::only_size);
            let own_suite =
                only_size.map(|size| options.suite(rule_and_edges, Some(size))).transpose()?;
            if !check_one(engine, own_suite.as_ref().unwrap_or(&suite), rule_and_edges)? {
                return Ok(verdict);
            }
        }
    }

    if options.checks_all_engines && options.replay.is_none() {
        // Only the named cases have answers that do not come from the reference itself.
        let cases = named_cases().into_iter().filter(|case| case.edges() == Edges::Dead);
        let reference = &mut TestedEngine::BuiltIn(Arc::new(Reference::new()));
        check_one(reference, &Suite::of_cases(cases), (Rule::LIFE, Edges::Dead))?;
    }
    Ok(verdict)
}
