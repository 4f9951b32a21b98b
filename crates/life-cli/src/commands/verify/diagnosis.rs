//! Explaining a failure: its cause, the saved board, and the command that reproduces it.

use std::fmt;
use std::path::{Path, PathBuf};

use anyhow::Result;
use life_conformance::{Case, Failure, Refusal};
use life_core::{Board, Edges, Rule};
use life_formats::{Format, WriteOptions};
use life_run::{escape_control, warn};

use super::advice::{Cause, Circumstances, advice};
use super::engine::TestedEngine;
use super::options::{Options, skip_value};
use crate::external::{Program, indented_lines};

pub struct Diagnosis {
    pub engine: String,
    pub failure: Failure,
    cause: Cause,
    pub advice: Option<String>,
    /// Whether an earlier failure of this engine has the same known mistake, or the same board.
    pub is_repeat: bool,
    pub stderr: String,
    pub saved: Option<PathBuf>,
    pub replay_command: Option<String>,
}

impl Diagnosis {
    pub fn new(
        engine: &mut TestedEngine,
        failure: Failure,
        earlier: &[Self],
        options: &Options,
    ) -> Result<Self> {
        let (case, name) = (failure.case(), engine.name().to_owned());
        let (cause, stderr, engine_flags) = match engine {
            _ if failure.is_all_declined() => (Cause::DeclinedAll, None, Vec::new()),
            TestedEngine::BuiltIn(_) => (Cause::Board, None, vec!["--engine".into(), name.clone()]),
            TestedEngine::External(program) => {
                let cause = find_cause(program, &failure, options);
                let stderr = failure.answer().is_err().then(|| program.stderr_tail.clone());
                (cause, stderr, program.flags.clone())
            }
        };
        let mut own = earlier
            .iter()
            .filter(|other| other.engine == name)
            .map(|other| &other.failure)
            .peekable();
        let found = engine.program().and_then(|program| program.found.as_ref());
        let stderr = stderr.unwrap_or_default();
        let has_size =
            options.cases.size.or(engine.program().and_then(Program::only_size)).is_some();
        let has_other_error = ["NameError", "ReferenceError", "KeyError", "AttributeError"]
            .iter()
            .any(|error| stderr.contains(error));
        let circumstances = Circumstances {
            cause,
            is_source: found.is_some(),
            is_first: own.peek().is_none(),
            may_need_size: !has_size && !has_other_error,
            may_want_numpy: found.is_some_and(|found| found.may_want_numpy),
        };
        let advice = advice(&failure, &circumstances);
        let is_repeat = own.any(|other| {
            (other.mistake().is_some() || other.case().grid() == case.grid())
                && other.mistake() == failure.mistake()
        });

        // `--save` names one file, which is for the first board.
        let chosen_file =
            options.save.clone().filter(|_| earlier.iter().all(|other| other.saved.is_none()));
        let saved = (cause == Cause::Board && !is_repeat).then(|| save(case, chosen_file));
        let saved = saved.and_then(|outcome| outcome.inspect_err(warn).ok());
        let case_flags = case_flags(&failure, saved.as_deref(), options);
        let flags = [engine_flags, case_flags, other_flags(case, options)].concat();
        let flags = shlex::try_join(flags.iter().map(String::as_str))?;
        let can_replay = matches!(cause, Cause::Board | Cause::EarlierRequests) && !is_repeat;
        let replay_command = can_replay.then(|| format!("life verify {flags}"));
        Ok(Self { engine: name, failure, cause, advice, is_repeat, stderr, saved, replay_command })
    }
}

impl fmt::Display for Diagnosis {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.cause, self.failure.answer()) {
            (Cause::NeverReplied, Err(why)) => writeln!(f, "It answered no request. It {why}")?,
            (Cause::EarlierRequests, Err(why)) => writeln!(f, "It {why}")?,
            _ => writeln!(f, "{}", self.failure)?,
        }
        self.advice.iter().try_for_each(|advice| writeln!(f, "{advice}"))?;
        if !self.stderr.is_empty() {
            writeln!(f, "\nThe end of its stderr:")?;
            indented_lines(&self.stderr).try_for_each(|line| writeln!(f, "{line}"))?;
        }
        if let Some(command) = &self.replay_command {
            writeln!(f)?;
            if let Some(file) = &self.saved {
                write!(f, "The board is saved as {}. ", escape_control(file.display()))?;
            }
            writeln!(f, "To replay it:\n  {}", escape_control(command))?;
        }
        Ok(())
    }
}

/// Runs the shrunk case again in a new process. That also brings back the case's stderr, which the
/// later attempts at shrinking have overwritten.
fn find_cause(program: &mut Program, failure: &Failure, options: &Options) -> Cause {
    if !matches!(failure.answer(), Err(Refusal::TimedOut(_) | Refusal::Flooded(_))) {
        program.process = None;
        let case = failure.case();
        if program.answer(case, options.timeout).0.as_ref() == Ok(case.expected()) {
            return Cause::EarlierRequests;
        }
    }
    if program.has_replied || program.found.is_some() { Cause::Board } else { Cause::NeverReplied }
}

/// The default file name holds a digest of the cells, so a different board is never overwritten.
fn save(case: &Case, chosen: Option<(PathBuf, WriteOptions)>) -> Result<PathBuf> {
    let board = Board::from(case.grid().clone());
    let (file, format) = match chosen {
        Some(chosen) => chosen,
        None => {
            let name = format!("life-failure-{}.json", &life_formats::digest(&board)?[..8]);
            (name.into(), WriteOptions::new(Format::Json))
        }
    };
    let edges = if case.edges().is_finite() { case.edges() } else { Edges::Dead };
    life_run::save_board(&file, &case.to_board().with_edges(edges), &format)?;
    Ok(file)
}

/// The flags that lead to the failing case: its file, or else the whole suite up to that case.
fn case_flags(failure: &Failure, saved: Option<&Path>, options: &Options) -> Vec<String> {
    let (file, generations) = match (saved, &options.replay) {
        (Some(file), _) => (file, failure.case().generations()),
        (None, Some(replay)) => (replay.file.as_path(), replay.generations),
        (None, None) => {
            let random = failure.report().kinds.iter().find(|tally| tally.kind == "random");
            let cases = random.map_or(0, |tally| tally.passed + tally.skipped) + 1;
            let seed = options.cases.seed.to_string();
            let skips = options.cases.skip.iter().map(|kind| ["--skip".into(), skip_value(kind)]);
            let max_size =
                options.cases.max_size.map(|(x, y)| ["--max-size".into(), format!("{x}x{y}")]);
            let flags = [["--seed".into(), seed], ["--cases".into(), cases.to_string()]];
            return flags.into_iter().chain(skips).chain(max_size).flatten().collect();
        }
    };
    vec!["--replay".into(), file.display().to_string(), "-n".into(), generations.to_string()]
}

/// The other flags that the failure may depend on.
fn other_flags(case: &Case, options: &Options) -> Vec<String> {
    // A `--save` file may be in a format that is read back with open edges.
    let needs_edges = case.edges() != Edges::Dead || options.save.is_some();
    let flags = [
        ("--rule", (case.rule() != Rule::LIFE).then(|| case.rule().to_string())),
        ("--edges", needs_edges.then(|| case.edges().to_string())),
        ("--b0", case.rule().has_b0().then(|| case.to_board().b0().to_string())),
        ("--size", options.cases.size.map(|(width, height)| format!("{width}x{height}"))),
        ("--threads", options.threads.map(|threads| threads.to_string())),
        ("--timeout", options.timeout.map(|timeout| format!("{}s", timeout.as_secs_f64()))),
    ];
    flags.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten().collect()
}
