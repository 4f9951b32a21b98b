//! `life verify`: each engine goes through each suite, until one fails.

mod args;
mod diagnosis;
mod engine;
mod json;
mod options;
mod verdict;

use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, bail};
pub use args::VerifyArgs;
use diagnosis::Diagnosis;
use engine::TestedEngine;
use life_conformance::{Suite, named_cases};
use life_core::{Edges, Reference, Rule};
use life_run::print_stdout;
use options::Options;
use verdict::{Check, Verdict};

use crate::external::{ChildScope, build_all};
use crate::spinner;

pub fn verify(args: VerifyArgs) -> Result<()> {
    match args.print_adapter {
        Some(language) => print_stdout(language.adapter().1.as_bytes()),
        None => life_run::on_pool(args.threads, || check_and_print(&args.check()?)),
    }
}

fn check_and_print(options: &Options) -> Result<()> {
    let scope = (!options.external.is_empty()).then(ChildScope::new).transpose()?;
    let mut engines: Vec<_> = options.engines.iter().cloned().map(TestedEngine::BuiltIn).collect();
    if let Some(scope) = &scope {
        let programs = build_all(&options.external, scope)?;
        engines.extend(programs.into_iter().map(Box::new).map(TestedEngine::External));
    }

    let verdict = check(&mut engines, options)?;
    let text = if options.json {
        json::to_line(&verdict, options.cases.seed)?
    } else {
        verdict.to_string()
    };
    let printed = print_stdout(text.as_bytes());
    match verdict.diagnosis {
        // This comes before an error in printing, since a closed pipe counts as success.
        Some(diagnosis) => bail!("{} failed the check", diagnosis.engine),
        None => printed,
    }
}

fn check(engines: &mut [TestedEngine], options: &Options) -> Result<Verdict> {
    let (spinner, mut checks) = (spinner::start(), Vec::new());
    let mut diagnose = |engine: &mut TestedEngine, suite: &Suite, (rule, edges)| {
        let start = Instant::now();
        spinner.set_message(format!("{}: {rule}, {edges} edges", engine.name()));
        let outcome = engine.check(suite, options.timeout, &spinner)?;
        checks.push(Check::new(engine.name(), (rule, edges), &outcome, start));
        // An engine may decline a whole suite, unless the user named it and it declines them all.
        let may_decline =
            || options.checks_all_engines || engine.takes_any(&options.rules_and_edges);
        let failure = outcome.err().filter(|failure| !(failure.is_all_declined() && may_decline()));
        failure.map(|failure| Diagnosis::new(engine, failure, options)).transpose()
    };
    for &(rule, edges) in &options.rules_and_edges {
        let suite = options.suite(rule, edges)?;
        for engine in engines.iter_mut() {
            if let diagnosis @ Some(_) = diagnose(engine, &suite, (rule, edges))? {
                return Ok(Verdict { checks, diagnosis });
            }
        }
    }

    let mut diagnosis = None;
    if options.checks_all_engines && options.replay.is_none() {
        // Only the named cases have answers that do not come from the reference itself.
        let cases = named_cases().into_iter().filter(|case| case.edges() == Edges::Dead);
        let reference = &mut TestedEngine::BuiltIn(Arc::new(Reference::new()));
        diagnosis = diagnose(reference, &Suite::of_cases(cases), (Rule::LIFE, Edges::Dead))?;
    }
    Ok(Verdict { checks, diagnosis })
}
