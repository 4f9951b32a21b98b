//! The `life` command.

#![forbid(unsafe_code)]

use std::process::ExitCode;

use clap::Parser;
use life_run::{InfoArgs, RunArgs};

const EXAMPLES: &str = "\
Examples:
  life run acorn.rle -n 5206 -o ash.rle
  echo '[[1,0,1],[0,1,0]]' | life run -
  life run --soup 0.5 --size 32768x32768 -n 100 --json
  life run glider.cells -n 0 -o glider.rle.gz
  life run big.pbm -n 1e7 --checkpoint saved.pbm --resume
  life info saved.pbm";

/// Conway's Game of Life, fast and exact to the cell
#[derive(Parser)]
#[command(name = "life", version, after_help = EXAMPLES)]
enum Command {
    /// Step a board
    #[command(after_help = EXAMPLES)]
    Run(Box<RunArgs>),
    /// Describe a file: its format, size, population, rule and digest
    Info(InfoArgs),
    /// List the engines that this machine can run
    Engines,
}

fn main() -> ExitCode {
    life_run::main(|command| match command {
        Command::Run(args) => life_run::run(&args),
        Command::Info(args) => life_run::info(&args),
        Command::Engines => life_run::list_engines(),
    })
}
