//! All that attends to the board between two batches of generations.

use std::time::{Duration, Instant};

use anyhow::Result;
use life_core::View;

use crate::checkpoint::Saver;
use crate::goal::End;
use crate::picture::Frames;
use crate::stats::Stats;
use crate::sys::shutdown;
use crate::term::progress::Progress;

#[derive(Default)]
pub(crate) struct Observers<'a> {
    pub saver: Option<&'a mut Saver>,
    pub stats: Option<&'a mut Stats>,
    pub frames: Option<Frames<'a>>,
}

/// An observers that has set out.
pub(crate) struct ActiveObservers<'e, 'a> {
    observers: &'e mut Observers<'a>,
    progress: Option<Progress>,
    /// The latest generation that the run can end on. That board is saved on result.
    latest: u64,
    since: Instant,
    /// The time that went on anything but stepping.
    aside: Duration,
}

impl<'a> Observers<'a> {
    pub fn with<'b>(self, frames: Frames<'b>) -> Observers<'b>
    where
        'a: 'b,
    {
        Observers { saver: self.saver, stats: self.stats, frames: Some(frames) }
    }

    /// Attends to the board as loaded, and starts the clock. The run began at generation `start`.
    pub fn start(
        &mut self,
        board: View,
        start: u64,
        end: End,
        is_quiet: bool,
    ) -> Result<ActiveObservers<'_, 'a>> {
        let generation = board.generation();
        if let Some(stats) = &mut self.stats {
            stats.begin(start, generation, end)?;
        }
        shutdown::note_generation(generation);
        shutdown::note_beginning(self.frames.is_some());
        if let Some(saver) = &mut self.saver {
            saver.start();
        }
        self.show(board)?;

        let (task, goal) = match end {
            End::At(end) => (self.frames.as_ref().map_or("stepping", Frames::task), Some(end)),
            End::Stable { .. } => ("searching", None),
        };
        let progress = if is_quiet { None } else { Progress::start(task, generation, goal) };
        let (latest, since, aside) = (end.latest(), Instant::now(), Duration::ZERO);
        Ok(ActiveObservers { observers: self, progress, latest, since, aside })
    }

    fn show(&mut self, board: View) -> Result<()> {
        self.stats.as_mut().map_or(Ok(()), |stats| stats.see(board))?;
        self.frames.as_mut().map_or(Ok(()), |frames| frames.see(board))
    }

    /// The rows go to the disk first, so that the checkpoint is not ahead of them.
    fn save(&mut self, board: View) -> Result<()> {
        self.stats.as_mut().map_or(Ok(()), |stats| stats.sync())?;
        if let Some(saver) = &mut self.saver {
            saver.save_progress(board);
        }
        Ok(())
    }

    /// Any rows that cannot be written are saved in the checkpoint.
    fn save_before_stopping(&mut self, board: View) {
        let unsaved_rows = self.stats.as_mut().map(|stats| {
            // The reason for stopping is the error to tell.
            let _ = stats.sync();
            stats.unsaved_rows()
        });
        if let Some(saver) = &mut self.saver {
            saver.save_before_stopping(board, unsaved_rows.unwrap_or_default());
        }
    }
}

impl ActiveObservers<'_, '_> {
    /// How long a batch of generations should take.
    pub fn batch_time(&self) -> Duration {
        // Threads wait for one another at the end of each batch, which can take 5 ms.
        const PROMPT: Duration = Duration::from_millis(500);
        self.observers.saver.as_ref().map_or(PROMPT, |saver| PROMPT.min(saver.every / 4))
    }

    /// The next generation that must be passed, and not stepped over.
    pub fn next_stop(&self) -> u64 {
        let Observers { stats, frames, .. } = &*self.observers;
        let stops = [stats.as_ref().map(|s| s.next_stop()), frames.as_ref().map(Frames::next_stop)];
        stops.into_iter().flatten().min().unwrap_or(u64::MAX)
    }

    /// Called after each batch. Fails if the run is to stop, having saved what it can.
    pub fn pass(&mut self, board: View) -> Result<()> {
        self.attend(board).inspect_err(|_| self.rescue(board))
    }

    fn attend(&mut self, board: View) -> Result<()> {
        let generation = board.generation();
        shutdown::note_generation(generation);
        if generation == self.next_stop() {
            self.set_aside(|observers| observers.show(board))?;
        }
        if shutdown::has_ticked() {
            if let Some(progress) = &mut self.progress {
                progress.reach(generation);
            }
            self.set_aside(|observers| {
                observers.stats.as_mut().map_or(Ok(()), |stats| stats.flush())
            })?;
        }
        let is_due = self.observers.saver.as_ref().is_some_and(|saver| saver.is_due());
        if is_due && generation < self.latest {
            self.set_aside(|observers| observers.save(board))?;
        }
        Ok(shutdown::check()?)
    }

    /// Saves what it can of a run that has to stop.
    pub fn rescue(&mut self, board: View) {
        // A search may have looked past its cap, and a run cannot resume from there.
        if board.generation() <= self.latest {
            self.observers.save_before_stopping(board);
        }
    }

    pub fn time_so_far(&self) -> Duration {
        self.since.elapsed()
    }

    pub fn time_stepping(&self) -> Duration {
        self.time_so_far().saturating_sub(self.aside)
    }

    fn set_aside(&mut self, work: impl FnOnce(&mut Observers) -> Result<()>) -> Result<()> {
        let start = Instant::now();
        let outcome = work(self.observers);
        self.aside += start.elapsed();
        outcome
    }
}
