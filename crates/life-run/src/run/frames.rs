use anyhow::{Context, Result, anyhow};
use life_core::View;

use crate::output::PictureWriter;

/// The generations that get a frame: the first, each `every` from there, and the last.
#[derive(Clone, Copy)]
pub struct FrameSchedule {
    first: u64,
    every: u64,
    last: u64,
}

impl FrameSchedule {
    pub fn new(first: u64, last: u64, picture: &PictureWriter) -> Result<Self> {
        const MOST_FRAMES: u64 = 100_000;
        let every = picture.options.frame_every.unwrap_or_else(|| default_interval(last - first));
        let schedule = Self { first, every, last };
        match schedule.frame_count() {
            ..=MOST_FRAMES => Ok(schedule),
            frames => Err(anyhow!(
                "it would have {frames} frames, and the most is {MOST_FRAMES}; \
                 use a larger --frame-every"
            ))
            .context(picture.destination.error_context()),
        }
    }

    pub fn frame_count(self) -> u64 {
        (self.last - self.first).div_ceil(self.every).saturating_add(1)
    }
}

fn default_interval(generations: u64) -> u64 {
    const MOST_INTERVALS: u64 = 200;
    let mut interval = generations.div_ceil(MOST_INTERVALS);
    // Most periods are multiples of 2 or 3, and one frame in each period would show nothing moving.
    while interval.is_multiple_of(2) || interval.is_multiple_of(3) {
        interval += 1;
    }
    interval
}

/// Calls a function with each generation of a schedule.
pub struct Frames<'a> {
    /// The label of the progress bar.
    pub task: &'static str,
    schedule: FrameSchedule,
    /// The next generation that gets a frame.
    pub next: u64,
    on_frame: &'a mut dyn FnMut(View) -> Result<()>,
}

impl<'a> Frames<'a> {
    pub fn new(
        task: &'static str,
        schedule: FrameSchedule,
        on_frame: &'a mut dyn FnMut(View) -> Result<()>,
    ) -> Self {
        Self { task, schedule, next: schedule.first, on_frame }
    }

    pub fn observe(&mut self, board: View) -> Result<()> {
        if board.generation() != self.next {
            return Ok(());
        }
        self.next = self.next.saturating_add(self.schedule.every).min(self.schedule.last);
        (self.on_frame)(board)
    }
}
