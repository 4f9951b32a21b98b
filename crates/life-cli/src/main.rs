//! The `life` command.

#![forbid(unsafe_code)]

mod command;
mod manual;
mod play;

use std::process::ExitCode;

use command::Command;

fn main() -> ExitCode {
    life_run::main(|command| match command {
        Command::Run(args) => life_run::run(&args),
        Command::Play(args) => play::play(*args),
        Command::Info(args) => life_run::info(&args),
        Command::Engines => life_run::list_engines(),
        Command::Completions { shell } => manual::print_completions(shell),
        Command::Man => manual::print_man_page(),
    })
}
