//! One of our engines as a program that speaks the protocol.

use std::io::{self, BufRead};
use std::path::Path;
use std::time::Instant;

use anyhow::{Context, Result};
use life_core::{Engine, Error, LoadOptions};
use life_run::EngineArgs;
use serde_json::{Value, json};

use crate::manual::print;
use crate::outside::{read_board, write_board};

pub fn work(args: &EngineArgs) -> Result<()> {
    args.on_pool(|| {
        for line in io::stdin().lock().lines() {
            let reply =
                answer(args.engine(), &serde_json::from_str(&line?)?).or_else(
                    |error| match error.downcast()? {
                        why @ (Error::Unsupported(_) | Error::OutOfMemory { .. }) => {
                            Ok(json!({"unsupported": why.to_string()}))
                        }
                        other => Err(anyhow::Error::from(other)),
                    },
                )?;
            print(format!("{reply}\n").as_bytes())?;
        }
        Ok(())
    })
}

fn answer(engine: &dyn Engine, request: &Value) -> Result<Value> {
    let text = |key| request[key].as_str().with_context(|| format!("the request has no {key}"));
    let board = match request.get("board") {
        Some(rows) => life_formats::read(rows.to_string().as_bytes())?.board,
        None => read_board(Path::new(text("input")?))?,
    };
    let board = board.with_rule(text("rule")?.parse()?).with_edges(text("edges")?.parse()?);
    let mut sim =
        engine.load_with(board, &LoadOptions::default().with_memory(life_run::memory_budget()))?;

    let start = Instant::now();
    sim.advance(request["generations"].as_u64().context("the request has no generations")?)?;
    let mut reply = json!({"seconds": start.elapsed().as_secs_f64(), "backend": sim.engine_name()});

    match text("output") {
        Ok(output) => write_board(Path::new(output), &sim)?,
        Err(_) => reply["board"] = json!(sim.snapshot()?.to_grid()?.to_rows()?),
    }
    Ok(reply)
}
