//! Checkpoints, statistics, GIF frames, the progress bar and signal checks, run between batches.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::View;

use super::frames::Frames;
use crate::checkpoint::Saver;
use crate::goal::End;
use crate::stats::Stats;
use crate::sys::shutdown;
use crate::term::interrupt_message;
use crate::term::progress::Progress;

/// The observers that last for a whole run. A GIF or a resumed search may step the board twice.
#[derive(Default)]
pub struct Observers<'a> {
    pub saver: Option<Saver<'a>>,
    pub stats: Option<Stats<'a>>,
}

/// The observers of one pass, from the first batch to the last.
pub struct ActiveObservers<'o, 'a, 'f> {
    saver: Option<&'o mut Saver<'a>>,
    stats: Option<&'o mut Stats<'a>>,
    frames: Option<Frames<'f>>,
    progress: Option<Progress>,
    /// The latest generation that the run can end on. `finish` saves that one.
    latest: u64,
    since: Instant,
    /// The time spent on anything but stepping.
    overhead: Duration,
}

impl<'a> Observers<'a> {
    /// Observes the board as loaded, and starts the clock. The run began at generation `start`.
    pub fn start<'f>(
        &mut self,
        board: View,
        start: u64,
        end: End,
        frames: Option<Frames<'f>>,
        is_quiet: bool,
    ) -> Result<ActiveObservers<'_, 'a, 'f>> {
        let generation = board.generation();
        if let Some(stats) = &mut self.stats {
            stats.start(start, generation, end)?;
        }
        interrupt_message::set_generation(generation);
        interrupt_message::set_started(frames.is_some());
        shutdown::start_polling();
        if let Some(saver) = &mut self.saver {
            saver.start();
        }
        let (task, goal) = match end {
            End::At(end) => (frames.as_ref().map_or("stepping", |frames| frames.task), Some(end)),
            End::Stable { .. } => ("searching", None),
        };
        let mut active = ActiveObservers {
            saver: self.saver.as_mut(),
            stats: self.stats.as_mut(),
            frames,
            progress: Progress::start(task, "generation", generation, goal, is_quiet),
            latest: end.latest(),
            since: Instant::now(),
            overhead: Duration::ZERO,
        };
        active.untimed(|active| active.record(board))?;
        Ok(active)
    }
}

impl ActiveObservers<'_, '_, '_> {
    /// How long a batch of generations should take.
    pub fn batch_time(&self) -> Duration {
        // The threads wait for one another at the end of each batch, which can take 5 ms. This
        // length makes that negligible, and still answers Ctrl-C promptly.
        const LONGEST: Duration = Duration::from_millis(500);
        self.saver.as_ref().map_or(LONGEST, |saver| LONGEST.min(saver.interval / 4))
    }

    /// The next generation that gets a statistics row or a frame, and so must end a batch.
    pub fn next_stop(&self) -> u64 {
        let for_stats = self.stats.as_ref().map_or(u64::MAX, |stats| stats.next);
        self.frames.as_ref().map_or(u64::MAX, |frames| frames.next).min(for_stats)
    }

    /// Fails if the run must stop, after saving what it can.
    pub fn after_batch(&mut self, board: View) -> Result<()> {
        self.observe(board).inspect_err(|_| self.save_on_error(board))
    }

    /// Saves the checkpoint of a run that must stop, with any statistics that cannot be written.
    pub fn save_on_error(&mut self, board: View) {
        // A search may have looked past its cap, and a run cannot resume from there.
        if board.generation() > self.latest {
            return;
        }
        let unsaved_rows = self.stats.as_mut().map(|stats| {
            // The error to report is the one that has stopped the run.
            let _ = stats.sync();
            stats.unsaved_rows.clone()
        });
        if let Some(saver) = &mut self.saver {
            saver.save_before_stopping(board, unsaved_rows.unwrap_or_default());
        }
    }

    pub fn time_stepping(&self) -> Duration {
        self.since.elapsed().saturating_sub(self.overhead)
    }

    fn observe(&mut self, board: View) -> Result<()> {
        let generation = board.generation();
        interrupt_message::set_generation(generation);
        if generation == self.next_stop() {
            self.untimed(|this| this.record(board))?;
        }
        if shutdown::has_ticked() {
            if let Some(progress) = &mut self.progress {
                progress.set_position(generation);
            }
            self.untimed(|this| this.stats.as_mut().map_or(Ok(()), |stats| stats.flush()))?;
        }
        if self.saver.as_ref().is_some_and(|saver| saver.is_due()) && generation < self.latest {
            self.untimed(|this| this.save_checkpoint(board))?;
        }
        Ok(shutdown::check()?)
    }

    fn record(&mut self, board: View) -> Result<()> {
        self.stats.as_mut().map_or(Ok(()), |stats| stats.observe(board))?;
        self.frames.as_mut().map_or(Ok(()), |frames| frames.observe(board))
    }

    /// Syncs the statistics first, so that the checkpoint is never ahead of them.
    fn save_checkpoint(&mut self, board: View) -> Result<()> {
        self.stats.as_mut().map_or(Ok(()), |stats| stats.sync())?;
        if let Some(saver) = &mut self.saver {
            saver.save_progress(board);
        }
        Ok(())
    }

    /// Does `work`, whose time does not count as stepping.
    fn untimed(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let start = Instant::now();
        let outcome = work(self);
        self.overhead += start.elapsed();
        outcome
    }
}
