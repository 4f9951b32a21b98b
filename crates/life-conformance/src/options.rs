use std::time::Duration;

use life_core::{B0, Edges, Rule};

use crate::case::Settings;

/// Chooses the cases of a [`Suite`](crate::Suite).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Options {
    /// The rule of every case.
    pub rule: Rule,
    /// The edges of every case. With a [`Surface`](life_core::Surface), every board has its size.
    pub edges: Edges,
    /// What B0 means. By default it is literal on a finite board, and Golly's on any other.
    pub b0: Option<B0>,
    /// The seed of the soups. Within a release, the same options give the same cases.
    pub seed: u64,
    /// The width and height of every board, for an engine that takes only one size.
    pub size: Option<(u64, u64)>,
    /// The greatest width and height of a board. Larger cases are skipped.
    pub max_size: Option<(u64, u64)>,
    /// The [`kinds`](crate::kinds) of case to skip.
    pub skip: Vec<String>,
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

    /// These options with another meaning of B0.
    #[must_use]
    pub fn with_b0(self, b0: B0) -> Self {
        Self { b0: Some(b0), ..self }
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

    /// These options with no board wider or higher than this.
    #[must_use]
    pub fn with_max_size(self, width: u64, height: u64) -> Self {
        Self { max_size: Some((width, height)), ..self }
    }

    /// These options with one more of the [`kinds`](crate::kinds) of case skipped.
    #[must_use]
    pub fn skipping(mut self, kind: &str) -> Self {
        self.skip.push(kind.into());
        self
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

    pub(crate) fn allows_size(&self, (width, height): (u64, u64)) -> bool {
        self.max_size
            .is_none_or(|(max_width, max_height)| width <= max_width && height <= max_height)
    }

    pub(crate) fn skips(&self, kind: &str) -> bool {
        self.skip.iter().any(|skipped| skipped == kind)
    }

    pub(crate) fn settings(&self) -> Settings {
        Settings { rule: self.rule, edges: self.edges, b0: self.b0.filter(|_| self.rule.has_b0()) }
    }

    /// These options with the size of their surface, if they have one and no size.
    pub(crate) fn sized_for_surface(self) -> Self {
        const ALONG_ENDLESS_AXIS: u64 = 70;
        let Edges::Surface(surface) = self.edges else { return self };
        let (width, height) = surface.size();
        let side = |side| if side == 0 { ALONG_ENDLESS_AXIS } else { side };
        Self { size: self.size.or(Some((side(width), side(height)))), ..self }
    }
}
