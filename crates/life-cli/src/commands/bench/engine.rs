//! An engine in the benchmark, and one checked run of it.
//!
//! Our own engines also run as child processes, so that all engines are measured in the same way.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_conformance::Refusal;

use super::case::{BenchCase, Settings};
use super::golly::{self, Algorithm};
use super::results::{EngineStatus, NoTiming};
use super::timing::Sample;
use crate::external::{ChildScope, Process, Program, Reply, Transport};

pub struct BenchEngine<'a> {
    pub status: EngineStatus,
    /// The least [`work`](Self::work) a second that the engine has failed to do, if it has timed
    /// out.
    pub timed_out_at: Option<f64>,
    runner: Runner<'a>,
    /// The rule and edges of the small soup. An external program is sent no others.
    settings: Settings,
    /// The time limit for starting, and for stepping the small soup.
    startup_limit: Duration,
}

pub enum Runner<'a> {
    Ours(Program<'a>),
    External(Program<'a>),
    Golly(&'a ChildScope, Algorithm),
}

/// A run's measurements, or why it has none.
pub type Attempt = Result<Sample, NoTiming>;

impl<'a> BenchEngine<'a> {
    pub fn new(runner: Runner<'a>, settings: Settings, startup_limit: Duration) -> Self {
        let status = EngineStatus {
            name: runner.program().map_or("bgolly", |program| &program.name).into(),
            is_external: matches!(runner, Runner::External(_)),
            is_golly: matches!(runner, Runner::Golly(..)),
            ..EngineStatus::default()
        };
        Self { status, timed_out_at: None, runner, settings, startup_limit }
    }

    /// Starts the engine, and checks its answer on the smallest soup that it accepts.
    pub fn check_on_small_soup(&mut self) -> Result<()> {
        let only_size = self.runner.program().and_then(Program::only_size);
        for size in only_size.into_iter().chain([64, 128, 256, 512, 1024].map(|side| (side, side)))
        {
            let mut soup = BenchCase::small_soup(size, self.settings)?;
            self.try_small_soup(&mut soup, 0)?;
            if self.try_small_soup(&mut soup, 8)? {
                return self.warm_up_compiler(&mut soup);
            }
        }
        Ok(())
    }

    /// Keeps an external program stepping for a while. A just-in-time compiler optimises a function
    /// only after many calls, and a workload's own warm-up may be just one.
    fn warm_up_compiler(&mut self, soup: &mut BenchCase) -> Result<()> {
        let (start, time) = (Instant::now(), (self.startup_limit / 20).min(Duration::from_secs(1)));
        while self.status.is_external && self.status.fault.is_none() && start.elapsed() < time {
            self.try_small_soup(soup, 8)?;
        }
        Ok(())
    }

    /// Returns false if the engine declines the soup.
    fn try_small_soup(&mut self, soup: &mut BenchCase, generations: u64) -> Result<bool> {
        let start = Instant::now();
        let attempt = self.attempt(soup, generations, self.startup_limit)?;
        self.status.startup_seconds.get_or_insert(start.elapsed().as_secs_f64());
        match attempt {
            Ok(_) => self.status.passed_small_soup = true,
            Err(NoTiming::Skipped(_)) => return Ok(false),
            Err(NoTiming::TimedOut(what)) => {
                let message = format!("{what} on {}; if it is only slow, raise --time", soup.name);
                self.record_fault(NoTiming::Failed(message));
            }
            Err(_) => {}
        }
        Ok(true)
    }

    /// Restarts a program that was killed after a time-out, so that no timed run includes start-up.
    pub fn restart_if_killed(&mut self) -> Result<()> {
        let was_killed = self.runner.program().is_some_and(|program| program.process.is_none());
        if was_killed && self.status.fault.is_none() { self.check_on_small_soup() } else { Ok(()) }
    }

    /// Has no effect on any engine but `bgolly`.
    pub fn set_golly_algorithm(&mut self, algorithm: Algorithm) {
        if let Runner::Golly(_, chosen) = &mut self.runner {
            *chosen = algorithm;
        }
    }

    pub fn reset_peak_memory(&self) {
        self.runner.program().iter().flat_map(|p| &p.process).for_each(Process::reset_peak);
    }

    /// A rough measure of a short run's size. An external program is sent every cell, whereas the
    /// time of the other engines follows the number of live cells.
    pub fn work(&self, case: &BenchCase, generations: u64) -> f64 {
        let cells = if self.status.is_external { case.cells() } else { case.population };
        cells.max(1) as f64 * generations as f64
    }

    /// Why the engine is not asked to run this case at all, if it is not.
    pub fn skip_reason(&self, case: &BenchCase) -> Option<NoTiming> {
        let (Runner::External(program), None) = (&self.runner, &self.status.fault) else {
            return self.status.fault.clone();
        };
        let (rule, edges) = (case.board.rule(), case.board.edges());
        Some(NoTiming::Skipped(match program.unsupported_reason(&case.board) {
            Some(why) => why,
            None if !edges.is_finite() => "it is timed only on finite boards".into(),
            None if rule != self.settings.rule => format!("needs --rule {rule}"),
            None if edges != self.settings.edges => format!("needs --edges {edges}"),
            None => return None,
        }))
    }

    /// One checked run. An external program is then asked for 0 generations, to time the transfer.
    pub fn measure(
        &mut self,
        case: &mut BenchCase,
        generations: u64,
        limit: Duration,
    ) -> Result<Attempt> {
        // Computed before the clock starts, so that this time is charged to no engine.
        case.expected_hash(generations)?;
        let start = Instant::now();
        let mut attempt = self.attempt(case, generations, limit)?;
        if let Ok(sample) = &mut attempt
            && self.status.is_external
        {
            match self.attempt(case, 0, limit)? {
                Ok(transfer) => sample.transfer = Some(transfer.elapsed),
                Err(NoTiming::Skipped(_)) => {}
                failure => return Ok(failure),
            }
        }
        Ok(attempt.map(|sample| Sample { total: start.elapsed().as_secs_f64(), ..sample }))
    }

    /// Sends one request, and checks the board that comes back.
    fn attempt(
        &mut self,
        case: &mut BenchCase,
        generations: u64,
        limit: Duration,
    ) -> Result<Attempt> {
        if let Some(reason) = self.skip_reason(case) {
            return Ok(Err(reason));
        }
        let (reply, peak_bytes) = match self.request(case, generations, limit) {
            Ok(answer) => answer,
            Err(error) => return Ok(Err(self.refused(error.downcast()?, case))),
        };
        let Reply { board, elapsed, seconds, threads, backend, .. } = reply;
        let is_right = match self.runner {
            Runner::Golly(..) => case.has_right_shape(generations, board)?,
            _ => case.is_right(generations, board)?,
        };
        if !is_right {
            let what = format!("gave a wrong board for {} at generation {generations}", case.name);
            return Ok(Err(self.record_fault(NoTiming::Wrong(what))));
        }
        let elapsed = elapsed.as_secs_f64();
        // A reported time that is longer than the whole request must be in the wrong unit.
        let stepping = seconds.filter(|&seconds| seconds <= elapsed);
        let blank = Sample::default();
        Ok(Ok(Sample { generations, elapsed, stepping, peak_bytes, threads, backend, ..blank }))
    }

    /// The engine's reply, and its peak memory in bytes.
    fn request(
        &mut self,
        case: &BenchCase,
        generations: u64,
        limit: Duration,
    ) -> Result<(Reply, Option<u64>)> {
        let (board, stderr) = (&case.board, &mut self.status.stderr_tail);
        let program = match &mut self.runner {
            Runner::Golly(scope, algorithm) => {
                return golly::run(scope, *algorithm, board, generations, limit, stderr);
            }
            Runner::External(program) => program,
            Runner::Ours(program) => {
                let is_sparse = !board.edges().is_finite() || case.population < case.cells() / 4096;
                program.transport = if is_sparse { Transport::Macrocell } else { Transport::Pbm };
                program
            }
        };
        let reply = program.step(board, generations, limit);
        stderr.clone_from(&program.stderr_tail);
        Ok((reply?, program.process.as_ref().and_then(Process::peak_bytes)))
    }

    /// Any refusal but a skip or a time-out is a fault.
    fn refused(&mut self, refusal: Refusal, case: &BenchCase) -> NoTiming {
        match refusal {
            Refusal::Unsupported(why) => NoTiming::Skipped(why),
            Refusal::TimedOut(_) => NoTiming::TimedOut(refusal.to_string()),
            _ => self.record_fault(NoTiming::Failed(format!("{refusal} on {}", case.name))),
        }
    }

    /// Excludes the engine from the rest of the benchmark.
    fn record_fault(&mut self, fault: NoTiming) -> NoTiming {
        self.status.fault.insert(fault).clone()
    }
}

impl<'a> Runner<'a> {
    fn program(&self) -> Option<&Program<'a>> {
        match self {
            Self::Ours(program) | Self::External(program) => Some(program),
            Self::Golly(..) => None,
        }
    }
}
