//! `life run`: read a board, step it, write it, and say what happened.

use std::io::{self, Write};
use std::mem::ManuallyDrop;

use anyhow::{Context, Result};

use crate::args::RunArgs;
use crate::checkpoint::Checkpoint;
use crate::escort::Escort;
use crate::exit::say;
use crate::goal::{End, Goal};
use crate::input::Input;
use crate::output::{Output, Product};
use crate::stats::Stats;
use crate::summary::Summary;
use crate::trip::{Arrival, Leg, Trip};
use crate::{cluster, interrupt, memory};

/// Does `life run`.
pub fn run(args: &RunArgs) -> Result<()> {
    interrupt::watch().context("cannot take over Ctrl-C")?;
    args.engine.on_pool(|| run_on_pool(args))
}

fn run_on_pool(args: &RunArgs) -> Result<()> {
    let goal = Goal::of(args)?;
    let output = Output::plan(args)?;
    cluster::check_flags(args, goal, output.as_ref())?;
    let mut stats = Stats::plan(args, output.as_ref())?;
    let checkpoint = Checkpoint::plan(args, goal, output.as_ref())?;
    let (input, memory) = match args.cluster {
        Some(_) => cluster::open_input(args)?,
        None => {
            let memory = memory::budget();
            (Input::open(&args.board, memory)?, memory)
        }
    };

    let manner = input.manner.clone();
    let must_save = checkpoint.as_ref().is_some_and(Checkpoint::guards_the_output);
    let (leg, mut saver) = match checkpoint {
        Some(checkpoint) => {
            checkpoint.begin(input, memory).map(|(leg, saver)| (leg, Some(saver)))?
        }
        None => (Leg::whole(input, args, goal)?, None),
    };
    cluster::check_board(args, &leg, output.as_ref())?;
    let product = output.map_or(Ok(None), |output| output.prepare(&leg, manner, args))?;

    let escort = Escort { saver: saver.as_mut(), stats: stats.as_mut(), frames: None };
    // The process is about to end, which frees a million tiles faster than dropping them would.
    let arrival = ManuallyDrop::new(match &product {
        Some(Product::Film(picture)) => picture.film(leg, Trip::beside_a_board(args), escort)?,
        Some(Product::Replay(..)) => Trip::beside_a_board(args).go(leg, escort)?,
        _ => Trip { args, memory }.go(leg, escort)?,
    });
    let summary = Summary::new(&arrival, args)?;
    let recorded = stats.map_or(Ok(()), |stats| stats.finish(arrival.cells.view()));

    // The checkpoint comes first, so that a run whose output fails can be finished at no cost.
    let saved = saver.map_or(Ok(()), |saver| saver.save_last(&arrival));
    match product.filter(|_| saved.is_ok() || !must_save) {
        Some(product) => {
            saved.unwrap_or_else(|error| say(format_args!("warning: {error:#}")));
            deliver(product, arrival, args)?;
            recorded.and_then(|()| report(&summary, args))
        }
        None => saved.and(recorded.and_then(|()| report(&summary, args))),
    }
}

fn deliver(product: Product, arrival: ManuallyDrop<Arrival>, args: &RunArgs) -> Result<()> {
    let last = arrival.cells.view();
    match product {
        Product::Board(writer) => writer.write_last(last),
        Product::Still(picture) => picture.draw(last),
        Product::Film(_) => Ok(()),
        Product::Replay(picture, start) => {
            let leg = Leg { end: End::At(last.generation()), ..*start };
            drop(ManuallyDrop::into_inner(arrival));
            picture.film(leg, Trip::beside_a_board(args), Escort::default()).map(drop)
        }
    }
}

fn report(summary: &Summary, args: &RunArgs) -> Result<()> {
    if args.output.json {
        writeln!(io::stdout(), "{}", summary.to_json()).context("cannot write standard output")?;
    } else if !args.output.quiet {
        say(summary);
    }
    Ok(())
}
