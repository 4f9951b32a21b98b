//! `life run`: read a board, step it, write it, and say what happened.

pub mod batch_sizer;
pub mod driver;
pub mod error_hints;
pub mod observers;
pub mod summary;

use std::mem::ManuallyDrop;
use std::path::Path;

use anyhow::{Context, Result};

use crate::args::entry::{is_closed_pipe, print_stderr, warn};
use crate::args::flags::RunArgs;
use crate::checkpoint::Checkpoint;
use crate::goal::{End, Goal};
use crate::host;
use crate::input::Input;
use crate::output::{Output, OutputJob, rescue};
use crate::picture::Filmed;
use crate::run::driver::{Driver, RunResult, RunSpec};
use crate::run::observers::Observers;
use crate::run::summary::Summary;
use crate::stats::Stats;
use crate::sys::shutdown;
use crate::term::print::print_stdout;

/// Does `life run`.
pub fn run(args: &RunArgs) -> Result<()> {
    shutdown::watch().context("cannot take over Ctrl-C")?;
    args.engine.on_pool(|| run_on_pool(args))
}

fn run_on_pool(args: &RunArgs) -> Result<()> {
    let goal = Goal::of(args)?;
    let output = Output::plan(args)?;
    host::check_flags(args, goal, output.as_ref())?;
    let mut stats = Stats::plan(args, output.as_ref())?;
    let checkpoint = Checkpoint::plan(args, goal, output.as_ref())?;
    let (input, memory) = match args.cluster {
        Some(_) => host::open_input(args)?,
        None => {
            let memory = args.engine.memory();
            (Input::open(&args.board, memory)?, memory)
        }
    };
    output.iter().try_for_each(|output| output.check_nothing_is_lost(&input, args))?;

    let write_options = input.write_options.clone();
    let must_save = checkpoint.as_ref().is_some_and(Checkpoint::guards_the_output);
    let (spec, mut saver) = match checkpoint {
        Some(checkpoint) => {
            checkpoint.begin(input, memory).map(|(spec, saver)| (spec, Some(saver)))?
        }
        None => (RunSpec::whole(input, args, goal)?, None),
    };
    host::check_board(args, &spec, output.as_ref())?;
    let metadata = write_options.metadata.clone();
    let job = output.map_or(Ok(None), |output| output.prepare(&spec, write_options, args))?;
    if let (Some(stats), Some(saver)) = (&mut stats, &saver) {
        stats.restore(saver.unsaved_rows());
    }

    let observers = Observers { saver: saver.as_mut(), stats: stats.as_mut(), frames: None };
    let (result, filmed) = match &job {
        Some(OutputJob::Film(picture)) => {
            let driver = Driver::beside(&spec.board, args);
            let Filmed { result, written } = picture.film(spec, driver, observers)?;
            (result, written)
        }
        Some(OutputJob::Replay(..)) => {
            (Driver::beside(&spec.board, args).go(spec, observers)?, Ok(()))
        }
        _ => (Driver { args, memory }.go(spec, observers)?, Ok(())),
    };
    let summary = Summary::new(&result, args)?;
    let recorded = stats.as_mut().map_or(Ok(()), |stats| stats.finish(result.cells.view()));

    // The checkpoint comes first, so that a run whose output fails can be finished at no cost.
    let unsaved_rows = stats.as_ref().map(Stats::unsaved_rows).unwrap_or_default();
    let saved = saver.map(|saver| saver.save_last(&result, unsaved_rows));
    let has_checkpoint = matches!(saved, Some(Ok(())));

    // The process is about to end, which frees a million tiles faster than dropping them would.
    let mut last = ManuallyDrop::new(Some(result));
    let delivered = match job.filter(|_| has_checkpoint || !must_save) {
        Some(job) => filmed.and_then(|()| deliver(job, &mut last, has_checkpoint, args)),
        None => Ok(Delivered::NoBoard),
    };
    let delivered = match delivered {
        Err(error) if is_closed_pipe(&error) => Ok(Delivered::ReaderLeft),
        other => other,
    };
    let reported = match delivered {
        Ok(Delivered::ReaderLeft) if !args.output.json => recorded,
        Ok(_) => recorded.and_then(|()| report(&summary, args)),
        Err(_) => Ok(()),
    };

    let Some((error, path)) = last_failure(saved.and_then(Result::err), delivered, args) else {
        return reported;
    };
    // A cluster's board may be too large to pass through one process, so it is rescued only if no
    // checkpoint has it. After a signal, the user does not want to wait for a rescue.
    let is_wanted = (!has_checkpoint || args.cluster.is_none()) && shutdown::check().is_ok();
    match last.as_ref().filter(|_| is_wanted) {
        Some(last) => Err(rescue(error, path, last.cells.view(), metadata)),
        None => Err(error),
    }
}

/// What has become of the output.
enum Delivered {
    /// It is a board that can be opened again.
    Board,
    /// It is a picture, or there is none.
    NoBoard,
    /// It went to a pipe whose reader did not want all of it.
    ReaderLeft,
}

fn deliver(
    job: OutputJob,
    last: &mut Option<RunResult>,
    has_checkpoint: bool,
    args: &RunArgs,
) -> Result<Delivered> {
    let Some(board) = last.as_ref().map(|last| last.cells.view()) else {
        return Ok(Delivered::NoBoard);
    };
    match job {
        OutputJob::Board(writer) if writer.write_last(board)? => return Ok(Delivered::Board),
        OutputJob::Board(_) | OutputJob::Film(_) => {}
        OutputJob::Still(picture) => picture.draw(board)?,
        OutputJob::Replay(picture, start) => {
            let spec = RunSpec { end: End::At(board.generation()), ..*start };
            // Free the last board for the second pass, unless it is the only copy.
            last.take_if(|_| has_checkpoint);
            let driver = Driver::beside(&spec.board, args);
            picture.film(spec, driver, Observers::default())?.written?;
        }
    }
    Ok(Delivered::NoBoard)
}

/// The error that the run ends with, if it does, and the file that it is about. A failed checkpoint
/// only warns if the output has the board, or has failed too.
fn last_failure(
    of_checkpoint: Option<anyhow::Error>,
    delivered: Result<Delivered>,
    args: &RunArgs,
) -> Option<(anyhow::Error, &Path)> {
    match of_checkpoint.zip(args.checkpoint.path.as_deref()) {
        Some((error, _)) if matches!(delivered, Ok(Delivered::Board) | Err(_)) => warn(&error),
        Some(failure) => return Some(failure),
        None => {}
    }
    delivered.err().zip(args.output.path.as_deref().or(Some(Path::new("-"))))
}

fn report(summary: &Summary, args: &RunArgs) -> Result<()> {
    if args.output.json {
        print_stdout(format!("{}\n", summary.to_json()).as_bytes())?;
    } else if !args.output.quiet {
        print_stderr(summary);
    }
    Ok(())
}
