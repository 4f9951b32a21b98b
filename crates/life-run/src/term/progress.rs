use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

use super::text::si_suffix;

/// A run that is shorter than this shows no bar.
const DELAY: Duration = Duration::from_secs(1);
const BAR: &str = "{prefix} {wide_bar:.cyan/blue} {msg}, {rate}/s, {eta} left";
const SPINNER: &str = "{prefix} {spinner:.cyan} {msg}, {rate}/s, for {elapsed}";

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

/// A progress bar, which appears after a second.
pub struct Progress {
    bar: ProgressBar,
    since: Instant,
    /// What is counted, such as `generation`.
    unit: &'static str,
    position: u64,
}

impl Progress {
    /// `None` if it should be quiet or stderr is no terminal. With no `end` there is a spinner.
    pub fn start(
        task: &'static str,
        unit: &'static str,
        position: u64,
        end: Option<u64>,
        is_quiet: bool,
    ) -> Option<Self> {
        if is_quiet || !io::stderr().is_terminal() {
            return None;
        }
        let style = ProgressStyle::with_template(if end.is_some() { BAR } else { SPINNER }).ok()?;
        let style = style.progress_chars("━╸─").with_key("rate", write_rate);
        let length = end.map(|end| end - position);
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden());
        Some(Self {
            bar: bar.with_style(style).with_prefix(task),
            since: Instant::now(),
            unit,
            position,
        })
    }

    pub fn set_position(&mut self, position: u64) {
        self.bar.set_message(format!("{} {}", self.unit, HumanCount(position)));
        // A search for a cycle can return to an earlier generation.
        self.bar.inc(position.saturating_sub(self.position));
        self.position = position;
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
