//! What `life verify` says, as text and as JSON.

use std::fmt;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use life_conformance::{Failure, Refusal, Report};
use life_core::{Edges, Grid, Rule};
use life_run::escape_control;
use serde_json::{Map, Value, json};

use crate::external::indented_lines;

pub struct Verdict {
    seed: u64,
    /// If there is a finding, the last of these is the one that failed.
    pub checks: Vec<Check>,
    pub diagnosis: Option<Diagnosis>,
}

/// One engine under one rule and kind of edges.
pub struct Check {
    engine: String,
    rule: Rule,
    edges: Edges,
    report: Report,
    time: Duration,
}

impl Check {
    pub fn new(
        engine: &str,
        (rule, edges): (Rule, Edges),
        outcome: &Result<Report, Failure>,
        start: Instant,
    ) -> Self {
        let report = outcome.as_ref().unwrap_or_else(|failure| failure.report()).clone();
        Self { engine: engine.into(), rule, edges, report, time: start.elapsed() }
    }
}

pub struct Diagnosis {
    pub engine: String,
    pub failure: Failure,
    pub stderr: String,
    pub cause: Cause,
    pub saved: Option<PathBuf>,
    pub replay: Option<String>,
}

/// What a failure comes down to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cause {
    /// The board, even for a program that has just started.
    Board,
    /// The requests that came before it.
    EarlierRequests,
    /// The program never answers.
    NeverReplied,
    /// It takes no case.
    DeclinedAll,
}

impl Verdict {
    pub fn new(seed: u64) -> Self {
        Self { seed, checks: Vec::new(), diagnosis: None }
    }

    pub fn failed_engine(&self) -> Option<&str> {
        self.diagnosis.as_ref().map(|diagnosis| diagnosis.engine.as_str())
    }

    pub fn to_json(&self) -> Value {
        let check = |Check { engine, rule, edges, report, time }: &Check| {
            let kinds = report.kinds.iter().map(|tally| {
                (tally.kind.clone(), json!({"passed": tally.passed, "skipped": tally.skipped}))
            });
            json!({
                "engine": engine, "rule": rule.to_string(), "edges": edges.to_string(),
                "passed": report.passed(), "skipped": report.skipped(),
                "kinds": kinds.collect::<Map<_, _>>(), "seconds": time.as_secs_f64(),
            })
        };
        json!({
            "ok": self.diagnosis.is_none(),
            "passed": self.checks.iter().map(|check| check.report.passed()).sum::<u64>(),
            "skipped": self.checks.iter().map(|check| check.report.skipped()).sum::<u64>(),
            "checks": self.checks.iter().map(check).collect::<Vec<_>>(),
            "failure": self.diagnosis.as_ref().map(Diagnosis::to_json),
            "seed": self.seed,
            "version": env!("CARGO_PKG_VERSION"),
        })
    }

    /// One line for all the checks of an engine, and one more if it declined any case.
    fn write_passes(&self, f: &mut fmt::Formatter<'_>, engine: &str) -> fmt::Result {
        let checks = || self.checks.iter().filter(|check| check.engine == engine);
        let sum =
            |count: fn(&Report) -> u64| checks().map(|check| count(&check.report)).sum::<u64>();
        let (passed, skipped) = (sum(Report::passed), sum(Report::skipped));
        let rules = distinct(checks().map(|check| check.rule.to_string())).join(", ");
        let edges = distinct(checks().map(|check| check.edges.to_string())).join(", ");
        let word = if passed > 0 { "ok  " } else { "skip" };
        writeln!(
            f,
            "{word}  {engine}: {passed} passed, {skipped} skipped ({rules}; {edges} edges)"
        )?;

        if let Some(why) = checks().find_map(|check| check.report.first_skip.as_ref()) {
            writeln!(f, "      the first skip: {why}")?;
            let tallies = || checks().flat_map(|check| &check.report.kinds);
            let is_untried =
                |kind: &String| tallies().all(|tally| tally.kind != *kind || tally.passed == 0);
            let untried = distinct(tallies().map(|tally| tally.kind.clone()).filter(is_untried));
            if passed > 0 && !untried.is_empty() {
                writeln!(f, "      not checked at all: {}", untried.join(", "))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for engine in distinct(self.checks.iter().map(|check| check.engine.clone())) {
            if self.failed_engine() != Some(&engine) {
                self.write_passes(f, &engine)?;
            }
        }
        self.diagnosis.iter().try_for_each(|diagnosis| diagnosis.fmt(f))
    }
}

impl Diagnosis {
    fn to_json(&self) -> Value {
        let (case, answer) = (self.failure.case(), self.failure.answer());
        let rows = |grid: &Grid| -> Vec<Vec<u8>> {
            grid.rows().map(|row| row.map(u8::from).collect()).collect()
        };
        json!({
            "engine": self.engine,
            "verdict": answer.as_ref().map_or_else(Refusal::name, |_| "wrong"),
            "message": answer.as_ref().map_or_else(Refusal::to_string, |_| "gave a wrong board".into()),
            "mistake": self.failure.mistake().map(|mistake| mistake.name()),
            "case": case.name(), "kind": case.kind(),
            "rule": case.rule().to_string(), "edges": case.edges().to_string(),
            "width": case.grid().width(), "height": case.grid().height(),
            "generations": case.generations(),
            "board": rows(case.grid()),
            "expected": rows(case.expected()),
            "actual": answer.as_ref().ok().map(rows),
            "stderr": self.stderr,
            "saved": self.saved.as_ref().map(|file| file.to_string_lossy()),
            "replay": self.replay,
        })
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "FAIL  {}, after {}\n", self.engine, self.failure.report())?;
        match (self.cause, self.failure.answer()) {
            (Cause::NeverReplied, Err(refusal)) => {
                writeln!(f, "It answered no request. It {refusal}")?
            }
            (Cause::EarlierRequests, Err(refusal)) => writeln!(f, "It {refusal}")?,
            _ => writeln!(f, "{}", self.failure)?,
        }
        let advice = match (self.cause, self.failure.answer()) {
            (Cause::DeclinedAll, _) => "If it takes only one size, give --size.\n",
            (Cause::EarlierRequests, Err(Refusal::Crashed(_) | Refusal::Malformed(_))) => {
                "Started afresh it can answer that board. It must read requests until its input ends, \
                 and write one line for each.\n"
            }
            (Cause::EarlierRequests, _) => {
                "Started afresh it gets that board right, so it keeps state between requests.\n"
            }
            (_, Err(Refusal::TimedOut(_))) => {
                "It must answer each line as it comes, and flush. If it is slow, raise --timeout.\n"
            }
            _ => "",
        };
        f.write_str(advice)?;
        if !self.stderr.is_empty() {
            writeln!(f, "\nThe end of its stderr:")?;
            indented_lines(&self.stderr).try_for_each(|line| writeln!(f, "{line}"))?;
        }
        if let Some(replay) = &self.replay {
            let saved = self
                .saved
                .as_ref()
                .map(|file| format!("The board is saved as {}. ", file.display()));
            writeln!(
                f,
                "\n{}To replay it:\n  {}",
                escape_control(saved.unwrap_or_default()),
                escape_control(replay)
            )?;
        }
        Ok(())
    }
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = Vec::new();
    for text in texts {
        if !seen.contains(&text) {
            seen.push(text);
        }
    }
    seen
}
