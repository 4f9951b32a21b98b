//! A run as a GIF.

use std::io::{self, BufWriter, Write};

use anyhow::{Result, ensure};
use gif::{Encoder, Frame, Repeat};
use life_core::{MemoryBudget, Rect, View};

use super::Picture;
use super::layout::Layout;
use super::palette::Palette;
use crate::args::entry::warn;
use crate::args::flags::RunArgs;
use crate::run::driver::{Driver, RunResult, RunSpec};
use crate::run::observers::Observers;
use crate::sys::shutdown;

/// The generations that get a frame: the first, each `every` from there, and the last.
#[derive(Clone, Copy)]
pub(super) struct Schedule {
    first: u64,
    every: u64,
    last: u64,
}

impl Schedule {
    pub fn new(first: u64, every: Option<u64>, last: u64) -> Result<Self> {
        const MOST_FRAMES: u64 = 100_000;
        let every = every.unwrap_or_else(|| usual_interval(last - first));
        let schedule = Self { first, every, last };
        ensure!(
            schedule.frames() <= MOST_FRAMES,
            "it would have {} frames, and the most is {MOST_FRAMES}; use a larger --frame-every",
            schedule.frames()
        );
        Ok(schedule)
    }

    fn frames(self) -> u64 {
        (self.last - self.first).div_ceil(self.every).saturating_add(1)
    }

    /// The hundredths of a second for each frame: a film of few frames plays slowly.
    fn delay(self) -> u16 {
        (300 / self.frames()).clamp(5, 50) as u16
    }
}

fn usual_interval(generations: u64) -> u64 {
    const MOST_INTERVALS: u64 = 200;
    let mut interval = generations.div_ceil(MOST_INTERVALS);
    // Most periods are multiples of 2 or 3, and a frame each period shows nothing moving.
    while interval.is_multiple_of(2) || interval.is_multiple_of(3) {
        interval += 1;
    }
    interval
}

/// Hands each generation of a schedule to a function.
pub(crate) struct Frames<'a> {
    task: &'static str,
    schedule: Schedule,
    next: u64,
    take: &'a mut dyn FnMut(View) -> Result<()>,
}

impl<'a> Frames<'a> {
    fn new(
        task: &'static str,
        schedule: Schedule,
        take: &'a mut dyn FnMut(View) -> Result<()>,
    ) -> Self {
        Self { task, schedule, next: schedule.first, take }
    }

    /// What to call it beside a progress bar.
    pub fn task(&self) -> &'static str {
        self.task
    }

    pub fn next_stop(&self) -> u64 {
        self.next
    }

    pub fn see(&mut self, board: View) -> Result<()> {
        if board.generation() != self.next {
            return Ok(());
        }
        self.next = self.next.saturating_add(self.schedule.every).min(self.schedule.last);
        (self.take)(board)
    }
}

/// A run that has reached its end, whether or not its film could be written.
pub(crate) struct Filmed {
    pub result: RunResult,
    pub written: Result<()>,
}

impl Picture {
    /// Makes the driver, whose end must be known, and writes its frames as they come.
    pub fn film(
        &self,
        spec: RunSpec,
        mut driver: Driver,
        mut observers: Observers,
    ) -> Result<Filmed> {
        let first = &spec.board;
        let schedule = self.complain(self.schedule(first.generation(), spec.end.latest()))?;
        let layout = if Layout::is_fixed(&self.args, first.into()) {
            self.layout_for(first.bounds(), first.edges())?
        } else {
            let (bounds, result) =
                bounds_of_all(schedule, spec.clone(), driver, std::mem::take(&mut observers))?;
            match self.layout_for(bounds, first.edges()) {
                Ok(layout) => layout,
                Err(error) => return Ok(Filmed { result, written: Err(error) }),
            }
        };
        driver.memory =
            MemoryBudget::bytes(driver.memory.limit().saturating_sub(layout.frame_bytes()));

        let mut result = None;
        let written = self.complain(self.destination.write_last(|out| {
            let (mut reel, mut failure) = (Reel::new(out, layout, schedule.delay())?, None);
            let mut shoot = |board: View| {
                if failure.is_none()
                    && let Err(error) = reel.add(board)
                {
                    if !self.goes_on_after(&error, driver.args) {
                        return Err(error);
                    }
                    failure = Some(error);
                }
                Ok(())
            };
            let frames = Frames::new("filming", schedule, &mut shoot);
            result = Some(driver.go(spec, observers.with(frames))?);
            failure.map_or_else(|| Ok(reel.encoder.into_inner()?.flush()?), Err)
        }));
        match result {
            Some(result) => Ok(Filmed { result, written }),
            None => Err(written.expect_err("the film cannot be finished before the run is")),
        }
    }

    /// Whether the run has a reason to go on after a frame could not be written. If so, warns.
    fn goes_on_after(&self, error: &anyhow::Error, args: &RunArgs) -> bool {
        let is_closed_pipe = matches!(
            error.downcast_ref(),
            Some(gif::EncodingError::Io(cause)) if cause.kind() == io::ErrorKind::BrokenPipe
        );
        let has_other_results = args.output.json || args.stats.path.is_some();
        let goes_on = shutdown::check().is_ok() && (!is_closed_pipe || has_other_results);
        if goes_on {
            warn(&format!("{}; the run goes on without it", self.complaint));
        }
        goes_on
    }

    pub(super) fn schedule(&self, first: u64, last: u64) -> Result<Schedule> {
        Schedule::new(first, self.args.frame_every, last)
    }
}

/// Makes the driver once beforehand, to find a steady frame that holds every generation shown.
fn bounds_of_all(
    schedule: Schedule,
    spec: RunSpec,
    driver: Driver,
    observers: Observers,
) -> Result<(Rect, RunResult)> {
    let mut bounds = Rect::EMPTY;
    let mut widen = |board: View| {
        bounds = bounds.union(board.bounds());
        Ok(())
    };
    let frames = Frames::new("framing", schedule, &mut widen);
    let result = driver.go(spec, observers.with(frames))?;
    Ok((bounds, result))
}

struct Reel<'a> {
    encoder: Encoder<BufWriter<&'a mut dyn Write>>,
    layout: Layout,
    palette: Palette,
    delay: u16,
}

impl<'a> Reel<'a> {
    fn new(out: &'a mut dyn Write, layout: Layout, delay: u16) -> Result<Self> {
        // More shades would make the file much larger, and no better to look at.
        let palette = if layout.is_sharp() { Palette::TWO } else { Palette::SIXTEEN };
        let (width, height) = (layout.width() as u16, layout.height() as u16);
        let mut encoder = Encoder::new(BufWriter::new(out), width, height, &palette.to_rgb())?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, layout, palette, delay })
    }

    fn add(&mut self, board: View) -> Result<()> {
        let Self { layout, palette, delay, .. } = *self;
        let (width, height) = (layout.width(), layout.height());
        let mut pixels = Vec::with_capacity(width * height);
        for shades in layout.canvas.shade(board)?.chunks(layout.canvas.columns()) {
            pixels.extend(layout.widened(shades).map(|shade| palette.index_of(shade)));
            (1..layout.zoom).for_each(|_| pixels.extend_from_within(pixels.len() - width..));
        }
        let frame = Frame::from_indexed_pixels(width as u16, height as u16, pixels, None);
        Ok(self.encoder.write_frame(&Frame { delay, ..frame })?)
    }
}
