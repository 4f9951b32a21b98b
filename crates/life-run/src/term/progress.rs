use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::text::si_suffix;

/// A run that is shorter than this shows no bar.
const DELAY: Duration = Duration::from_secs(1);
const BAR: &str = "{prefix} {wide_bar:.cyan/blue} generation {msg}, {rate}/s, {eta} left";
const SPINNER: &str = "{prefix} {spinner:.cyan} generation {msg}, {rate}/s, for {elapsed}";

static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen while `print` writes to the terminal.
pub(crate) fn suspend<T>(print: impl FnOnce() -> T) -> T {
    let bar = shown().clone();
    match bar {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub(crate) fn hide() {
    if let Some(bar) = shown().take() {
        bar.finish_and_clear();
    }
}

pub(crate) struct Progress {
    bar: ProgressBar,
    since: Instant,
    generation: u64,
}

impl Progress {
    /// `None` unless stderr is a terminal. With no `end` there is a spinner in place of the bar.
    pub fn start(task: &'static str, generation: u64, end: Option<u64>) -> Option<Self> {
        if !io::stderr().is_terminal() {
            return None;
        }
        let style = ProgressStyle::with_template(if end.is_some() { BAR } else { SPINNER }).ok()?;
        let style = style.progress_chars("━╸─").with_key("rate", write_rate);
        let length = end.map(|end| end - generation);
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        Some(Self {
            bar: bar.with_style(style).with_prefix(task),
            since: Instant::now(),
            generation,
        })
    }

    pub fn set_generation(&mut self, generation: u64) {
        self.bar.set_message(HumanCount(generation).to_string());
        // A search for a cycle can return to an earlier generation.
        self.bar.inc(generation.saturating_sub(self.generation));
        self.generation = generation;
        if self.since.elapsed() >= DELAY && shown().is_none() {
            self.bar.set_draw_target(ProgressDrawTarget::stderr_with_hz(10));
            self.bar.tick();
            *shown() = Some(self.bar.clone());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        hide();
    }
}

fn write_rate(state: &ProgressState, out: &mut dyn fmt::Write) {
    let _ = out.write_str(&si_suffix(state.per_sec()));
}
