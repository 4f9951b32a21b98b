//! All the engines on one workload, within a share of the time.
//!
//! Each warms up by going from stop to stop, for as long as the next one looks as if it will fit.
//! Then they take turns at the stops that they have reached.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::Edges;

use super::case::BenchCase;
use super::engine::{Attempt, BenchEngine};
use super::results::NoTiming;
use super::timing::{Sample, Timing};

/// No run is given less, however short the time.
const LEAST_LIMIT: f64 = 2.0;
/// A run of this length always fits, even if those who came first have taken the whole share.
const LEAST_ALLOWANCE: f64 = 0.1;

pub struct Scheduler<'a> {
    case: &'a mut BenchCase,
    start: Instant,
    share: f64,
    repeats: u64,
    /// The seconds that the timed runs of those who have warmed up will take.
    promised: f64,
}

impl<'a> Scheduler<'a> {
    /// `share` is in seconds.
    pub fn new(case: &'a mut BenchCase, share: f64, repeats: u64) -> Self {
        Self { case, start: Instant::now(), share, repeats, promised: 0.0 }
    }

    pub fn run(mut self, engines: &mut [BenchEngine]) -> Result<Vec<Result<Timing, NoTiming>>> {
        let (count, mut lanes) = (engines.len(), Vec::new());
        for index in 0..count {
            let runs = |engine: &&BenchEngine| engine.skip_reason(self.case).is_none();
            let sharing = engines[index..].iter().filter(runs).count();
            let warm_up = self.warm_up(&mut engines[index], sharing)?;
            self.promised += warm_up.as_ref().map_or(0.0, |run| run.cost * self.repeats as f64);
            lanes.push(warm_up.map(|warm_up| (warm_up, Vec::new())));
        }

        let costs: Vec<_> =
            lanes.iter().map(|lane| lane.as_ref().map_or(0.0, |(run, _)| run.cost)).collect();
        for round in 0..self.repeats {
            let mut has_any_run = false;
            // The order turns, so that none always follows the same neighbour.
            for index in (0..count).map(|place| (place + round as usize) % count) {
                let Ok((warm_up, samples)) = &mut lanes[index] else { continue };
                // When time is short, the slowest are the first to go without.
                let quicker: f64 = costs.iter().filter(|&&cost| cost < warm_up.cost).sum();
                if round > 0 && warm_up.cost + quicker * (self.repeats - round) as f64 > self.left()
                {
                    continue;
                }
                has_any_run = true;
                engines[index].ready()?;
                let limit = limit_of(4.0 * warm_up.elapsed + LEAST_LIMIT);
                match engines[index].measure(self.case, warm_up.generations, limit)? {
                    Ok(sample) => samples.push(sample),
                    Err(miss) => lanes[index] = Err(miss),
                }
            }
            if !has_any_run {
                break;
            }
        }
        Ok(lanes.into_iter().map(|lane| lane.map(|(_, samples)| Timing::of(&samples))).collect())
    }

    /// The run at the last stop that fits, when this many engines are still to share the time.
    fn warm_up(&mut self, engine: &mut BenchEngine, sharing: usize) -> Result<Attempt> {
        if let Some(skip_reason) = engine.skip_reason(self.case) {
            return Ok(Err(skip_reason));
        }
        engine.ready()?;
        engine.reset_peak();
        let free = (self.left() - self.promised) / sharing as f64;
        let allowance = (free / (self.repeats as f64 + 2.0)).max(LEAST_ALLOWANCE);
        let mut stops = self.case.stops.clone().into_iter();
        let mut first = self.first_run(engine, stops.next().unwrap_or(1), sharing)?;
        while let Err(NoTiming::Skipped(_)) = first
            && let Some(stop) = stops.next()
        {
            first = self.first_run(engine, stop, sharing)?;
        }
        let Ok(mut last) = first else { return Ok(first) };
        for stop in stops {
            if !fits(&last, stop, allowance) {
                break;
            }
            let limit = limit_of(3.0 * allowance + 4.0 * last.elapsed);
            match engine.measure(self.case, stop, limit)? {
                Ok(sample) => last = sample,
                Err(NoTiming::Skipped(_)) => {}
                Err(NoTiming::TimedOut(_)) => break,
                fault => return Ok(fault),
            }
        }
        Ok(Ok(last))
    }

    /// It is not tried if the engine has timed out at an easier pace. A run that has only been slow
    /// proves nothing, since its time may be a fixed cost.
    fn first_run(
        &mut self,
        engine: &mut BenchEngine,
        stop: u64,
        sharing: usize,
    ) -> Result<Attempt> {
        let limit = limit_of(self.left() / (sharing as f64 + 2.0));
        let pace = engine.load(self.case) * stop as f64 / limit.as_secs_f64();
        if engine.missed_pace.is_some_and(|missed| pace >= missed) {
            return Ok(Err(NoTiming::TimedOut("too slow for the time; raise --time".into())));
        }
        let attempt = engine.measure(self.case, stop, limit)?;
        // On the open plane the first cells say little of the work to come.
        if matches!(attempt, Err(NoTiming::TimedOut(_))) && self.case.board.edges() != Edges::Open {
            engine.missed_pace = Some(pace);
        }
        Ok(attempt)
    }

    fn left(&self) -> f64 {
        self.share - self.start.elapsed().as_secs_f64()
    }
}

/// A stop always fits if its stepping would take less than what a run costs anyway.
fn fits(last: &Sample, stop: u64, allowance: f64) -> bool {
    let longer = last.stepping.into_iter().chain(last.difference()).reduce(f64::max);
    let stepping = longer.unwrap_or(last.elapsed).max(0.0);
    let overhead = last.cost - stepping;
    stepping * stop as f64 / last.generations as f64 <= (allowance - overhead).max(overhead)
}

fn limit_of(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(LEAST_LIMIT)).unwrap_or(Duration::MAX)
}
