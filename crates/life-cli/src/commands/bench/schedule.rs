//! Divides `--time` among the cases and the engines, and runs them.
//!
//! Each case gets a share of the time that is left. Within that share, each engine first warms up
//! on longer and longer runs, to find the last stop that it has time to repeat. Then the engines
//! take turns at their timed runs. Times are in seconds.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::Edges;

use super::case::BenchCase;
use super::engine::{Attempt, BenchEngine};
use super::golly::Algorithm;
use super::results::{CaseResults, NoTiming, Results};
use super::timing::{Sample, Timing};
use crate::spinner;

/// No run is killed sooner than this, however little time is left.
const MIN_LIMIT: f64 = 2.0;
/// A run of this length always fits, even if earlier engines have used up the case's share.
const MIN_RUN_BUDGET: f64 = 0.1;

/// Runs the whole benchmark in about `time`, which is counted from `start`.
pub fn run(
    cases: Vec<BenchCase>,
    mut engines: Vec<BenchEngine>,
    repeats: u64,
    time: Duration,
    start: Instant,
) -> Result<Results> {
    let spinner = spinner::start();
    for engine in &mut engines {
        spinner.set_message(format!("checking {}", engine.status.name));
        engine.check_on_small_soup()?;
    }

    let weights: Vec<_> = cases.iter().map(BenchCase::weight).collect();
    let mut results = Vec::new();
    for (index, mut case) in cases.into_iter().enumerate() {
        spinner.set_message(format!("{} ({} of {})", case.name, index + 1, weights.len()));
        let fraction = weights[index] / weights[index..].iter().sum::<f64>();
        let share = time.saturating_sub(start.elapsed()).as_secs_f64() * fraction;
        results.push(run_case(&mut case, &mut engines, share, repeats)?);
    }
    Ok(Results::new(engines.into_iter().map(|engine| engine.status).collect(), results))
}

fn run_case(
    case: &mut BenchCase,
    engines: &mut [BenchEngine],
    share: f64,
    repeats: u64,
) -> Result<CaseResults> {
    let (start, count) = (Instant::now(), engines.len());
    let time_left = || share - start.elapsed().as_secs_f64();

    // For each engine, its last warm-up run and then its timed runs; and the time of one such run.
    let (mut runs, mut run_times) = (Vec::new(), Vec::new());
    for index in 0..count {
        // The engines still to warm up get equal parts of what the earlier ones will not need.
        // Warming up takes about as long as two more runs.
        let waiting = engines[index..].iter().filter(|e| e.skip_reason(case).is_none()).count();
        let unreserved = time_left() - run_times.iter().sum::<f64>() * repeats as f64;
        let run_budget = (unreserved / waiting as f64 / (repeats as f64 + 2.0)).max(MIN_RUN_BUDGET);
        let first_limit = time_left() / (waiting as f64 + 2.0);
        let warm_up =
            warm_up_and_choose_algorithm(&mut engines[index], case, run_budget, first_limit)?;
        run_times.push(warm_up.as_ref().map_or(0.0, |run| run.total));
        runs.push(warm_up.map(|run| vec![run]));
    }

    for round in 0..repeats {
        let mut any_ran = false;
        // The order rotates, so that no engine is always the first of a round.
        for index in (0..count).map(|place| (place + round as usize) % count) {
            let Ok(samples) = &mut runs[index] else { continue };
            let Sample { generations, elapsed, total, .. } = samples[0];
            // When time is short, an engine gives way to the remaining runs of all quicker ones.
            let quicker: f64 = run_times.iter().filter(|&&time| time < total).sum();
            if round > 0 && total + quicker * (repeats - round) as f64 > time_left() {
                continue;
            }
            any_ran = true;
            engines[index].restart_if_killed()?;
            match engines[index].measure(case, generations, limit(4.0 * elapsed + MIN_LIMIT))? {
                Ok(sample) => samples.push(sample),
                Err(reason) => runs[index] = Err(reason),
            }
        }
        if !any_ran {
            break;
        }
    }
    let outcomes = runs.into_iter().map(|runs| runs.map(|samples| Timing::of(&samples[1..])));
    Ok(CaseResults::new(case, outcomes.collect()))
}

/// Like [`warm_up`], but tries each algorithm of `bgolly` that suits the case. The engine is left
/// with the algorithm that got further, or else was faster.
fn warm_up_and_choose_algorithm(
    engine: &mut BenchEngine,
    case: &mut BenchCase,
    run_budget: f64,
    first_limit: f64,
) -> Result<Attempt> {
    engine.set_golly_algorithm(Algorithm::QuickLife);
    let first = warm_up(engine, case, run_budget, first_limit)?;
    // On a finite board, Golly's HashLife takes one generation at a time.
    if !engine.status.is_golly || case.board.edges() != Edges::Open {
        return Ok(first);
    }
    engine.set_golly_algorithm(Algorithm::HashLife);
    let second = warm_up(engine, case, run_budget, first_limit)?;
    let score = |attempt: &Attempt| {
        attempt.as_ref().ok().map(|run| (run.generations, -run.stepping.unwrap_or(run.elapsed)))
    };
    if score(&first) > score(&second) && engine.status.fault.is_none() {
        engine.set_golly_algorithm(Algorithm::QuickLife);
        return Ok(first);
    }
    Ok(second)
}

/// Runs one stop after another for as long as the next is expected to fit in `run_budget`, and
/// returns the last run. Nothing predicts the first run, so that one is given `first_limit`.
fn warm_up(
    engine: &mut BenchEngine,
    case: &mut BenchCase,
    run_budget: f64,
    first_limit: f64,
) -> Result<Attempt> {
    if let Some(reason) = engine.skip_reason(case) {
        return Ok(Err(reason));
    }
    engine.restart_if_killed()?;
    engine.reset_peak_memory();
    let is_endless = !case.board.edges().is_finite();
    let mut last = Err(NoTiming::TimedOut("too slow for the time; raise --time".into()));
    for stop in case.stops.clone() {
        let rate = engine.work(case, stop) / first_limit.max(MIN_LIMIT);
        let seconds = match &last {
            Ok(run) if fits(run, growth(run, stop, is_endless), run_budget) => {
                3.0 * run_budget + 4.0 * run.elapsed
            }
            Err(_) if engine.timed_out_at.is_none_or(|too_fast| rate < too_fast) => first_limit,
            _ => break,
        };
        match engine.measure(case, stop, limit(seconds))? {
            Err(NoTiming::Skipped(_)) if last.is_ok() => {}
            Err(NoTiming::TimedOut(_)) if last.is_ok() => break,
            attempt @ (Ok(_) | Err(NoTiming::Skipped(_))) => last = attempt,
            failure => {
                // On the open plane, the size at the start says little about the work to come.
                if !is_endless {
                    engine.timed_out_at = Some(rate);
                }
                return Ok(failure);
            }
        }
    }
    Ok(last)
}

/// How many times as long as the `last` run one to `stop` is expected to take.
fn growth(last: &Sample, stop: u64, is_endless: bool) -> f64 {
    // Stops this far apart are meant for HashLife, which may take hardly longer for the next. For
    // another engine, the run's time limit ends it.
    const FAR_APART: f64 = 30.0;
    let ratio = stop as f64 / last.generations as f64;
    if is_endless && ratio >= FAR_APART { 2.0 } else { ratio }
}

/// Whether a run whose stepping takes `growth` times that of the `last` fits in the budget. It
/// always fits if its stepping would take no longer than the overhead that any run has.
fn fits(last: &Sample, growth: f64, run_budget: f64) -> bool {
    let longer_estimate = last.stepping.into_iter().chain(last.difference()).reduce(f64::max);
    let stepping = longer_estimate.unwrap_or(last.elapsed).max(0.0);
    let overhead = last.total - stepping;
    stepping * growth <= (run_budget - overhead).max(overhead)
}

fn limit(seconds: f64) -> Duration {
    Duration::try_from_secs_f64(seconds.max(MIN_LIMIT)).unwrap_or(Duration::MAX)
}
