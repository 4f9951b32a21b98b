//! `life bench`: each [`BenchEngine`] is checked on a small soup, and then all run each [`BenchCase`] in
//! turns. Every run's whole board is checked before its time counts.

mod args;
mod case;
mod engine;
mod golly;
mod records;
mod results;
mod schedule;
mod tables;
mod timing;
mod worker;

use std::time::Instant;

use anyhow::{Result, bail};
pub use args::BenchArgs;
use case::BenchCase;
use engine::BenchEngine;
use life_run::{print_stderr, print_stdout};
use results::{CaseResults, NoTiming, Results};
use schedule::Scheduler;
pub use worker::work;

use crate::external::{ChildScope, indented_lines};
use crate::spinner;

pub fn bench(args: &BenchArgs) -> Result<()> {
    life_run::on_pool(None, || {
        let results = run(args)?;
        let text = match (args.json, args.csv, args.markdown) {
            (true, ..) => format!("{}\n", records::json(&results)),
            (_, true, _) => records::csv(&results),
            (.., true) => tables::markdown(&results),
            _ => tables::text(&results),
        };
        let printed = print_stdout(text.as_bytes());
        let faulty: Vec<_> =
            results.engines.iter().filter(|status| status.fault.is_some()).collect();
        for status in faulty.iter().filter(|status| !status.stderr.is_empty()) {
            print_stderr(format_args!("the end of the stderr of {}:", status.name));
            indented_lines(&status.stderr).for_each(print_stderr);
        }
        // A closed pipe must not turn this into a success.
        match faulty.first().and_then(|status| Some((&status.name, status.fault.as_ref()?))) {
            Some((name, NoTiming::Wrong(what))) => {
                bail!("{name} {what}; `life verify` can tell why")
            }
            Some((name, fault)) => bail!("{name} {fault}"),
            None => printed,
        }
    })
}

fn run(args: &BenchArgs) -> Result<Results> {
    let (start, scope) = (Instant::now(), ChildScope::new()?);
    let cases = BenchCase::all(args)?;
    let mut engines = BenchEngine::all(args, &scope)?;
    let spinner = spinner::start();
    for engine in &mut engines {
        spinner.set_message(format!("checking {}", engine.status.name));
        engine.check_on_small_soup()?;
    }

    let weights: Vec<_> = cases.iter().map(BenchCase::weight).collect();
    let mut case_results = Vec::new();
    for (index, mut case) in cases.into_iter().enumerate() {
        spinner.set_message(format!("{} ({} of {})", case.name, index + 1, weights.len()));
        // What a quick workload leaves of its share goes to the later ones.
        let part = weights[index] / weights[index..].iter().sum::<f64>();
        let share = args.time.saturating_sub(start.elapsed()).as_secs_f64() * part;
        let outcomes = Scheduler::new(&mut case, share, args.repeats).run(&mut engines)?;
        case_results.push(CaseResults::new(&case, outcomes));
    }
    Ok(Results::new(engines.into_iter().map(|engine| engine.status).collect(), case_results))
}
