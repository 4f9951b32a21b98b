//! The results for programs to read: JSON, and CSV with the same keys.

use life_fast::Backend;
use serde_json::{Value, json};

use super::results::{Entry, Heat, Miss, Results};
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
    let engine = |entry: &Entry| {
        json!({
            "name": entry.name,
            "status": entry.fault.as_ref().map_or("ok", Miss::name),
            "message": entry.fault.as_ref().map(Miss::to_string),
            "startup_seconds": entry.start_up.filter(|_| entry.fault.is_none()),
        })
    };
    let workload = |heat: &Heat| {
        json!({
            "name": heat.name, "width": heat.size.0, "height": heat.size.1,
            "rule": heat.rule.to_string(), "edges": heat.edges.to_string(),
            "generations": heat.generations, "recorded": heat.is_recorded,
        })
    };
    json!({
        "ok": results.entries.iter().all(|entry| entry.fault.is_none()),
        "version": env!("CARGO_PKG_VERSION"),
        "cpu": results.cpu, "cpus": results.cpus, "backend": Backend::widest().name(),
        "engines": results.entries.iter().map(engine).collect::<Vec<_>>(),
        "workloads": results.heats.iter().map(workload).collect::<Vec<_>>(),
        "results": rows(results).collect::<Vec<_>>(),
    })
}

pub fn csv(results: &Results) -> String {
    let line = |row: Value| COLUMNS.map(|key| field(&row[key])).join(",") + "\n";
    COLUMNS.join(",") + "\n" + &rows(results).map(line).collect::<String>()
}

fn rows(results: &Results) -> impl Iterator<Item = Value> {
    results.heats.iter().flat_map(move |heat| {
        let outcomes = results.entries.iter().zip(&heat.outcomes);
        outcomes.map(move |(entry, outcome)| row(&results.cpu, heat, entry, outcome))
    })
}

fn row(cpu: &str, heat: &Heat, entry: &Entry, outcome: &Result<Timing, Miss>) -> Value {
    let (timing, miss) = (outcome.as_ref().ok(), outcome.as_ref().err());
    let clock = |timing: &Timing| match timing.clock {
        Clock::Own if entry.is_external => "self-reported",
        Clock::Own => "engine",
        Clock::Difference | Clock::Overruled => "difference",
        Clock::Whole => "whole-request",
    };
    json!({
        "workload": heat.name,
        "engine": entry.name,
        "status": miss.map_or("ok", Miss::name),
        "generations": timing.map(|timing| timing.generations),
        "runs": timing.map(|timing| timing.times.len()),
        "seconds": timing.map(|timing| &timing.times),
        "median_seconds": timing.map(|timing| timing.median),
        "min_seconds": timing.map(|timing| timing.least),
        "max_seconds": timing.map(|timing| timing.most),
        "ratio": timing.and_then(|timing| heat.ratio(timing)),
        "cell_updates_per_second": timing.and_then(|timing| heat.rate(timing)),
        "clock": timing.map(clock),
        "overhead_seconds": timing.and_then(|timing| timing.overhead),
        "startup_seconds": timing.and(entry.start_up),
        "peak_bytes": timing.and_then(|timing| timing.peak_bytes),
        "threads": timing.and_then(|timing| timing.threads),
        "backend": timing.and_then(|timing| timing.backend.as_ref()),
        "message": miss.map(Miss::to_string),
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
