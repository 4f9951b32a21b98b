use anyhow::Result;
use life_core::{Rect, View};
use life_render::GifWriter;

use super::driver::{Driver, RunResult};
use super::frames::{FrameSchedule, Frames};
use super::observers::Observers;
use super::options::RunOptions;
use crate::error::is_closed_pipe;
use crate::fs::OnSignal;
use crate::host::Host;
use crate::output::PictureWriter;
use crate::spec::RunSpec;
use crate::sys::shutdown;
use crate::term::warn;

/// Steps `spec`, whose last generation must be known, and writes each frame as it is reached.
///
/// The run can succeed though the GIF fails, so the GIF has an outcome of its own.
pub fn record(
    picture: &PictureWriter,
    spec: RunSpec,
    observers: &mut Observers,
    options: &RunOptions,
    host: &dyn Host,
) -> Result<(RunResult, Result<()>)> {
    let mut driver = Driver::keeping_first_board(&spec.board, options, host);
    let schedule = FrameSchedule::new(spec.board.generation(), spec.end.latest(), picture)?;
    let (edges, mut no_observers) = (spec.board.edges(), Observers::default());
    let mut observers = observers;
    let layout = if edges.is_finite() || picture.options.framing.view.is_some() {
        picture.layout(spec.board.bounds(), edges)?
    } else {
        // The pattern moves and grows, so a first pass finds the area that holds every frame.
        let mut bounds = Rect::EMPTY;
        let mut widen = |board: View| {
            bounds = bounds.union(picture.bounds_in_view(board));
            Ok(())
        };
        let frames = Frames::new("measuring", schedule, &mut widen);
        let result = driver.step(spec.clone(), observers, Some(frames))?;
        // That pass has recorded the statistics, so the second only draws.
        observers = &mut no_observers;
        match picture.layout(bounds, edges) {
            Ok(layout) => layout,
            Err(error) => return Ok((result, Err(error))),
        }
    };
    picture.check_grid(layout);
    driver.memory = driver.memory.minus(layout.frame_bytes());

    let mut result = None;
    let written = picture.destination.write(OnSignal::Cancel, |out| {
        let (mut gif, mut failure) = (GifWriter::new(out, layout, schedule.frame_count())?, None);
        let mut draw = |board: View| {
            if failure.is_none()
                && let Err(error) =
                    gif.add_frame(board, picture.offset_for(board)).map_err(anyhow::Error::from)
            {
                if !run_continues_after(&error, options) {
                    return Err(error);
                }
                warn(&format!(
                    "{}; the run goes on without it",
                    picture.destination.error_context()
                ));
                failure = Some(error);
            }
            Ok(())
        };
        let frames = Frames::new("drawing", schedule, &mut draw);
        result = Some(driver.step(spec, observers, Some(frames))?);
        failure.map_or_else(|| Ok(gif.finish()?), Err)
    });
    match result {
        Some(result) => Ok((result, written)),
        None => Err(written.expect_err("the GIF cannot be finished before the run is")),
    }
}

/// Whether there is a reason to keep stepping after a frame could not be written.
fn run_continues_after(error: &anyhow::Error, options: &RunOptions) -> bool {
    let has_other_results = options.json || options.stats.is_some();
    shutdown::signal().is_none() && (!is_closed_pipe(error) || has_other_results)
}
