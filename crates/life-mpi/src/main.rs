//! The `life-mpi` command: `life run` on a board that is spread over the ranks of an MPI job.
//!
//! Rank 0, the [`leader`], does the run of `life-run` on a simulation that stands for the whole
//! board, a [`simulation`]. That turns each call into an [`request`] for every [`follower`]. Each rank,
//! the leader too, steps the [`band`] that the [`split`] gives it. Only the [`comm`] speaks MPI.

#![forbid(unsafe_code)]

mod band;
mod comm;
mod command;
mod follower;
mod identity;
mod launcher;
mod leader;
mod request;
mod resources;
mod simulation;
mod split;

use std::process::ExitCode;
use std::sync::Arc;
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
    let is_mute = launcher.is_some_and(|launcher| launcher.rank > 0);
    if is_mute {
        life_run::mute();
    }
    let status = life_run::main(|Command::Run(args)| join_the_job(args, launcher));
    if is_mute && status != ExitCode::SUCCESS {
        // A launcher kills the job when one rank fails, and rank 0 has yet to say why.
        std::thread::sleep(Duration::from_secs(2));
    }
    status
}

fn join_the_job(mut args: RunArgs, launcher: Option<Launcher>) -> Result<()> {
    // MPI may set these variables itself as it starts.
    let signs = launcher::signs_of_other_ranks(launcher);
    let (_until_the_end, mut comm) = Comm::connect()?;
    launcher::check(signs, comm.ranks())?;
    command::check_that_all_agree(&mut comm)?;

    let share = Resources::agree(&mut comm, &args.engine);
    args.engine.threads = Some(share.threads);
    let loader = Loader::new(&args.engine.engine, share.memory, &comm);
    if comm.rank() > 0 {
        follower::serve(comm, &loader, &args);
        return Ok(());
    }
    share.warn_if_bound();
    let leader = Arc::new(Leader::new(comm, loader, share.fewest_threads, launcher.is_some()));
    let outcome = life_run::run_on(leader.clone(), args);
    leader.stop_followers();
    outcome
}
