//! The result of `life verify`, and its text form.

use std::collections::{BTreeMap, HashSet};
use std::fmt;
use std::time::Instant;

use life_conformance::{Failure, Report, Tally};
use life_core::{Edges, Rule};
use serde::Serialize;

use super::diagnosis::Diagnosis;

pub struct Verdict {
    /// If there is a diagnosis, the last check is the one that failed.
    pub checks: Vec<Check>,
    pub diagnosis: Option<Diagnosis>,
}

/// The result of one engine under one rule and one kind of edges: an entry of `checks` in the JSON.
#[derive(Serialize)]
pub struct Check {
    engine: String,
    rule: String,
    edges: String,
    pub passed: u64,
    pub skipped: u64,
    kinds: BTreeMap<String, Counts>,
    seconds: f64,
    #[serde(skip)]
    report: Report,
}

#[derive(Serialize)]
struct Counts {
    passed: u64,
    skipped: u64,
}

impl Check {
    pub fn new(
        engine: &str,
        (rule, edges): (Rule, Edges),
        outcome: &Result<Report, Failure>,
        start: Instant,
    ) -> Self {
        let report = outcome.as_ref().unwrap_or_else(|failure| failure.report()).clone();
        let counts = |tally: &Tally| Counts { passed: tally.passed, skipped: tally.skipped };
        let kinds = report.kinds.iter().map(|tally| (tally.kind.clone(), counts(tally))).collect();
        let (engine, rule, edges) = (engine.into(), rule.to_string(), edges.to_string());
        let (passed, skipped) = (report.passed(), report.skipped());
        let seconds = start.elapsed().as_secs_f64();
        Self { engine, rule, edges, passed, skipped, kinds, seconds, report }
    }
}

impl Verdict {
    /// Writes one line for all the checks of an engine, and details if it declined any case.
    fn write_summary(&self, f: &mut fmt::Formatter<'_>, engine: &str) -> fmt::Result {
        let checks = || self.checks.iter().filter(|check| check.engine == engine);
        let passed: u64 = checks().map(|check| check.passed).sum();
        let skipped: u64 = checks().map(|check| check.skipped).sum();
        let rules = distinct(checks().map(|check| &check.rule)).join(", ");
        let edges = distinct(checks().map(|check| &check.edges)).join(", ");
        let status = if passed > 0 { "ok  " } else { "skip" };
        write!(f, "{status}  {engine}: {passed} passed, {skipped} skipped ")?;
        writeln!(f, "({rules}; {edges} edges)")?;

        if let Some(why) = checks().find_map(|check| check.report.first_skip.as_ref()) {
            writeln!(f, "      the first skip: {why}")?;
            let tallies = || checks().flat_map(|check| &check.report.kinds);
            let is_untried =
                |kind: &&String| tallies().all(|tally| tally.kind != **kind || tally.passed == 0);
            let untried = distinct(tallies().map(|tally| &tally.kind).filter(is_untried));
            if passed > 0 && !untried.is_empty() {
                writeln!(f, "      not checked at all: {}", untried.join(", "))?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for engine in distinct(self.checks.iter().map(|check| &check.engine)) {
            if self.diagnosis.as_ref().is_none_or(|diagnosis| diagnosis.engine != engine) {
                self.write_summary(f, engine)?;
            }
        }
        self.diagnosis.iter().try_for_each(|diagnosis| diagnosis.fmt(f))
    }
}

/// The texts without repeats, in the order of their first appearance.
fn distinct<'a>(texts: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut seen = HashSet::new();
    texts.map(String::as_str).filter(|text| seen.insert(*text)).collect()
}
