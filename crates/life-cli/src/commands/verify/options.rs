use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};
use life_conformance::{Case, Suite};
use life_core::{B0, Board, Edges, Rule};
use life_formats::WriteOptions;
use life_run::{ErrorHints, SharedEngine, bad_usage};

use crate::external::{ExternalEngine, ProbeOptions};

/// What `life verify` is to do, after its flags have been checked.
pub struct Options {
    pub engines: Vec<SharedEngine>,
    pub external: Vec<ExternalEngine>,
    /// Whether no engine was named, so that `engines` holds all of ours.
    pub checks_all_engines: bool,
    /// Each engine goes through one suite for each of these.
    pub rules_and_edges: Vec<(Rule, Edges)>,
    /// The seed, size and limits of each suite.
    pub cases: life_conformance::Options,
    pub replay: Option<Replay>,
    pub threads: Option<usize>,
    pub timeout: Option<Duration>,
    pub save: Option<(PathBuf, WriteOptions)>,
    pub keeps_going: bool,
    pub json: bool,
}

/// The one board that `--replay` checks, in place of the usual cases.
pub struct Replay {
    pub file: PathBuf,
    pub board: Board,
    pub generations: u64,
}

impl Options {
    pub fn probes(&self) -> ProbeOptions {
        let ((rule, edges), timeout) = (self.rules_and_edges[0], self.timeout);
        ProbeOptions { rule, edges, size: self.cases.size, max_size: self.cases.max_size, timeout }
    }

    /// `only_size` is the size for an engine that takes no other, if no flag gives one.
    pub fn suite(
        &self,
        (rule, edges): (Rule, Edges),
        only_size: Option<(u64, u64)>,
    ) -> Result<Suite> {
        let size = self.cases.size.or(only_size);
        let Some(Replay { file, board, generations }) = &self.replay else {
            let mut cases = self.cases.clone().with_rule(rule).with_edges(edges);
            cases.size = size;
            cases.max_size = cases.max_size.filter(|_| only_size.is_none());
            return Suite::new(&cases).map_err(|error| bad_usage(error.to_string()));
        };
        let name = file.display().to_string();
        let board = board.clone().with_rule(rule).with_edges(edges);
        let b0 = self.cases.b0.unwrap_or(if edges.is_finite() { board.b0() } else { B0::Golly });
        let board = board.with_b0(b0);
        let case = Case::new(&name, &board, *generations);
        let suite = Suite::of_cases([case
            .map_err(|error| ErrorHints::default().add_to(error))
            .context(name)?]);
        Ok(if size.is_some() { suite.keeping_sizes() } else { suite })
    }
}

/// A kind of case as `--skip` lists it, with a hyphen so that a shell needs no quotes.
pub fn skip_value(kind: &str) -> String {
    kind.replace(' ', "-")
}
