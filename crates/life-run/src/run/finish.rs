//! The end of a run: the last row of statistics, the last checkpoint, the output and the summary.
//!
//! A long run's result must not be lost, so a failure of one of these does not stop the others,
//! and a board that could not be written is saved under another name.

use std::mem::ManuallyDrop;

use anyhow::{Error, Result};
use life_formats::{Format, Metadata};

use super::driver::RunResult;
use super::gif;
use super::observers::Observers;
use super::options::RunOptions;
use super::output_job::OutputJob;
use super::summary::Summary;
use crate::checkpoint::CheckpointOptions;
use crate::error::is_closed_pipe;
use crate::fs::OnSignal;
use crate::goal::End;
use crate::host::Host;
use crate::output::{OutputFile, rescue};
use crate::spec::RunSpec;
use crate::sys::shutdown;
use crate::term::warn;

/// What the output has received.
enum Written {
    /// A board that can be opened again.
    Board,
    /// A picture, or nothing.
    NoBoard,
    /// Only a part, because it is a pipe and its reader has exited.
    PipeClosed,
}

/// `metadata` has the input's comments, for a board that has to be saved under another name.
pub fn write_results(
    result: RunResult,
    Observers { saver, mut stats }: Observers,
    job: OutputJob,
    metadata: Metadata,
    options: &RunOptions,
    host: &dyn Host,
) -> Result<()> {
    let summary = Summary::new(&result, options, host)?;
    let recorded = stats.as_mut().map_or(Ok(()), |stats| stats.finish(result.board()));

    // The checkpoint comes first, so that if the output fails, a resumed run has nothing to step.
    let unsaved_rows = stats.as_ref().map(|stats| stats.unsaved_rows.clone()).unwrap_or_default();
    let saved = saver.map(|saver| saver.save_last(result.board(), result.stability, unsaved_rows));
    let has_checkpoint = matches!(saved, Some(Ok(())));
    let checkpoint_failure = saved.and_then(Result::err).zip(options.checkpoint.as_ref());

    // The process is about to end, which frees a million tiles faster than dropping them would.
    let mut result = ManuallyDrop::new(Some(result));
    let written = match &checkpoint_failure {
        Some((_, checkpoint)) if checkpoint.must_precede_output() => Ok(Written::NoBoard),
        _ => write_output(job, &mut result, has_checkpoint, options, host).or_else(|error| {
            if is_closed_pipe(&error) { Ok(Written::PipeClosed) } else { Err(error) }
        }),
    };
    let wants_summary = matches!(written, Ok(Written::Board | Written::NoBoard))
        || (options.json && written.is_ok());
    let reported =
        recorded.and_then(|()| if wants_summary { summary.print(options) } else { Ok(()) });

    let Some((error, file)) = fatal_failure(checkpoint_failure, written, options) else {
        return reported;
    };
    // A board on many ranks may be too large to pass through one process, so it is rescued only if
    // no checkpoint has it. After a signal, the user does not want to wait for a rescue.
    let should_rescue = (!has_checkpoint || host.ranks().is_none()) && shutdown::signal().is_none();
    // Many boards have no apgcode, so that failure leaves a file only after a long run.
    let is_worth_saving = |result: &&RunResult| {
        file.board_format() != Some(Format::Apgcode) || result.time.as_secs() > 0
    };
    Err(match result.as_ref().filter(|_| should_rescue).filter(is_worth_saving) {
        Some(result) => rescue(error, &file.destination.path, result.board(), metadata),
        None => error,
    })
}

/// The error that ends the run, if any, and the file that could not be written. A failed checkpoint
/// is only a warning if the output has the board, or has an error of its own.
fn fatal_failure<'a>(
    of_checkpoint: Option<(Error, &'a CheckpointOptions)>,
    written: Result<Written>,
    options: &'a RunOptions,
) -> Option<(Error, &'a OutputFile)> {
    match of_checkpoint {
        Some((error, _)) if matches!(written, Ok(Written::Board) | Err(_)) => warn(&error),
        Some((error, checkpoint)) => return Some((error, &checkpoint.file)),
        None => {}
    }
    written.err().zip(options.output.as_ref().map(|output| &output.file))
}

/// Writes what is left of the output. This may free `result`, if a checkpoint has its board.
fn write_output(
    mut job: OutputJob,
    result: &mut Option<RunResult>,
    has_checkpoint: bool,
    options: &RunOptions,
    host: &dyn Host,
) -> Result<Written> {
    let Some(board) = result.as_ref().map(RunResult::board) else { return Ok(Written::NoBoard) };
    if let (OutputJob::Board(writer), Some(output)) = (&mut job, &options.output)
        && output.is_default
    {
        writer.fit_format_to(board);
    }
    match job {
        OutputJob::Board(writer) if writer.accepts(board)? => {
            writer.write(board, OnSignal::Cancel)?;
            writer.golly_caveat(board).inspect(warn);
            return Ok(Written::Board);
        }
        OutputJob::Board(_) | OutputJob::GifDuringRun(_) => {}
        OutputJob::Png(picture) => picture.write_png(board, OnSignal::Cancel)?,
        OutputJob::GifAfterRun(picture, start) => {
            let spec = RunSpec { end: End::At(board.generation()), ..*start };
            result.take_if(|_| has_checkpoint);
            let (_, written) =
                gif::record(&picture, spec, &mut Observers::default(), options, host)?;
            written?;
        }
        OutputJob::Done(outcome) => outcome?,
    }
    Ok(Written::NoBoard)
}
