//! The flags of `life verify`. Their doc comments are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use life_core::{Edges, Rule};
use life_formats::WriteOptions;
use life_run::{SharedEngine, engine_choices, values};

use crate::external::{ExternalArgs, Language};

#[derive(Args)]
pub struct VerifyArgs {
    /// One of our engines. May be repeated [default: all of them, unless yours is named]
    #[arg(long, value_name = "NAME", value_parser = engine_choices(), hide_possible_values = true)]
    pub engine: Vec<SharedEngine>,

    /// The most threads for our engines [default: the CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// Print the verdict as one JSON object
    #[arg(long)]
    pub json: bool,

    /// Where to save a failing board [default: life-failure-DIGEST.json]
    #[arg(long, value_name = "FILE", value_parser = board_file)]
    pub save: Option<(PathBuf, WriteOptions)>,

    #[command(flatten)]
    pub external: ExternalArgs,

    /// How long one answer may take [default: 10s, and 20 microseconds for each cell update]
    #[arg(long, value_name = "TIME", value_parser = values::duration, allow_hyphen_values = true)]
    pub timeout: Option<Duration>,

    /// Print the adapter that --source uses, to run or change by hand
    #[arg(long, value_name = "LANGUAGE", value_parser = Language::choices(), exclusive = true)]
    pub print_adapter: Option<Language>,

    #[command(flatten)]
    pub cases: CaseArgs,
}

impl VerifyArgs {
    pub fn names_no_engine(&self) -> bool {
        self.engine.is_empty() && self.external.is_empty()
    }
}

#[derive(Args)]
#[command(next_help_heading = "Cases")]
pub struct CaseArgs {
    /// A Life-like rule [default: B3/S23; for our engines alone, B368/S245 too]
    #[arg(long)]
    pub rule: Option<Rule>,

    /// What lies beyond the sides [default: dead; for our engines alone, each kind]
    #[arg(long, value_parser = values::edges())]
    pub edges: Option<Edges>,

    /// Give every board this size, even while a failing one is shrunk
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<(u64, u64)>,

    /// Which soups to make
    #[arg(long, value_name = "N", default_value = "0")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    pub seed: u64,

    /// After the usual cases, try this many random ones
    #[arg(long, value_name = "N", value_parser = values::count, allow_negative_numbers = true)]
    pub cases: Option<u64>,

    /// Try random cases until about this long has passed in all, such as 30s or 10m
    #[arg(long, value_name = "TIME", value_parser = values::duration, allow_hyphen_values = true)]
    pub time: Option<Duration>,

    /// Check only this board, in any format, by default under its own rule and edges
    #[arg(long, value_name = "FILE", conflicts_with_all = ["cases", "time"])]
    pub replay: Option<PathBuf>,

    /// The generations to step that board [default: 1]
    #[arg(short = 'n', long, value_name = "N", requires = "replay")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    pub generations: Option<u64>,
}

fn board_file(text: &str) -> Result<(PathBuf, WriteOptions), &'static str> {
    let options = WriteOptions::for_path(text)
        .ok_or("expected a name such as failure.json or failure.rle")?;
    Ok((text.into(), options))
}
