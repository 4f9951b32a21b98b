use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The spinner is drawn only if stderr is a terminal, and is erased when it is dropped.
pub fn start() -> ProgressBar {
    let style = ProgressStyle::with_template("{spinner:.cyan} {elapsed} {wide_msg}");
    let bar = ProgressBar::new_spinner().with_style(style.expect("a valid template"));
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar.with_finish(ProgressFinish::AndClear)
}
