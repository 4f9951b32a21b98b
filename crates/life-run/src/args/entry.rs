//! The body of `main`: parse the command line, run the command, and give an exit status.

use std::process::ExitCode;

use clap::Parser;
use clap::error::ErrorKind;

use crate::error::{BadUsage, bad_usage, is_closed_pipe};
use crate::sys::{share_heap_if_limited, shutdown};
use crate::term::{is_muted, print_stderr};

const FAILED: u8 = 1;
const BAD_USAGE: u8 = 2;

/// Parses the command line, runs `command` on it, and prints any error as one line.
pub fn main<Args: Parser>(command: impl FnOnce(Args) -> anyhow::Result<()>) -> ExitCode {
    // With SIGXFSZ caught, a write past `ulimit -f` returns an error and does not kill the process.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default());
    share_heap_if_limited();
    let outcome = match Args::try_parse() {
        Ok(args) => command(args),
        Err(error) if is_help(&error) && is_muted() => Ok(()),
        Err(error) if is_help(&error) => error.exit(),
        Err(error) => Err(bad_usage(in_one_line(&error))),
    };
    // After a signal, report the signal and not the error that it caused, such as a closed pipe.
    shutdown::exit_if_signalled();
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            print_stderr(format_args!("error: {error:#}"));
            ExitCode::from(if error.is::<BadUsage>() { BAD_USAGE } else { FAILED })
        }
    }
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
