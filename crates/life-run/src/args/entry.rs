//! Turning an outcome into an exit status and, if it failed, one line on stderr.

use std::fmt;
use std::io::{self, Write};
use std::process::ExitCode;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use clap::Parser;
use clap::error::ErrorKind;

use crate::sys::memory;
use crate::sys::shutdown;
use crate::term::progress;

const FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;

static IS_MUTE: AtomicBool = AtomicBool::new(false);

/// Flags that make no sense together, whatever the files hold.
#[derive(Debug)]
pub(crate) struct BadUsage(pub String);

impl fmt::Display for BadUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for BadUsage {}

/// An error that ends the program with status 2.
pub fn bad_usage(message: impl Into<String>) -> anyhow::Error {
    BadUsage(message.into()).into()
}

/// Parses the command line, runs `command` on it, and reports how that went.
pub fn main<Args: Parser>(command: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    // Caught, it makes a write past the limit on file sizes an error, and not the end of a run.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    memory::share_heap_if_limited();
    let outcome = match Args::try_parse() {
        Ok(args) => command(args),
        Err(error) if is_help(&error) && IS_MUTE.load(Relaxed) => Ok(()),
        Err(error) if is_help(&error) => error.exit(),
        Err(error) => Err(bad_usage(in_one_line(&error))),
    };
    // If anything failed, the signal is the cause: it may have ended the rest of a pipeline too.
    shutdown::leave_if_asked();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_stderr(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { BAD_USAGE } else { FAILED })
        }
    }
}

/// Leaves help and messages to another process, which has the same flags.
pub fn mute() {
    IS_MUTE.store(true, Relaxed);
}

/// Prints a line to stderr.
pub fn print_stderr(message: impl fmt::Display) {
    if IS_MUTE.load(Relaxed) {
        return;
    }
    // If stderr is gone there is no one left to tell.
    let line = escape_control(message) + "\n";
    let _ = progress::above(|| io::stderr().write_all(line.as_bytes()));
}

/// Prints a warning to stderr.
pub fn warn(message: &impl fmt::Display) {
    print_stderr(format_args!("warning: {message:#}"));
}

/// Text from a file, or a file's name, such that it cannot break the line or drive the terminal.
pub fn escape_control(text: impl fmt::Display) -> String {
    let mut line = String::new();
    for c in text.to_string().chars() {
        if c.is_control() { line.extend(c.escape_default()) } else { line.push(c) }
    }
    line
}

fn is_help(error: &clap::Error) -> bool {
    use ErrorKind::{DisplayHelp, DisplayHelpOnMissingArgumentOrSubcommand, DisplayVersion};
    matches!(error.kind(), DisplayHelp | DisplayHelpOnMissingArgumentOrSubcommand | DisplayVersion)
}

/// `clap`'s message and its tips, without the usage that follows them.
fn in_one_line(error: &clap::Error) -> String {
    let text = error.to_string();
    let lines = text.trim_start_matches("error: ").lines().map(str::trim);
    let is_footer =
        |line: &&str| line.starts_with("Usage:") || line.starts_with("For more information");
    let lines: Vec<_> =
        lines.take_while(|line| !is_footer(line)).filter(|line| !line.is_empty()).collect();
    lines.join(" ").replace(" tip:", ";")
}

pub(crate) fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(life_formats::Error::Io(cause)) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
