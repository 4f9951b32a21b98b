//! An engine in the benchmark. Ours too run as processes, so that all are measured in one way.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use life_conformance::Refusal;
use life_core::{Board, Edges, Rule};

use super::BenchArgs;
use super::case::BenchCase;
use super::golly::{self, Golly};
use super::results::{EngineStatus, NoTiming};
use super::timing::Sample;
use crate::external::{ChildScope, Process, Program, Reply, Transport};

pub struct BenchEngine<'a> {
    pub status: EngineStatus,
    /// The [`load`](Self::load) a second that it has failed to keep up with, if any.
    pub missed_pace: Option<f64>,
    runner: Runner<'a>,
    /// The only rule and edges that an outside program is asked for.
    world: (Rule, Edges),
    /// How long it has to start, and to step the small soup.
    patience: Duration,
}

enum Runner<'a> {
    Ours(Program<'a>),
    External(Program<'a>),
    Golly(Golly<'a>),
}

/// A run's figures, or why it has none.
pub type Attempt = Result<Sample, NoTiming>;

impl<'a> BenchEngine<'a> {
    pub fn all(args: &BenchArgs, scope: &'a ChildScope) -> Result<Vec<Self>> {
        let life = std::env::current_exe().context("cannot find this program's own file")?;
        let threads = args.threads.unwrap_or_else(life_run::cpu_count);
        let ours = args.engine.iter().map(|engine| {
            let flags =
                ["internal-worker", "--engine", engine.name(), "--threads", &threads.to_string()];
            let words = [life.clone().into()].into_iter().chain(flags.map(Into::into)).collect();
            let status = EngineStatus::new(engine.name());
            (status, Runner::Ours(Program::new(engine.name(), words, Transport::Pbm, scope)))
        });
        let outside = args.external.check()?.programs(scope)?.into_iter().map(|program| {
            (
                EngineStatus { is_external: true, ..EngineStatus::new(&program.name) },
                Runner::External(program),
            )
        });
        let golly = (!args.no_bgolly && golly::is_installed())
            .then(|| (EngineStatus::new("bgolly"), Runner::Golly(Golly::new(scope))));

        let edges = args.board.edges.filter(|&edges| edges != Edges::Open);
        let world = (args.board.rule.unwrap_or_default(), edges.unwrap_or_default());
        let patience = (args.time / 4).max(Duration::from_secs(10));
        let engine = |(status, runner)| Self { status, missed_pace: None, runner, world, patience };
        Ok(ours.chain(golly).chain(outside).map(engine).collect())
    }

    /// Starts the engine, and checks it on the smallest soup that it takes.
    pub fn check_on_small_soup(&mut self) -> Result<()> {
        for side in [64, 128, 256, 512, 1024] {
            let mut soup = BenchCase::small_soup(side, self.world.0, self.world.1)?;
            self.try_small_soup(&mut soup, 0)?;
            if self.try_small_soup(&mut soup, 8)? {
                break;
            }
        }
        Ok(())
    }

    /// False if it declines.
    fn try_small_soup(&mut self, soup: &mut BenchCase, generations: u64) -> Result<bool> {
        let start = Instant::now();
        let attempt = self.attempt(soup, generations, self.patience)?;
        let waited = attempt.as_ref().map_or(start.elapsed().as_secs_f64(), |run| run.elapsed);
        self.status.startup_seconds.get_or_insert(waited);
        match attempt {
            Ok(_) => self.status.passed_small_soup = true,
            Err(NoTiming::Skipped(_)) => return Ok(false),
            Err(NoTiming::TimedOut(what)) => {
                self.record_fault(NoTiming::Failed(format!(
                    "{what} on {}; if it is only slow, raise --time",
                    soup.name
                )));
            }
            Err(_) => {}
        }
        Ok(true)
    }

    /// Starts a program again that a time-out has ended, so that no timed run includes its start.
    pub fn ready(&mut self) -> Result<()> {
        let has_ended = self.program().is_some_and(|program| program.process().is_none());
        if has_ended && self.status.fault.is_none() { self.check_on_small_soup() } else { Ok(()) }
    }

    pub fn reset_peak(&self) {
        self.process().into_iter().for_each(Process::reset_peak);
    }

    /// What the time of a short run grows with.
    pub fn load(&self, case: &BenchCase) -> f64 {
        (if self.status.is_external { case.cells() } else { case.population }).max(1) as f64
    }

    /// Why it is not even asked to run this case, if it is not.
    pub fn skip_reason(&self, case: &BenchCase) -> Option<NoTiming> {
        let (rule, edges) = (case.board.rule(), case.board.edges());
        let why = match &self.runner {
            _ if self.status.fault.is_some() => return self.status.fault.clone(),
            Runner::External(program) => match program.transport.unsupported_reason(&case.board) {
                Some(why) => why.into(),
                None if rule != self.world.0 => format!("asked only with --rule {rule}"),
                None if edges != self.world.1 => format!("asked only with --edges {edges}"),
                None => return None,
            },
            _ => return None,
        };
        Some(NoTiming::Skipped(why))
    }

    /// One checked run. For an outside program, one of no generations follows it.
    pub fn measure(
        &mut self,
        case: &mut BenchCase,
        generations: u64,
        limit: Duration,
    ) -> Result<Attempt> {
        case.prepare(generations)?;
        let start = Instant::now();
        let mut attempt = self.attempt(case, generations, limit)?;
        if let Ok(sample) = &mut attempt
            && self.status.is_external
        {
            match self.attempt(case, 0, limit)? {
                Ok(idle) => sample.transfer = Some(idle.elapsed),
                Err(NoTiming::Skipped(_)) => {}
                Err(miss) => return Ok(Err(miss)),
            }
        }
        Ok(attempt.map(|sample| Sample { cost: start.elapsed().as_secs_f64(), ..sample }))
    }

    fn attempt(
        &mut self,
        case: &mut BenchCase,
        generations: u64,
        limit: Duration,
    ) -> Result<Attempt> {
        if let Some(skip_reason) = self.skip_reason(case) {
            return Ok(Err(skip_reason));
        }
        let (reply, peak_bytes) = match self.ask(case, generations, limit) {
            Ok(answered) => answered,
            Err(error) => {
                return Ok(Err(match error.downcast()? {
                    Refusal::Unsupported(why) => NoTiming::Skipped(why),
                    late @ Refusal::TimedOut(_) => NoTiming::TimedOut(late.to_string()),
                    other => {
                        self.record_fault(NoTiming::Failed(format!("{other} on {}", case.name)))
                    }
                }));
            }
        };
        let Reply { board, elapsed, seconds, threads, backend } = reply;
        let board = match self.runner {
            Runner::Golly(_) => case.placed(generations, board)?,
            _ => Some(board),
        };
        if !board.map_or(Ok(false), |board: Board| case.is_right(generations, board))? {
            let what = format!("gave a wrong board for {} at generation {generations}", case.name);
            return Ok(Err(self.record_fault(NoTiming::Wrong(what))));
        }
        let elapsed = elapsed.as_secs_f64();
        // A time that is longer than the whole request is in the wrong unit.
        let stepping = seconds.filter(|&seconds| seconds <= elapsed);
        Ok(Ok(Sample {
            generations,
            elapsed,
            stepping,
            transfer: None,
            cost: elapsed,
            peak_bytes,
            threads,
            backend,
        }))
    }

    fn ask(
        &mut self,
        case: &BenchCase,
        generations: u64,
        limit: Duration,
    ) -> Result<(Reply, Option<u64>)> {
        let board = &case.board;
        let program = match &mut self.runner {
            Runner::Golly(golly) => return golly.run(board, generations, limit),
            Runner::External(program) => program,
            Runner::Ours(program) => {
                let is_sparse =
                    board.edges() == Edges::Open || case.population < case.cells() / 4096;
                program.transport = if is_sparse { Transport::Rle } else { Transport::Pbm };
                program
            }
        };
        let reply = program.step(board, generations, limit)?;
        Ok((reply, self.process().and_then(Process::peak_bytes)))
    }

    /// The engine takes no further part.
    fn record_fault(&mut self, fault: NoTiming) -> NoTiming {
        self.status.stderr = match &self.runner {
            Runner::Ours(program) | Runner::External(program) => program.stderr_tail.clone(),
            Runner::Golly(golly) => golly.stderr_tail.clone(),
        };
        self.status.fault.insert(fault).clone()
    }

    fn program(&self) -> Option<&Program<'a>> {
        match &self.runner {
            Runner::Ours(program) | Runner::External(program) => Some(program),
            Runner::Golly(_) => None,
        }
    }

    fn process(&self) -> Option<&Process> {
        self.program()?.process()
    }
}
