//! `life completions`: a shell's completion script, made from the definitions of the flags.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use life_run::print_stdout;

use crate::cli::{Command, shown_subcommands};

pub fn print_completions(shell: Shell) -> Result<()> {
    // clap_complete would offer hidden subcommands too, so build a command without them.
    let all = Command::command();
    let mut life = clap::Command::new("life")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(shown_subcommands(&all).cloned());
    // `generate` panics if a write fails, so let it write to memory and not to stdout.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut life, "life", &mut script);
    print_stdout(&script)
}
