//! One of our engines as a program that speaks the protocol.

use std::io::{self, BufRead};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use life_core::{Error, LoadOptions};
use life_run::{EngineArgs, print_stdout};
use serde_json::{Value, json};

use crate::external::{read_board, write_board};

pub fn work(args: &EngineArgs) -> Result<()> {
    args.on_pool(|| {
        for line in io::stdin().lock().lines() {
            let reply =
                answer(args, &serde_json::from_str(&line?)?).or_else(|error| {
                    match error.downcast()? {
                        why @ (Error::Unsupported(_) | Error::OutOfMemory { .. }) => {
                            Ok(json!({"unsupported": why.to_string()}))
                        }
                        other => Err(anyhow::Error::from(other)),
                    }
                })?;
            print_stdout(format!("{reply}\n").as_bytes())?;
        }
        Ok(())
    })
}

fn answer(args: &EngineArgs, request: &Value) -> Result<Value> {
    let text = |key| request[key].as_str().with_context(|| format!("the request has no {key}"));
    let board = match request.get("board") {
        Some(rows) => life_formats::read(rows.to_string().as_bytes())?.board,
        None => read_board(Path::new(text("input")?))?,
    };
    let board = board.with_rule(text("rule")?.parse()?).with_edges(text("edges")?.parse()?);
    let mut sim =
        args.engine().load_with(board, &LoadOptions::default().with_memory(args.memory()))?;

    let (start, cpu_before) = (Instant::now(), cpu_seconds());
    sim.advance(request["generations"].as_u64().context("the request has no generations")?)?;
    let seconds = start.elapsed().as_secs_f64();
    // A thread that was busy for a small part of the time does not count.
    let busy =
        cpu_seconds().zip(cpu_before).map(|(after, before)| (after - before) / seconds - 0.25);
    let threads = busy.map(|busy| (busy.ceil() as usize).clamp(1, rayon::current_num_threads()));
    let mut reply = json!({"seconds": seconds, "threads": threads, "backend": sim.engine_name()});

    match text("output") {
        Ok(output) => write_board(Path::new(output), &sim)?,
        Err(_) => reply["board"] = json!(sim.snapshot()?.to_grid()?.to_rows()?),
    }
    Ok(reply)
}

/// The time that all the threads of this process have run for.
fn cpu_seconds() -> Option<f64> {
    #[cfg(any(target_os = "linux", target_os = "macos"))]
    {
        let time = rustix::time::clock_gettime(rustix::time::ClockId::ProcessCPUTime);
        Some(time.tv_sec as f64 + time.tv_nsec as f64 / 1e9)
    }
    #[cfg(not(any(target_os = "linux", target_os = "macos")))]
    None
}
