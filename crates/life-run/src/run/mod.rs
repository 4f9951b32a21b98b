//! `life run`: read a board, step it, write the results, and print a summary.

mod batch_sizer;
mod driver;
mod escape_watch;
mod finish;
mod frames;
mod gif;
mod observers;
mod options;
mod output_job;
mod summary;

use anyhow::Result;
pub use batch_sizer::BatchSizer;
use driver::{Driver, RunResult};
use life_core::{B0, MemoryBudget};
use observers::Observers;
pub use options::{OutputOptions, RunOptions};
use output_job::OutputJob;
pub use summary::BoardSummary;

use crate::checkpoint::{CheckpointSetup, Saver};
use crate::engine::on_pool;
use crate::host::Host;
use crate::input::Input;
use crate::spec::RunSpec;
use crate::stats::Stats;
use crate::sys::shutdown;
use crate::term::interrupt_message;

/// Does `life run`, with the board held by `host`.
pub fn run(options: &RunOptions, host: &dyn Host) -> Result<()> {
    shutdown::make_second_signal_fatal();
    shutdown::catch_signals(&[], interrupt_message::print)?;
    on_pool(options.engine.threads, || run_on_pool(options, host))
}

fn run_on_pool(options: &RunOptions, host: &dyn Host) -> Result<()> {
    // Read the input, and the checkpoint if there is one to resume from.
    let memory = options.engine.memory();
    let input = host.open_input(&options.board, memory)?;
    let write_options = input.info.write_options.clone();
    let (mut spec, saver) = spec_and_saver(input, options, memory, host)?;
    let has_unknown_b0 = options.shows_only_last_generation() && spec.suits_either_b0();
    if has_unknown_b0 {
        spec.board = spec.board.with_b0(B0::Literal);
    }

    // Check now whatever could refuse the result, so that no long run is wasted.
    let job = OutputJob::prepare(&spec, write_options.clone(), options, host)?;

    // Step the board. The observers save checkpoints and record statistics on the way.
    let unsaved_rows = saver.iter().flat_map(|saver| saver.note.unsaved_rows.clone()).collect();
    let stats = options.stats.as_ref().map(|stats| Stats::new(stats, unsaved_rows));
    let mut observers = Observers { saver, stats };
    let (result, job) = match job {
        OutputJob::GifDuringRun(picture) => {
            let (result, written) = gif::record(&picture, spec, &mut observers, options, host)?;
            (result, OutputJob::Done(written))
        }
        OutputJob::GifAfterRun(..) => (
            Driver::keeping_first_board(&spec.board, options, host).run(spec, &mut observers)?,
            job,
        ),
        _ => (Driver { options, host, memory }.run(spec, &mut observers)?, job),
    };

    // Write the last checkpoint, the output and the summary.
    let result = RunResult { has_unknown_b0, ..result };
    finish::write_results(result, observers, job, write_options.metadata, options, host)
}

/// What there is to step, and the saver for its checkpoints if any are wanted.
fn spec_and_saver<'a>(
    input: Input,
    options: &'a RunOptions,
    memory: MemoryBudget,
    host: &'a dyn Host,
) -> Result<(RunSpec, Option<Saver<'a>>)> {
    let RunOptions { ref board, goal, ref output, ref checkpoint, .. } = *options;
    if output.as_ref().is_some_and(|output| output.keeps_input_format) {
        let format = input.info.write_options.format;
        let advice = format!("give -o another file, or add --to {format} if that is meant");
        input.info.check_can_be_replaced(&advice)?;
    }
    let Some(checkpoint) = checkpoint else {
        return Ok((RunSpec::new(input, board, goal, memory)?, None));
    };
    let engine = &*options.engine.engine;
    let (spec, saver) =
        CheckpointSetup { checkpoint, board, goal, engine, memory, host }.start(input)?;
    Ok((spec, Some(saver)))
}
