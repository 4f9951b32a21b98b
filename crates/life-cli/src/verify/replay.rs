//! Making a failure repeatable: the saved board, and the command that asks for it again.

use std::path::PathBuf;

use anyhow::Result;
use life_conformance::{Case, Failure, Refusal};
use life_core::{Board, Edges, Rule};
use life_formats::{Format, WriteOptions};
use life_run::say;

use super::VerifyArgs;
use super::subject::{self, Subject};
use super::verdict::Finding;

pub fn finding(subject: &mut Subject, failure: Failure, args: &VerifyArgs) -> Result<Finding> {
    let mut finding = Finding {
        engine: subject.name().to_owned(),
        stderr: String::new(),
        is_about_the_board: !matches!(failure.answer(), Err(Refusal::Unsupported(_))),
        needs_earlier_boards: false,
        saved: None,
        replay: None,
        failure,
    };
    let (case, answer) = (finding.failure.case(), finding.failure.answer());
    let engine_flags = match subject {
        Subject::Ours(engine) => vec!["--engine".into(), engine.name().into()],
        Subject::Outside(program) => {
            if let Ok(_) | Err(Refusal::Crashed(_) | Refusal::Malformed(_) | Refusal::Error(_)) =
                answer
            {
                // This also brings back the stderr of this case, which later tries have replaced.
                program.stop();
                let afresh = subject::ask(program, case, args.timeout)?;
                finding.needs_earlier_boards = afresh.as_ref() == Ok(case.expected());
            }
            if answer.is_err() {
                finding.stderr = program.last_words.clone();
            }
            finding.is_about_the_board &= program.has_spoken;
            program.flags.clone()
        }
    };
    if !finding.is_about_the_board {
        return Ok(finding);
    }

    let saved = save(case, args).inspect_err(|error| say(format_args!("warning: {error:#}"))).ok();
    let which = match (&saved, &args.cases.replay) {
        (Some(file), _) if !finding.needs_earlier_boards => one_board(file, case.generations()),
        (_, Some(file)) => one_board(file, args.cases.generations.unwrap_or(1)),
        _ => {
            let report = finding.failure.report();
            let random = report.kinds.iter().find(|tally| tally.kind == "random");
            let cases = random.map_or(0, |tally| tally.passed + tally.skipped) + 1;
            vec!["--seed".into(), args.cases.seed.to_string(), "--cases".into(), cases.to_string()]
        }
    };
    let words = [engine_flags, which, setting(case, args)].concat();
    let line = shlex::try_join(words.iter().map(String::as_str))?;
    (finding.saved, finding.replay) = (saved, Some(format!("life verify {line}")));
    Ok(finding)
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

fn one_board(file: &std::path::Path, generations: u64) -> Vec<String> {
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
