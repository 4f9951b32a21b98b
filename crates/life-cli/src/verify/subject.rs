//! What is checked: one of our engines, or another program.

use std::time::Duration;

use anyhow::Result;
use indicatif::ProgressBar;
use life_conformance::{Answer, Case, Failure, Refusal, Report, Suite};
use life_core::Rect;
use life_run::SharedEngine;

use crate::outside::Program;

pub enum Subject<'a> {
    Ours(SharedEngine),
    Outside(Box<Program<'a>>),
}

impl Subject<'_> {
    pub fn name(&self) -> &str {
        match self {
            Self::Ours(engine) => engine.name(),
            Self::Outside(program) => &program.name,
        }
    }

    /// The outer error is trouble of our own, such as a full disk, and no verdict on the engine.
    pub fn check(
        &mut self,
        suite: &Suite,
        timeout: Option<Duration>,
        spinner: &ProgressBar,
    ) -> Result<Result<Report, Failure>> {
        let program = match self {
            Self::Ours(engine) => return Ok(suite.check_engine(&**engine)),
            Self::Outside(program) => program,
        };
        let mut trouble = None;
        let outcome = suite.check(|case| {
            spinner.set_message(format!("{}: {}", case.kind(), case.name()));
            ask(program, case, timeout).unwrap_or_else(|error| {
                trouble = Some(error);
                // After a time-out the suite asks no more.
                Err(Refusal::TimedOut(String::new()))
            })
        });
        trouble.map_or(Ok(outcome), Err)
    }
}

pub fn ask(program: &mut Program, case: &Case, timeout: Option<Duration>) -> Result<Answer> {
    let cells = case.frame().width * case.frame().height;
    let usual = Duration::from_secs(10) + Duration::from_micros(20 * cells * case.generations());
    let board = match program.ask(&case.to_board(), case.generations(), timeout.unwrap_or(usual)) {
        Ok(reply) => reply.board,
        Err(error) => return error.downcast().map(Err),
    };
    // A board of the wrong size is worth drawing, unless it is far too large to be a slip.
    let Rect { width, height, .. } = board.bounds();
    if width.max(1).saturating_mul(height) > 4 * cells + 1024 {
        return Ok(Err(Refusal::Malformed(format!("its board is {width}x{height}"))));
    }
    Ok(board.to_grid().map_err(|error| Refusal::Malformed(error.to_string())))
}
