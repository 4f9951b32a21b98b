//! `life run`: read a board, step it, write it, and say what happened.

use std::io::{self, Write};
use std::num::NonZero;

use anyhow::{Context, Result, anyhow};
use rayon::ThreadPoolBuilder;

use crate::args::RunArgs;
use crate::checkpoint::Checkpoint;
use crate::exit::say;
use crate::goal::Goal;
use crate::input::Input;
use crate::memory;
use crate::output::Output;
use crate::summary::Summary;
use crate::trip::{Leg, Trip};

/// Does `life run`.
pub fn run(args: &RunArgs) -> Result<()> {
    let cpus = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = args.threads.unwrap_or_else(cpus);
    // This thread is one of them: glibc grows the heap of any other by a system call a page.
    let pool = ThreadPoolBuilder::new().num_threads(threads).use_current_thread().build();
    pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?
        .install(|| run_on_pool(args))
}

fn run_on_pool(args: &RunArgs) -> Result<()> {
    let goal = Goal::of(args)?;
    let output = Output::plan(args)?;
    let checkpoint = Checkpoint::plan(args, goal, output.as_ref())?;
    let memory = memory::budget();
    let input = Input::open(&args.board, memory)?;

    let manner = input.manner.clone();
    let must_save = checkpoint.as_ref().is_some_and(Checkpoint::guards_the_output);
    let (leg, mut saver) = match checkpoint {
        Some(checkpoint) => {
            checkpoint.begin(input, memory).map(|(leg, saver)| (leg, Some(saver)))?
        }
        None => (Leg::whole(input, args, goal)?, None),
    };
    let writer = match output {
        Some(output) => output.settle(&leg, manner)?.announce(&leg.board)?,
        None => None,
    };

    let arrival = Trip { args, memory, saver: saver.as_mut() }.go(leg)?;
    let summary = Summary::new(&arrival, args)?;
    // The checkpoint comes first, so that a run whose output fails can be finished at no cost.
    let saved = saver.map_or(Ok(()), |saver| saver.save_last(&arrival));
    match writer.filter(|_| saved.is_ok() || !must_save) {
        Some(writer) => {
            saved.unwrap_or_else(|error| say(format_args!("warning: {error:#}")));
            writer.write(arrival.cells.view())?;
            report(&summary, args)?;
        }
        None => report(&summary, args).and(saved)?,
    }
    // The process is about to end, which frees a million tiles faster than dropping them would.
    std::mem::forget(arrival);
    Ok(())
}

fn report(summary: &Summary, args: &RunArgs) -> Result<()> {
    if args.output.json {
        writeln!(io::stdout(), "{}", summary.to_json()).context("cannot write standard output")
    } else {
        say(summary);
        Ok(())
    }
}
