//! The results for people to read: a table for each workload, in plain text or as a Markdown page.

use life_fast::Backend;
use life_run::{pluralize, si_suffix};

use super::results::{CaseResults, EngineStatus, Results};
use super::timing::{Clock, Timing};

const HEADINGS: [&str; 10] = [
    "Engine",
    "Generations",
    "Stepping",
    "Spread",
    "Ratio",
    "Cells/s",
    "Overhead",
    "Memory",
    "Threads",
    "Notes",
];

const LEGEND: &str = "\
Stepping is the median of the timed runs, and Spread is half their range. Ratio is the time for a
generation, over that of the fastest; ~ marks a shorter run. Overhead is the rest of a request:
transfer and loading. Threads are those that ours kept busy, or as another engine tells.
";

pub fn text(results: &Results) -> String {
    let tables: Vec<_> = results.cases.iter().map(|case| rows(results, case)).collect();
    let headings = HEADINGS.map(String::from).to_vec();
    let all = || tables.iter().flatten().chain([&headings]);
    let width = |column: usize| {
        let cells = all().filter(|row| column == 0 || row.len() == HEADINGS.len());
        cells.map(|row| row[column].chars().count()).max().unwrap_or(0)
    };
    let widths: [_; HEADINGS.len()] = std::array::from_fn(width);
    let line = |row: &Vec<String>| {
        let cell = |(column, (text, &width)): (usize, (&String, &usize))| match column {
            0 => format!("  {text:width$}"),
            _ if column + 1 == row.len() => format!("  {text}"),
            _ => format!("  {text:>width$}"),
        };
        row.iter().zip(&widths).enumerate().map(cell).collect::<String>().trim_end().to_owned()
            + "\n"
    };

    let mut page = format!("{}\n{}\n", machine(results), start_ups(results, str::to_owned));
    for (case, table) in results.cases.iter().zip(&tables) {
        page += &format!("\n{}: {}\n{}", case.name, description(case), line(&headings));
        page.extend(table.iter().map(line));
    }
    page + "\n" + LEGEND
}

pub fn markdown(results: &Results) -> String {
    let words: Vec<_> =
        std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned()).collect();
    let command = life_run::escape_control(
        shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default(),
    );
    let (machine, start_ups) = (escaped(&machine(results)), start_ups(results, escaped));
    let mut page = format!(
        "# Speed\n\nThis page is the output of\n\n    life {command}\n\n{machine}\n{start_ups}\n\n{}",
        LEGEND.replace('~', r"\~")
    );
    let line = |cells: &[String]| format!("| {} |\n", cells.join(" | "));
    for case in &results.cases {
        page += &format!("\n## {}\n\n{}.\n\n", escaped(&case.name), description(case));
        page += &line(&HEADINGS.map(String::from));
        page += &format!("|---|{}---|\n", "--:|".repeat(HEADINGS.len() - 2));
        for row in rows(results, case) {
            let mut cells: Vec<_> = row.iter().map(|cell| escaped(cell)).collect();
            cells.splice(1..1, vec![String::new(); HEADINGS.len() - row.len()]);
            page += &line(&cells);
        }
    }
    page + "\n" + include_str!("bias.md")
}

fn machine(results: &Results) -> String {
    let (version, backend) = (env!("CARGO_PKG_VERSION"), Backend::widest().name());
    format!("life {version} on {}, with {} CPUs and {backend}.", results.cpu, results.cpus)
}

fn start_ups(results: &Results, quote: fn(&str) -> String) -> String {
    let passed = results.engines.iter().filter(|status| status.fault.is_none());
    let times = passed.filter_map(|status| {
        Some(format!("{} {}", quote(&status.name), time(status.startup_seconds?)))
    });
    format!("Start-up: {}.", times.collect::<Vec<_>>().join(", "))
}

fn description(case: &CaseResults) -> String {
    let CaseResults { about, size: (width, height), rule, edges, .. } = case;
    let answers = if case.is_recorded { "" } else { "; checked against our own answer" };
    format!("{width}x{height}, {edges} edges, {rule}; {about}{answers}")
}

/// A row without a time has only the engine and a note.
fn rows(results: &Results, case: &CaseResults) -> Vec<Vec<String>> {
    let outcomes = results.engines.iter().zip(&case.outcomes);
    let row = |(status, outcome): (&EngineStatus, &Result<_, _>)| match outcome {
        Ok(timing) => timed_row(case, status, timing).to_vec(),
        Err(miss) => vec![status.name.clone(), format!("{miss}")],
    };
    outcomes.map(row).collect()
}

fn timed_row(
    case: &CaseResults,
    status: &EngineStatus,
    timing: &Timing,
) -> [String; HEADINGS.len()] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".into());
    let (runs, is_short) = (timing.times.len(), timing.generations < case.generations);
    let spread = (timing.most - timing.least) / 2.0 / timing.median;
    let clock = match timing.clock {
        Clock::Own => status.is_external.then_some("self-reported"),
        Clock::Difference => Some("less a request for 0 generations"),
        Clock::Overruled => Some("measured; its own time is far too short"),
        Clock::Whole => Some("at most: it includes the transfer"),
    };
    let few_runs = (runs < 3).then(|| pluralize(runs, "run"));
    let notes = [timing.backend.as_deref(), clock, few_runs.as_deref()];
    [
        status.name.clone(),
        timing.generations.to_string(),
        time(timing.median),
        or_dash((runs > 1).then(|| format!("±{:.0}%", 100.0 * spread))),
        or_dash(
            case.ratio(timing).map(|ratio| {
                format!("{}{}", if is_short { "~" } else { "" }, three_figures(ratio))
            }),
        ),
        or_dash(case.rate(timing).map(si_suffix)),
        or_dash(timing.overhead.map(time)),
        or_dash(timing.peak_bytes.map(|bytes| format!("{:.0} MiB", bytes as f64 / 1048576.0))),
        or_dash(timing.threads.map(|threads| threads.to_string())),
        notes.into_iter().flatten().collect::<Vec<_>>().join(", "),
    ]
}

fn time(seconds: f64) -> String {
    let (scale, unit) = match seconds {
        0.9995.. => (1.0, "s"),
        0.0009995.. => (1e3, "ms"),
        _ => (1e6, "µs"),
    };
    format!("{} {unit}", three_figures(seconds * scale))
}

fn three_figures(number: f64) -> String {
    let decimals = usize::from(number < 99.95) + usize::from(number < 9.995);
    format!("{number:.decimals$}")
}

/// A command or a program's message as Markdown that shows just that text.
fn escaped(text: &str) -> String {
    let mut markdown = String::new();
    for c in text.chars() {
        markdown.extend(r"\`*_[]<>|&#!~$".contains(c).then_some('\\').into_iter().chain([c]));
    }
    markdown
}
