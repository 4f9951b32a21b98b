//! Making a failure repeatable: the saved board, and the command that asks for it again.

use std::path::{Path, PathBuf};

use anyhow::Result;
use life_conformance::{Case, Failure, Refusal};
use life_core::{Board, Edges, Rule};
use life_formats::{Format, WriteOptions};
use life_run::warn;

use super::VerifyArgs;
use super::engine::{self, TestedEngine};
use super::verdict::{Cause, Diagnosis};
use crate::external::Program;

pub fn diagnose(
    subject: &mut TestedEngine,
    failure: Failure,
    args: &VerifyArgs,
) -> Result<Diagnosis> {
    let (case, engine) = (failure.case(), subject.name().to_owned());
    let (cause, stderr, engine_flags) = match subject {
        _ if failure.is_all_declined() => (Cause::DeclinedAll, String::new(), Vec::new()),
        TestedEngine::BuiltIn(_) => {
            (Cause::Board, String::new(), vec!["--engine".into(), engine.clone()])
        }
        TestedEngine::External(program) => {
            let cause = cause(program, &failure, args);
            let stderr = failure.answer().is_err().then(|| program.stderr_tail.clone());
            (cause, stderr.unwrap_or_default(), program.flags.clone())
        }
    };

    let saved = (cause == Cause::Board).then(|| save(case, args).inspect_err(warn).ok()).flatten();
    let which = match (&saved, &args.cases.replay) {
        (Some(file), _) => one_board(file, case.generations()),
        (None, Some(file)) => one_board(file, args.cases.generations.unwrap_or(1)),
        (None, None) => {
            let random = failure.report().kinds.iter().find(|tally| tally.kind == "random");
            let cases = random.map_or(0, |tally| tally.passed + tally.skipped) + 1;
            vec!["--seed".into(), args.cases.seed.to_string(), "--cases".into(), cases.to_string()]
        }
    };
    let words = [engine_flags, which, setting(case, args)].concat();
    let line = shlex::try_join(words.iter().map(String::as_str))?;
    let replay = matches!(cause, Cause::Board | Cause::EarlierRequests)
        .then(|| format!("life verify {line}"));
    Ok(Diagnosis { engine, failure, cause, stderr, saved, replay })
}

/// Asks for the shrunk case once more, in a new process. That also brings back its stderr, which
/// later tries have replaced.
fn cause(program: &mut Program, failure: &Failure, args: &VerifyArgs) -> Cause {
    if !matches!(failure.answer(), Err(Refusal::TimedOut(_) | Refusal::Flooded(_))) {
        program.stop();
        let case = failure.case();
        if engine::ask(program, case, args.timeout).as_ref() == Ok(case.expected()) {
            return Cause::EarlierRequests;
        }
    }
    if program.has_replied { Cause::Board } else { Cause::NeverReplied }
}

/// The usual name comes from the cells, so it replaces no other board.
fn save(case: &Case, args: &VerifyArgs) -> Result<PathBuf> {
    let board = Board::from(case.grid().clone());
    let (file, options) = match args.save.clone() {
        Some(chosen) => chosen,
        None => {
            let name = format!("life-failure-{}.json", &life_formats::digest(&board)?[..8]);
            (name.into(), WriteOptions::new(Format::Json))
        }
    };
    let edges = if case.edges() == Edges::Open { Edges::Dead } else { case.edges() };
    life_run::save_board(&file, &board.with_rule(case.rule()).with_edges(edges), &options)?;
    Ok(file)
}

fn one_board(file: &Path, generations: u64) -> Vec<String> {
    vec!["--replay".into(), file.display().to_string(), "-n".into(), generations.to_string()]
}

/// The flags that the failure may depend on.
fn setting(case: &Case, args: &VerifyArgs) -> Vec<String> {
    // Some formats would open on the plane.
    let names_edges = case.edges() != Edges::Dead || args.save.is_some();
    let flags = [
        ("--rule", (case.rule() != Rule::LIFE).then(|| case.rule().to_string())),
        ("--edges", names_edges.then(|| case.edges().to_string())),
        ("--size", args.cases.size.map(|(width, height)| format!("{width}x{height}"))),
        ("--threads", args.threads.map(|threads| threads.to_string())),
        ("--timeout", args.timeout.map(|timeout| format!("{}s", timeout.as_secs_f64()))),
    ];
    flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten().collect()
}
