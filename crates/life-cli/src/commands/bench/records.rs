//! The results for programs to read: JSON, and CSV with the same keys.

use life_fast::Backend;
use serde_json::{Value, json};

use super::results::{CaseResults, EngineStatus, NoTiming, Results};
use super::timing::{Clock, Timing};

const COLUMNS: [&str; 18] = [
    "workload",
    "engine",
    "status",
    "generations",
    "runs",
    "median_seconds",
    "min_seconds",
    "max_seconds",
    "ratio",
    "cell_updates_per_second",
    "clock",
    "overhead_seconds",
    "startup_seconds",
    "peak_bytes",
    "threads",
    "backend",
    "message",
    "cpu",
];

pub fn json(results: &Results) -> Value {
    let engine = |status: &EngineStatus| {
        json!({
            "name": status.name,
            "status": status.fault.as_ref().map_or("ok", NoTiming::name),
            "message": status.fault.as_ref().map(NoTiming::to_string),
            "startup_seconds": status.startup_seconds.filter(|_| status.fault.is_none()),
        })
    };
    let workload = |case: &CaseResults| {
        json!({
            "name": case.name, "width": case.size.0, "height": case.size.1,
            "rule": case.rule.to_string(), "edges": case.edges.to_string(),
            "generations": case.generations, "recorded": case.is_recorded,
        })
    };
    json!({
        "ok": results.engines.iter().all(|status| status.fault.is_none()),
        "version": env!("CARGO_PKG_VERSION"),
        "cpu": results.cpu, "cpus": results.cpus, "backend": Backend::widest().name(),
        "engines": results.engines.iter().map(engine).collect::<Vec<_>>(),
        "workloads": results.cases.iter().map(workload).collect::<Vec<_>>(),
        "results": rows(results).collect::<Vec<_>>(),
    })
}

pub fn csv(results: &Results) -> String {
    let line = |row: Value| COLUMNS.map(|key| field(&row[key])).join(",") + "\n";
    COLUMNS.join(",") + "\n" + &rows(results).map(line).collect::<String>()
}

fn rows(results: &Results) -> impl Iterator<Item = Value> {
    results.cases.iter().flat_map(move |case| {
        let outcomes = results.engines.iter().zip(&case.outcomes);
        outcomes.map(move |(status, outcome)| row(&results.cpu, case, status, outcome))
    })
}

fn row(
    cpu: &str,
    case: &CaseResults,
    status: &EngineStatus,
    outcome: &Result<Timing, NoTiming>,
) -> Value {
    let (timing, miss) = (outcome.as_ref().ok(), outcome.as_ref().err());
    let clock = |timing: &Timing| match timing.clock {
        Clock::Own if status.is_external => "self-reported",
        Clock::Own => "engine",
        Clock::Difference | Clock::Overruled => "difference",
        Clock::Whole => "whole-request",
    };
    json!({
        "workload": case.name,
        "engine": status.name,
        "status": miss.map_or("ok", NoTiming::name),
        "generations": timing.map(|timing| timing.generations),
        "runs": timing.map(|timing| timing.times.len()),
        "seconds": timing.map(|timing| &timing.times),
        "median_seconds": timing.map(|timing| timing.median),
        "min_seconds": timing.map(|timing| timing.least),
        "max_seconds": timing.map(|timing| timing.most),
        "ratio": timing.and_then(|timing| case.ratio(timing)),
        "cell_updates_per_second": timing.and_then(|timing| case.rate(timing)),
        "clock": timing.map(clock),
        "overhead_seconds": timing.and_then(|timing| timing.overhead),
        "startup_seconds": timing.and(status.startup_seconds),
        "peak_bytes": timing.and_then(|timing| timing.peak_bytes),
        "threads": timing.and_then(|timing| timing.threads),
        "backend": timing.and_then(|timing| timing.backend.as_ref()),
        "message": miss.map(NoTiming::to_string),
        "cpu": cpu,
    })
}

fn field(value: &Value) -> String {
    let Some(text) = value.as_str() else {
        return if value.is_null() { String::new() } else { value.to_string() };
    };
    // A spreadsheet would take such a text for a formula.
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.contains([',', ';', '"']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
