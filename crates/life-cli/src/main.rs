//! The `life` command.

#![forbid(unsafe_code)]

mod cli;
mod commands;
mod external;
mod report;
mod spinner;

use std::process::ExitCode;

use cli::Command;
use commands::{bench, census, completions, engines, identify, info, man, play, verify};
use life_run::ThisProcess;

fn main() -> ExitCode {
    life_run::main(|command| match command {
        Command::Run(args) => life_run::run(&args.check()?, &ThisProcess),
        Command::Play(args) => play::play(*args),
        Command::Info(args) => info::info(&args),
        Command::Identify(args) => identify::identify(&args),
        Command::Census(args) => census::census(&args),
        Command::Engines => engines::list_engines(),
        Command::Verify(args) => verify::verify(*args),
        Command::Bench(args) => bench::bench(&args),
        Command::Worker(args) => bench::work(&args),
        Command::Completions { shell } => completions::print_completions(shell),
        Command::Man => man::print_man_page(),
    })
}
