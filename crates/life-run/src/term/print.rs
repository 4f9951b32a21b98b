use std::fmt;
use std::io::{self, Write};
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use anyhow::{Context, Result};

use super::progress;
use super::text::escape_control;

static IS_MUTED: AtomicBool = AtomicBool::new(false);

/// Turns off help and messages, in a process whose job has another process to print them.
pub fn mute() {
    IS_MUTED.store(true, Relaxed);
}

pub fn is_muted() -> bool {
    IS_MUTED.load(Relaxed)
}

/// Writes to standard output. Gives an error where `print!` would panic, as on a closed pipe.
pub fn print_stdout(bytes: &[u8]) -> Result<()> {
    io::stdout().write_all(bytes).context("cannot write standard output")
}

/// Prints one line to standard error, with its control characters escaped.
pub fn print_stderr(message: impl fmt::Display) {
    if !is_muted() {
        let line = escape_control(message) + "\n";
        // If standard error is gone, there is nowhere to report that.
        let _ = progress::suspend(|| io::stderr().write_all(line.as_bytes()));
    }
}

pub fn warn(message: &impl fmt::Display) {
    print_stderr(format_args!("warning: {message:#}"));
}
