//! The results for programs to read: JSON, and CSV with the same keys.

use anyhow::Result;
use life_fast::Backend;
use serde::Serialize;
use serde_json::Value;

use super::results::{CaseResults, EngineStatus, NoTiming, Results};
use super::timing::{Clock, Timing};

const CSV_HEADER: &str = "workload,engine,status,generations,runs,median_seconds,min_seconds,\
    max_seconds,ratio,cell_updates_per_second,clock,overhead_seconds,startup_seconds,peak_bytes,\
    threads,backend,message,cpu";

#[derive(Serialize)]
struct Report<'a> {
    ok: bool,
    version: &'a str,
    cpu: &'a str,
    cpus: usize,
    backend: &'a str,
    engines: Vec<EngineRecord<'a>>,
    workloads: &'a [CaseResults],
    results: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct EngineRecord<'a> {
    name: &'a str,
    status: &'a str,
    message: Option<String>,
    startup_seconds: Option<f64>,
}

/// One engine on one workload. `docs/bench.md` explains the keys.
#[derive(Serialize)]
struct Row<'a> {
    workload: &'a str,
    engine: &'a str,
    status: &'a str,
    generations: Option<u64>,
    runs: Option<usize>,
    seconds: Option<&'a [f64]>,
    median_seconds: Option<f64>,
    min_seconds: Option<f64>,
    max_seconds: Option<f64>,
    ratio: Option<f64>,
    cell_updates_per_second: Option<f64>,
    clock: Option<&'a str>,
    overhead_seconds: Option<f64>,
    startup_seconds: Option<f64>,
    peak_bytes: Option<u64>,
    threads: Option<u64>,
    backend: Option<&'a str>,
    message: Option<String>,
    cpu: &'a str,
}

pub fn json(results: &Results) -> Result<String> {
    let engines = results.engines.iter().map(|engine| EngineRecord {
        name: &engine.name,
        status: engine.fault.as_ref().map_or("ok", NoTiming::name),
        message: engine.fault.as_ref().map(NoTiming::to_string),
        startup_seconds: engine.startup_seconds.filter(|_| engine.fault.is_none()),
    });
    let report = Report {
        ok: results.engines.iter().all(|engine| engine.fault.is_none()),
        version: env!("CARGO_PKG_VERSION"),
        cpu: &results.cpu,
        cpus: results.cpus,
        backend: Backend::widest().name(),
        engines: engines.collect(),
        workloads: &results.cases,
        results: rows(results).collect(),
    };
    Ok(serde_json::to_string(&report)? + "\n")
}

pub fn csv(results: &Results) -> Result<String> {
    let mut csv = format!("{CSV_HEADER}\n");
    for row in rows(results) {
        let row = serde_json::to_value(row)?;
        let fields: Vec<_> = CSV_HEADER.split(',').map(|key| csv_field(&row[key])).collect();
        csv += &(fields.join(",") + "\n");
    }
    Ok(csv)
}

fn rows(results: &Results) -> impl Iterator<Item = Row<'_>> {
    results.cases.iter().flat_map(move |case| {
        let outcomes = results.engines.iter().zip(&case.outcomes);
        outcomes.map(move |(engine, outcome)| row(&results.cpu, case, engine, outcome))
    })
}

fn row<'a>(
    cpu: &'a str,
    case: &'a CaseResults,
    engine: &'a EngineStatus,
    outcome: &'a Result<Timing, NoTiming>,
) -> Row<'a> {
    let (timing, reason) = (outcome.as_ref().ok(), outcome.as_ref().err());
    Row {
        workload: &case.name,
        engine: &engine.name,
        status: reason.map_or("ok", NoTiming::name),
        generations: timing.map(|timing| timing.generations),
        runs: timing.map(|timing| timing.times.len()),
        seconds: timing.map(|timing| &timing.times[..]),
        median_seconds: timing.map(|timing| timing.median),
        min_seconds: timing.map(|timing| timing.min),
        max_seconds: timing.map(|timing| timing.max),
        ratio: timing.and_then(|timing| case.ratio(timing)),
        cell_updates_per_second: timing.and_then(|timing| case.rate(timing)),
        clock: timing.map(|timing| match timing.clock {
            Clock::Reported if engine.is_external => "self-reported",
            Clock::Reported => "engine",
            Clock::Difference | Clock::Overruled => "difference",
            Clock::WholeRequest => "whole-request",
        }),
        overhead_seconds: timing.and_then(|timing| timing.overhead),
        startup_seconds: timing.and(engine.startup_seconds),
        peak_bytes: timing.and_then(|timing| timing.peak_bytes),
        threads: timing.and_then(|timing| timing.threads),
        backend: timing.and_then(|timing| timing.backend.as_deref()),
        message: reason.map(NoTiming::to_string),
        cpu,
    }
}

fn csv_field(value: &Value) -> String {
    let Some(text) = value.as_str() else {
        return if value.is_null() { String::new() } else { value.to_string() };
    };
    // Without the apostrophe, a spreadsheet would run such a text as a formula.
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
