//! The `life-mpi` command: `life run` on a board that is spread over the ranks of an MPI job.
//!
//! Rank 0, the [`leader`], does the ordinary run of `life-run`, on one [`simulation`] that stands
//! for the whole board. That simulation turns each call into a [`request`] to every [`follower`].
//! Each rank, the leader too, steps one [`band`] of rows, which [`split`] assigns. Only [`comm`]
//! calls MPI.

#![forbid(unsafe_code)]

mod band;
mod comm;
mod command;
mod follower;
mod followers;
mod identity;
mod launcher;
mod leader;
mod limits;
mod request;
mod resources;
mod shared_file;
mod simulation;
mod split;

use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use band::Loader;
use comm::Comm;
use command::Command;
use launcher::Launcher;
use leader::Leader;
use life_run::RunArgs;
use resources::Resources;

fn main() -> ExitCode {
    let launcher = Launcher::of_this_process();
    let is_follower = launcher.is_some_and(|launcher| launcher.rank > 0);
    if is_follower {
        life_run::mute();
    }
    let status = life_run::main(|Command::Run(args)| join_the_job(&args, launcher));
    if is_follower && status != ExitCode::SUCCESS {
        // A launcher kills the job when one rank fails, so give rank 0 time to print the error.
        std::thread::sleep(Duration::from_secs(2));
    }
    status
}

fn join_the_job(args: &RunArgs, launcher: Option<Launcher>) -> Result<()> {
    // Read the environment first, because MPI may set the same variables as it starts.
    let signs = launcher::signs_of_other_ranks(launcher);
    let (_universe, mut comm) = Comm::connect()?;
    launcher::check(signs, comm.ranks())?;
    command::check_that_all_agree(&mut comm)?;

    let mut engine = args.engine.options();
    let board = match limits::use_dense_engine(&mut engine).and_then(|()| args.board.check()) {
        // Every rank has the same error, and rank 0 reports it.
        Err(_) if comm.rank() > 0 => return Ok(()),
        checked => checked?,
    };
    let resources = Resources::agree(&mut comm, &engine);
    engine.threads = Some(resources.threads);
    let loader = Loader::new(engine.engine.clone(), resources.memory, &comm);
    if comm.rank() > 0 {
        follower::serve(comm, &loader, &board, resources.threads);
        return Ok(());
    }

    resources.warn_if_bound();
    let leader = Leader::new(comm, loader, board, resources.fewest_threads);
    let outcome = args.check().and_then(|mut options| {
        limits::check_options(&options, args.board.edges_and_size()?.0)?;
        options.engine = engine;
        if let Some(output) = options.output.as_mut().filter(|_| launcher.is_some()) {
            output.file.assume_stdout_is_redirected();
        }
        life_run::run(&options, &leader)
    });
    leader.followers.stop();
    outcome
}
