//! The progress bar of a long run.

use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressState, ProgressStyle};

const PATIENCE: Duration = Duration::from_secs(1);
const BAR: &str = "{prefix} {wide_bar:.cyan/blue} generation {msg}, {rate}/s, {eta} left";
const SPINNER: &str = "{prefix} {spinner:.cyan} generation {msg}, {rate}/s, for {elapsed}";

/// The bar that is on the screen, which any other text must make way for.
static SHOWN: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn shown() -> MutexGuard<'static, Option<ProgressBar>> {
    SHOWN.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Lets `print` write to the terminal above the bar.
pub(crate) fn above<T>(print: impl FnOnce() -> T) -> T {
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

    pub fn reach(&mut self, generation: u64) {
        self.bar.set_message(HumanCount(generation).to_string());
        // A search goes back as well as forth.
        self.bar.inc(generation.saturating_sub(self.generation));
        self.generation = generation;
        if self.since.elapsed() >= PATIENCE && shown().is_none() {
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

/// A rate to about three figures, such as `7.5`, `120` or `3.4M`.
pub fn si_suffix(mut rate: f64) -> String {
    let mut suffix = "";
    for larger in ["k", "M", "G", "T", "P", "E"] {
        if rate >= 999.5 {
            (rate, suffix) = (rate / 1000.0, larger);
        }
    }
    let decimals = usize::from(rate < 9.95 && (rate - rate.round()).abs() >= 0.05);
    format!("{rate:.decimals$}{suffix}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rates_are_brief() {
        let rates = [0.0, 0.26, 2.0, 7.46, 9.99, 120.4, 999.7, 3_440_000.0, 1.8e19];
        assert_eq!(
            rates.map(si_suffix),
            ["0", "0.3", "2", "7.5", "10", "120", "1k", "3.4M", "18E"]
        );
    }
}
