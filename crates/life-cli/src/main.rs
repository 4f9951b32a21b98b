//! The `life` command.

#![forbid(unsafe_code)]

mod bench;
mod command;
mod manual;
mod outside;
mod play;
mod spinner;
mod verify;

use std::process::ExitCode;

use command::Command;

fn main() -> ExitCode {
    life_run::main(|command| match command {
        Command::Run(args) => life_run::run(&args),
        Command::Play(args) => play::play(*args),
        Command::Info(args) => life_run::info(&args),
        Command::Engines => life_run::list_engines(),
        Command::Verify(args) => verify::verify(&args),
        Command::Bench(args) => bench::bench(&args),
        Command::Worker(args) => bench::work(&args),
        Command::Completions { shell } => manual::print_completions(shell),
        Command::Man => manual::print_man_page(),
    })
}
