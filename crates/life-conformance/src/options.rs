use std::time::Duration;

use life_core::{Edges, Rule};

/// Chooses the cases of a [`Suite`](crate::Suite).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The rule of every case.
    pub rule: Rule,
    /// The edges of every case.
    pub edges: Edges,
    /// The seed of the soups. Within a release, the same options give the same cases.
    pub seed: u64,
    /// The width and height of every board, for an engine that takes only one size.
    pub size: Option<(u64, u64)>,
    /// How many random cases follow the usual ones.
    pub cases: Option<u64>,
    /// Random cases follow the usual ones until the check has taken this long. With `cases`, the
    /// limit that comes first holds.
    pub time: Option<Duration>,
}

impl Options {
    /// These options with another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// These options with other edges.
    #[must_use]
    pub fn with_edges(self, edges: Edges) -> Self {
        Self { edges, ..self }
    }

    /// These options with another seed.
    #[must_use]
    pub fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// These options with one size for every board.
    #[must_use]
    pub fn with_size(self, width: u64, height: u64) -> Self {
        Self { size: Some((width, height)), ..self }
    }

    /// These options with this many more random cases.
    #[must_use]
    pub fn with_cases(self, cases: u64) -> Self {
        Self { cases: Some(cases), ..self }
    }

    /// These options with more random cases for this long.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time: Some(time), ..self }
    }

    pub(crate) fn rule_and_edges(&self) -> (Rule, Edges) {
        (self.rule, self.edges)
    }
}
