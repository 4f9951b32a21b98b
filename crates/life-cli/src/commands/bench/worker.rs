//! `life internal-worker`: one of our engines as a program that speaks the protocol of
//! `docs/verify.md`.

use std::io::{self, BufRead};
use std::time::Instant;

use anyhow::{Context, Result};
use life_core::{B0, Error, LoadOptions};
use life_run::{EngineArgs, EngineOptions, print_stdout};
use serde::Serialize;

use crate::external::{Request, read_board, write_board};

#[derive(Serialize)]
#[serde(untagged)]
enum Response {
    Stepped {
        backend: String,
        #[serde(skip_serializing_if = "Option::is_none")]
        board: Option<Vec<Vec<bool>>>,
        seconds: f64,
        threads: Option<usize>,
    },
    Declined {
        unsupported: String,
    },
}

pub fn work(args: &EngineArgs) -> Result<()> {
    let options = args.options();
    life_run::on_pool(options.threads, || {
        for line in io::stdin().lock().lines() {
            let response = answer(&options, serde_json::from_str(&line?)?).or_else(decline)?;
            print_stdout((serde_json::to_string(&response)? + "\n").as_bytes())?;
        }
        Ok(())
    })
}

/// Turns an error into a reply, if it only means that the engine cannot take this board.
fn decline(error: anyhow::Error) -> Result<Response> {
    match error.downcast()? {
        why @ (Error::Unsupported(_) | Error::OutOfMemory { .. }) => {
            Ok(Response::Declined { unsupported: why.to_string() })
        }
        other => Err(other.into()),
    }
}

fn answer(options: &EngineOptions, request: Request) -> Result<Response> {
    let board = match request.board {
        Some(rows) => life_formats::read(rows.get().as_bytes())?.board,
        None => read_board(request.input.context("the request has no input")?.as_ref())?,
    };
    let board = board.with_rule(request.rule.parse()?).with_edges(request.edges.parse()?);
    let board = board.with_b0(request.b0.as_deref().and_then(B0::from_name).unwrap_or(B0::Literal));
    let mut sim =
        options.engine.load_with(board, &LoadOptions::default().with_memory(options.memory()))?;

    let (start, cpu_before) = (Instant::now(), cpu_seconds());
    sim.advance(request.generations)?;
    let seconds = start.elapsed().as_secs_f64();
    // A thread that was busy for under a quarter of the time does not count.
    let busy =
        cpu_seconds().zip(cpu_before).map(|(after, before)| (after - before) / seconds - 0.25);
    let threads = busy.map(|busy| (busy.ceil() as usize).clamp(1, rayon::current_num_threads()));

    let board = match request.output {
        Some(output) => write_board(output.as_ref(), &sim).map(|()| None)?,
        None => Some(sim.snapshot()?.to_grid()?.to_rows()?),
    };
    Ok(Response::Stepped { backend: sim.engine_name().into(), board, seconds, threads })
}

/// The CPU time of this process, summed over its threads.
fn cpu_seconds() -> Option<f64> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
        Some(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
}
