//! `life bench`: each [`Entrant`] is checked on a small soup, and then all run each [`Course`] in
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
use case::Course;
use engine::Entrant;
use life_run::{print_stderr, print_stdout};
use results::{Heat, Miss, Results};
use schedule::Race;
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
        let faulty: Vec<_> = results.entries.iter().filter(|entry| entry.fault.is_some()).collect();
        for entry in faulty.iter().filter(|entry| !entry.stderr.is_empty()) {
            print_stderr(format_args!("the end of the stderr of {}:", entry.name));
            indented_lines(&entry.stderr).for_each(print_stderr);
        }
        // A closed pipe must not turn this into a success.
        match faulty.first().and_then(|entry| Some((&entry.name, entry.fault.as_ref()?))) {
            Some((name, Miss::Wrong(what))) => bail!("{name} {what}; `life verify` can tell why"),
            Some((name, fault)) => bail!("{name} {fault}"),
            None => printed,
        }
    })
}

fn run(args: &BenchArgs) -> Result<Results> {
    let (start, scope) = (Instant::now(), ChildScope::new()?);
    let courses = Course::all(args)?;
    let mut entrants = Entrant::all(args, &scope)?;
    let spinner = spinner::start();
    for entrant in &mut entrants {
        spinner.set_message(format!("checking {}", entrant.entry.name));
        entrant.qualify()?;
    }

    let weights: Vec<_> = courses.iter().map(Course::weight).collect();
    let mut heats = Vec::new();
    for (index, mut course) in courses.into_iter().enumerate() {
        spinner.set_message(format!("{} ({} of {})", course.name, index + 1, weights.len()));
        // What a quick workload leaves of its share goes to the later ones.
        let part = weights[index] / weights[index..].iter().sum::<f64>();
        let share = args.time.saturating_sub(start.elapsed()).as_secs_f64() * part;
        let outcomes = Race::new(&mut course, share, args.repeats).run(&mut entrants)?;
        heats.push(Heat::new(&course, outcomes));
    }
    Ok(Results::new(entrants.into_iter().map(|entrant| entrant.entry).collect(), heats))
}
