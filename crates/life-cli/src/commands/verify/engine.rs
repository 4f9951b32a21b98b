use std::time::Duration;

use anyhow::{Result, bail};
use indicatif::ProgressBar;
use life_conformance::{Answer, Case, Failure, Refusal, Report, Suite};
use life_core::{Board, Edges, Rect, Rule};
use life_run::SharedEngine;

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
            let board = Board::blank(Rect::new(0, 0, 8, 8));
            board.and_then(|board| engine.load(board.with_rule(rule).with_edges(edges))).is_ok()
        })
    }

    pub fn name(&self) -> &str {
        match self {
            Self::BuiltIn(engine) => engine.name(),
            Self::External(program) => &program.name,
        }
    }

    /// The outer error is not the engine's fault: a full disk, for example.
    pub fn check(
        &mut self,
        suite: &Suite,
        timeout: Option<Duration>,
        spinner: &ProgressBar,
    ) -> Result<Result<Report, Failure>> {
        let program = match self {
            Self::BuiltIn(engine) => return Ok(suite.check_engine(&**engine)),
            Self::External(program) => program,
        };
        let outcome = suite.check(|case| {
            spinner.set_message(format!("{}: {}", case.kind(), case.name()));
            run_case(program, case, timeout)
        });
        match outcome.as_ref().map_err(Failure::answer) {
            Err(Err(Refusal::Aborted(why))) => bail!("{why}"),
            _ => Ok(outcome),
        }
    }
}

pub fn run_case(program: &mut Program, case: &Case, timeout: Option<Duration>) -> Answer {
    let cells = case.frame().width * case.frame().height;
    let default = Duration::from_secs(10) + Duration::from_micros(20 * cells * case.generations());
    let reply = program.step(&case.to_board(), case.generations(), timeout.unwrap_or(default));
    let aborted = |error: anyhow::Error| Refusal::Aborted(format!("{error:#}"));
    let board = reply.map_err(|error| error.downcast().unwrap_or_else(aborted))?.board;
    // A board of the wrong size is drawn in the report, unless it is far too large.
    let Rect { width, height, .. } = board.bounds();
    if width.max(1).saturating_mul(height) > 4 * cells + 1024 {
        return Err(Refusal::Malformed(format!("its board is {width}x{height}")));
    }
    board.to_grid().map_err(|error| Refusal::Malformed(error.to_string()))
}
