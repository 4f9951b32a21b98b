//! The result of `life verify`, and its text form.

use std::fmt;
use std::time::{Duration, Instant};

use life_conformance::{Failure, Report};
use life_core::{Edges, Rule};

use super::diagnosis::Diagnosis;

#[derive(Default)]
pub struct Verdict {
    /// If there is a diagnosis, the last check is the one that failed.
    pub checks: Vec<Check>,
    pub diagnosis: Option<Diagnosis>,
}

/// The result of one engine under one rule and one kind of edges.
pub struct Check {
    pub engine: String,
    pub rule: Rule,
    pub edges: Edges,
    pub report: Report,
    pub time: Duration,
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

impl Verdict {
    /// Writes one line for all the checks of an engine, and details if it declined any case.
    fn write_summary(&self, f: &mut fmt::Formatter<'_>, engine: &str) -> fmt::Result {
        let checks = || self.checks.iter().filter(|check| check.engine == engine);
        let passed: u64 = checks().map(|check| check.report.passed()).sum();
        let skipped: u64 = checks().map(|check| check.report.skipped()).sum();
        let rules = distinct(checks().map(|check| check.rule.to_string())).join(", ");
        let edges = distinct(checks().map(|check| check.edges.to_string())).join(", ");
        let status = if passed > 0 { "ok  " } else { "skip" };
        write!(f, "{status}  {engine}: {passed} passed, {skipped} skipped ")?;
        writeln!(f, "({rules}; {edges} edges)")?;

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
            if self.diagnosis.as_ref().is_none_or(|diagnosis| diagnosis.engine != engine) {
                self.write_summary(f, &engine)?;
            }
        }
        self.diagnosis.iter().try_for_each(|diagnosis| diagnosis.fmt(f))
    }
}

/// The texts without repeats, in the order of their first appearance.
fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut seen = std::collections::HashSet::new();
    texts.filter(|text| seen.insert(text.clone())).collect()
}
