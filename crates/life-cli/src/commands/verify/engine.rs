use anyhow::{Result, bail};
use indicatif::ProgressBar;
use life_conformance::{Case, Failure, Refusal, Report, Suite, answer_of};
use life_core::{Board, Edges, Rect, Rule};
use life_run::SharedEngine;

use super::options::Options;
use crate::external::Program;

/// The engine under test: one of ours, or another program.
pub enum TestedEngine<'a> {
    BuiltIn(SharedEngine),
    External(Box<Program<'a>>),
}

impl TestedEngine<'_> {
    /// Whether this is one of our engines, and takes a small board with any of these settings.
    pub fn takes_any(&self, rules_and_edges: &[(Rule, Edges)]) -> bool {
        let Self::BuiltIn(engine) = self else { return false };
        rules_and_edges.iter().any(|&(rule, edges)| {
            let (board, edges) =
                (Board::blank(Rect::new(0, 0, 8, 8)), edges.resized(8, 8).unwrap_or(edges));
            board.and_then(|board| engine.load(board.with_rule(rule).with_edges(edges))).is_ok()
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(engine) => engine.name(),
            Self::External(program) => &program.name,
        }
    }

    pub fn program(&self) -> Option<&Program<'_>> {
        if let Self::External(program) = self { Some(program) } else { None }
    }

    /// The counts and the failures. An error is not the engine's fault: a full disk, for example.
    pub fn check(
        &mut self,
        suite: &Suite,
        options: &Options,
        spinner: &ProgressBar,
    ) -> Result<(Report, Vec<Failure>)> {
        let answer = |case: &Case| match self {
            Self::BuiltIn(engine) => answer_of(&**engine, case),
            Self::External(program) => {
                spinner.set_message(format!("{}: {}", case.kind(), case.name()));
                program.answer(case, options.timeout).0
            }
        };
        let (report, failures) = if options.keeps_going {
            suite.check_every_kind(answer)
        } else {
            suite.check(answer).map_or_else(
                |failure| (failure.report().clone(), vec![failure]),
                |report| (report, Vec::new()),
            )
        };
        match failures.last().map(Failure::answer) {
            Some(Err(Refusal::Aborted(why))) => bail!("{why}"),
            _ => Ok((report, failures)),
        }
    }
}
