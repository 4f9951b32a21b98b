//! `life run`: read a board, step it, write it, and say what happened.

use std::io::{self, Write};
use std::num::NonZero;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use life_core::{Edges, Error, LoadOptions};
use rayon::ThreadPoolBuilder;

use crate::args::RunArgs;
use crate::exit::say;
use crate::input::Input;
use crate::memory;
use crate::output::Output;
use crate::summary::Summary;

/// Does `life run`.
pub fn run(args: &RunArgs) -> Result<()> {
    let cpus = || std::thread::available_parallelism().map_or(1, NonZero::get);
    let threads = args.threads.unwrap_or_else(cpus);
    let pool = ThreadPoolBuilder::new().num_threads(threads).build();
    pool.map_err(|error| anyhow!("cannot start {threads} threads: {error}"))?
        .install(|| run_on_pool(args))
}

fn run_on_pool(args: &RunArgs) -> Result<()> {
    let output = Output::plan(&args.output, args.board.soup.is_none())?;
    let memory = memory::budget();
    let Input { name, board, format, metadata } = Input::open(&args.board, memory)?;

    let edges = board.edges();
    let loaded = args.engine.load_with(board, &LoadOptions::default().with_memory(memory));
    let mut sim = loaded.map_err(|error| with_fix(error, edges, args)).context(name)?;
    let writer = match output {
        Some(output) => output.prepare(&*sim, format, metadata)?,
        None => None,
    };

    let start = Instant::now();
    sim.advance(args.generations)
        .map_err(|error| with_fix(error, edges, args))
        .with_context(|| format!("stopped at generation {}", sim.generation()))?;
    let summary = Summary::new(&*sim, args, start.elapsed());

    if let Some(writer) = writer {
        writer.write(&*sim)?;
    }
    if args.output.json {
        writeln!(io::stdout(), "{}", summary.to_json()).context("cannot write standard output")?;
    } else {
        say(summary);
    }
    Ok(())
}

/// Adds the flag that gets round an engine's error, if there is one.
fn with_fix(error: Error, edges: Edges, args: &RunArgs) -> anyhow::Error {
    let boxes_the_plane =
        edges == Edges::Open && args.board.soup.is_none() && args.engine.name() != "reference";
    match error {
        Error::B0OnOpenPlane(_) => {
            anyhow!("{error}; give the board a --size and dead or wrap --edges")
        }
        Error::OutOfMemory { .. } | Error::Unsupported(_) if boxes_the_plane => anyhow!(
            "{error}; this engine holds the pattern's whole box, --engine reference only its live cells"
        ),
        _ => error.into(),
    }
}
