//! Standard output.

use std::io::{self, Write};

use anyhow::{Context, Result};

/// Gives an error where `print!` would panic, as on a closed pipe.
pub fn print_stdout(bytes: &[u8]) -> Result<()> {
    io::stdout().write_all(bytes).context("cannot write standard output")
}
