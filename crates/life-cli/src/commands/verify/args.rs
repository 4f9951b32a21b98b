//! The flags of `life verify`. Their doc comments are the text of `--help`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::Args;
use life_core::{B0, Board, Edges, Rect, Rule};
use life_formats::{GollyRule, WriteOptions};
use life_run::{OneOf, SharedEngine, edges_and_size, values, warn};

use super::options::{Options, Replay, skip_value};
use crate::external::{ExternalArgs, Language, language_choices};

/// Life has its own circuit, so more rules are needed to test the others: one that is Life-like,
/// and one that is not. Under these, soups neither die out at once nor fill the plane.
const OTHER_RULES: [&str; 2] = ["B368/S245", "B3/S2-i34q"];

#[derive(Args)]
pub struct VerifyArgs {
    /// One of our engines. May be repeated [default: all of them, unless yours is named]
    #[arg(long, value_name = "NAME", value_parser = values::engine(), hide_possible_values = true)]
    engine: Vec<SharedEngine>,

    /// The most threads for our engines [default: the CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// Print the verdict as one JSON object
    #[arg(long)]
    json: bool,

    /// After a failure, go on with the other kinds of case, and report each kind that fails
    #[arg(long)]
    keep_going: bool,

    /// Where to save a failing board [default: life-failure-DIGEST.json]
    #[arg(long, value_name = "FILE", value_parser = board_file)]
    save: Option<(PathBuf, WriteOptions)>,

    #[command(flatten)]
    external: ExternalArgs,

    /// How long one answer may take [default: 10s, and 20 microseconds for each cell update]
    #[arg(long, value_name = "TIME", value_parser = values::duration, allow_hyphen_values = true)]
    timeout: Option<Duration>,

    /// Print the adapter that --source uses, to run or change by hand
    #[arg(long, value_name = "LANGUAGE", value_parser = language_choices(), exclusive = true)]
    pub print_adapter: Option<Language>,

    #[command(flatten)]
    cases: CaseArgs,
}

#[derive(Args)]
#[command(next_help_heading = "Cases")]
struct CaseArgs {
    /// Any rule, perhaps with a grid [default: B3/S23, and two more if only our engines are checked]
    #[arg(long)]
    rule: Option<GollyRule>,

    /// What lies beyond the sides; also a grid, such as K40*,30 [default: dead, or these three if
    /// only our engines are checked]
    #[arg(long, value_parser = values::edges())]
    edges: Option<Edges>,

    /// What a rule with B0 means [default: golly on the open plane, else literal]
    #[arg(long, value_name = "MEANING", value_parser = values::b0())]
    b0: Option<B0>,

    /// Give every board this size, even while a failing one is shrunk
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    size: Option<(u64, u64)>,

    /// Skip the boards that are wider or higher than this
    #[arg(long, value_name = "WxH", value_parser = values::size, conflicts_with = "replay")]
    max_size: Option<(u64, u64)>,

    /// Skip a kind of case. May be repeated, or list several with commas
    #[arg(long, value_name = "KIND", value_parser = kind, value_delimiter = ',', conflicts_with = "replay")]
    skip: Vec<&'static str>,

    /// The seed of the random boards
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    seed: u64,

    /// After the usual cases, try this many random ones
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    cases: Option<u64>,

    /// Try random cases until about this long has passed in all, such as 30s or 10m
    #[arg(long, value_name = "TIME", value_parser = values::duration, allow_hyphen_values = true)]
    time: Option<Duration>,

    /// Check only this board, in any format, by default under its own rule and edges
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "time"])]
    replay: Option<PathBuf>,

    /// How many generations to step that board [default: 1]
    #[arg(short = 'n', long, value_name = "N", requires = "replay")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    generations: Option<u64>,
}

impl VerifyArgs {
    pub fn check(mut self) -> Result<Options> {
        let CaseArgs { rule, edges, size, .. } = self.cases;
        (self.cases.edges, self.cases.size) = edges_and_size(rule, edges, size)?;
        let external = self.external.check()?;
        let checks_all_engines = self.engine.is_empty() && external.is_empty();
        let engines = if checks_all_engines {
            life_fast::engines().into_iter().map(|info| info.engine).collect()
        } else {
            self.engine
        };
        if self.threads.is_some() && engines.is_empty() {
            warn(&"--threads is ignored, since it is for our own engines");
        } else if self.timeout.is_some() && external.is_empty() {
            warn(&"--timeout is ignored, since it is for a --source or a --command");
        }
        let replay = self.cases.replay.as_ref().map(|file| self.cases.read(file)).transpose()?;
        let board = replay.as_ref().map(|replay| &replay.board);
        let rules_and_edges = self.cases.rules_and_edges(board, external.is_empty())?;

        let suite_runs = rules_and_edges.len() * (engines.len() + external.len());
        let mut cases = life_conformance::Options::default().with_seed(self.cases.seed);
        (cases.size, cases.max_size) = (self.cases.size, self.cases.max_size);
        (cases.cases, cases.b0) = (self.cases.cases, self.cases.b0);
        cases.skip = self.cases.skip.iter().map(ToString::to_string).collect();
        cases.time = self.cases.time.map(|total| total / suite_runs as u32);
        Ok(Options {
            engines,
            external,
            checks_all_engines,
            rules_and_edges,
            cases,
            replay,
            threads: self.threads,
            timeout: self.timeout,
            save: self.save,
            keeps_going: self.keep_going,
            json: self.json,
        })
    }
}

impl CaseArgs {
    fn read(&self, file: &Path) -> Result<Replay> {
        let board = life_run::read_board(file)?;
        let Rect { width, height, .. } = board.bounds();
        ensure!(
            self.size.is_none_or(|size| size == (width, height)),
            "{}: it is {width}x{height}, which differs from --size or the grid; \
             `life run -n 0 --size` can resize it",
            file.display()
        );
        Ok(Replay { file: file.into(), board, generations: self.generations.unwrap_or(1) })
    }

    /// What the flags give, or else what the replayed board has, or else the defaults.
    fn rules_and_edges(
        &self,
        board: Option<&Board>,
        only_ours: bool,
    ) -> Result<Vec<(Rule, Edges)>> {
        let rules = match self.rule.map(|rule| rule.rule).or(board.map(Board::rule)) {
            None if only_ours => vec![Rule::LIFE, OTHER_RULES[0].parse()?, OTHER_RULES[1].parse()?],
            rule => vec![rule.unwrap_or_default()],
        };
        let has_literal_b0 = rules[0].has_b0() && self.b0 != Some(B0::Golly);
        let edges = match self.edges.or(board.map(Board::edges)) {
            None if only_ours && has_literal_b0 => vec![Edges::Dead, Edges::Wrap],
            None if only_ours => vec![Edges::Dead, Edges::Wrap, Edges::Open],
            edges => vec![edges.unwrap_or_default()],
        };
        Ok(rules.iter().flat_map(|&rule| edges.iter().map(move |&edges| (rule, edges))).collect())
    }
}

/// Reads a kind of case, such as `empty-boards`, `empty boards` or only its first word, `empty`.
fn kind(text: &str) -> Result<&'static str, String> {
    let kinds = life_conformance::kinds().into_iter();
    let shortened = kinds.clone().find(|kind| kind.split(' ').next() == Some(text));
    let choices = OneOf::new(kinds.map(|kind| (skip_value(kind), kind)));
    shortened.map_or_else(|| choices.find(&text.replace([' ', '_'], "-")), Ok)
}

fn board_file(text: &str) -> Result<(PathBuf, WriteOptions), &'static str> {
    let options = WriteOptions::for_path(text)
        .ok_or("expected a name such as failure.json or failure.rle")?;
    Ok((text.into(), options))
}
