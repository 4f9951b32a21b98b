//! `life run`: read a board, step it, write it, and say what happened.

use std::io::{self, Write};
use std::num::NonZero;

use anyhow::{Context, Result, anyhow};
use life_core::{Edges, Error, LoadOptions};
use rayon::ThreadPoolBuilder;

use crate::args::RunArgs;
use crate::exit::say;
use crate::goal::{Goal, Stop};
use crate::input::Input;
use crate::memory;
use crate::output::Output;
use crate::summary::Summary;
use crate::values::Until;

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
    let output = Output::plan(&args.output, args.board.soup.is_none())?;
    let memory = memory::budget();
    let Input { name, board, format, metadata } = Input::open(&args.board, memory)?;

    goal.check_ahead_of(&board).with_context(|| name.clone())?;

    // A search holds on to the board, so it has only the memory that is left.
    let memory = if matches!(goal, Goal::Stable { .. }) { memory::budget() } else { memory };
    let edges = board.edges();
    let loaded = goal.load(&*args.engine, board, &LoadOptions::default().with_memory(memory));
    let trip = loaded.map_err(|error| with_fix(error, edges, args)).context(name)?;
    let writer = match output {
        Some(output) => output.prepare(trip.simulation(), format, metadata)?,
        None => None,
    };

    let arrival = trip.go().map_err(|Stop { error, generation }| {
        with_fix(error, edges, args).context(format!("stopped at generation {generation}"))
    })?;
    let summary = Summary::new(&arrival, args);

    if let Some(writer) = writer {
        writer.write(&*arrival.sim)?;
    }
    // The process is about to end, which frees a million tiles faster than dropping them would.
    std::mem::forget(arrival);
    if args.output.json {
        writeln!(io::stdout(), "{}", summary.to_json()).context("cannot write standard output")?;
    } else {
        say(summary);
    }
    Ok(())
}

/// Adds the flag that gets round an engine's error, if there is one.
fn with_fix(error: Error, edges: Edges, args: &RunArgs) -> anyhow::Error {
    let boxes_the_plane = edges == Edges::Open
        && args.board.soup.is_none()
        && args.engine.name().starts_with("dense");
    match error {
        Error::B0OnOpenPlane(_) => {
            anyhow!("{error}; give the board a --size and dead or wrap --edges")
        }
        Error::OutOfMemory { .. } | Error::Unsupported(_) if boxes_the_plane => anyhow!(
            "{error}; this engine holds the pattern's whole box, --engine sparse only its live cells"
        ),
        Error::OutOfMemory { .. } if matches!(args.until, Some(Until::Stable)) => {
            anyhow!("{error}; --until stable shares the memory between the engine and its copies")
        }
        Error::OutOfMemory { .. } if args.engine.name().starts_with("sparse") => {
            anyhow!("{error}; for a crowded board, --engine dense takes less")
        }
        _ => error.into(),
    }
}
