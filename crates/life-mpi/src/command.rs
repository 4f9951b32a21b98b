use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use clap::{Arg, Parser};
use life_run::{RunArgs, bad_usage};

use crate::comm::Comm;

const EXAMPLES_FIRST: &str = "{about}\n\n{before-help}{usage-heading} {usage}\n\n{all-args}";

const EXAMPLES: &str = "\
Examples:
  mpirun -n 4 --bind-to none life-mpi run --soup 0.5 --size 65536x65536 -n 100 --json
  mpirun -n 4 --bind-to none life-mpi run acorn.rle --size 4096x4096 -n 5000 -o ash.pbm
  srun life-mpi run big.pbm --until 1e6 --checkpoint saved.pbm --resume";

/// Conway's Game of Life on a board that outgrows one machine
#[derive(Parser)]
#[command(name = "life-mpi", version, max_term_width = 100)]
#[command(before_help = EXAMPLES, help_template = EXAMPLES_FIRST)]
#[command(mut_subcommands = |run| run.mut_args(adapt_help))]
pub enum Command {
    /// Step a finite board as `life run` does, with a band of its rows on each rank
    #[command(before_help = EXAMPLES, help_template = EXAMPLES_FIRST)]
    Run(RunArgs),
}

/// Rewords the help of the flags that offer less here than in `life run`.
fn adapt_help(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "until" => flag.value_name("GEN").help("Step to this generation, in place of -n"),
        "engine" => flag.hide_default_value(true).help("dense, or a back end such as dense:avx2"),
        "threads" => flag.help("The threads of each rank [default: its share of the CPUs]"),
        "memory" => flag.help("The memory of each rank [default: its share of what is free]"),
        "file" => flag.help("The board: a binary PBM file, or a small file in any format"),
        "edges" => flag.hide_possible_values(true).help("dead or wrap [default: what FILE says, or dead]"),
        "path" => flag.help("Write the board here, whole or not at all. A .pbm is written by all ranks at once, and a .png draws it"),
        "checkpoint" => flag.help("Save the board in this .pbm now and then, and at the end"),
        "to" => flag.hide_possible_values(true),
        "frame_every" => flag.hide(true),
        _ => flag,
    }
}

/// Each rank makes its band from its own flags, so ranks with different flags would give a wrong board.
pub fn check_that_all_agree(comm: &mut Comm) -> Result<()> {
    let mut hasher = DefaultHasher::new();
    let flags: Vec<_> = std::env::args_os().skip(1).collect();
    (env!("CARGO_PKG_VERSION"), flags).hash(&mut hasher);
    let hashes = comm.gather(hasher.finish());
    match hashes.iter().position(|&hash| hash != hashes[0]) {
        Some(rank) => Err(bad_usage(format!(
            "rank {rank} has other flags than rank 0, or is another version of life-mpi"
        ))),
        None => Ok(()),
    }
}
