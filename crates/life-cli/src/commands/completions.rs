//! `life completions`: a shell's completion script, made from the definitions of the flags.

use anyhow::Result;
use clap::CommandFactory;
use clap_complete::Shell;
use life_run::print_stdout;

use crate::cli::{Command, shown_subcommands};

pub fn print_completions(shell: Shell) -> Result<()> {
    // The generator offers hidden subcommands too, and clap cannot take one away.
    let all = Command::command();
    let mut life = clap::Command::new("life")
        .version(env!("CARGO_PKG_VERSION"))
        .subcommands(shown_subcommands(&all).cloned());
    // It panics if a write fails, so it is given no pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut life, "life", &mut script);
    print_stdout(&script)
}
