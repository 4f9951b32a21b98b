//! The flags of `life bench`. Their doc comments are the text of `--help`.

use std::time::Duration;

use clap::Args;
use life_conformance::{Workload, extra_workloads, far_workloads, workloads};
use life_run::{BoardArgs, OneOf, SharedEngine, values};

use crate::external::ExternalArgs;

// Here `--edges` and `--rule` also apply to the built-in workloads, so they need their own help.
const EDGES_HELP: &str = "What lies beyond the sides, on each workload that can have these edges \
    [default: its own; your engine gets only dead]";
const RULE_HELP: &str = "The rule for each workload, such as B36/S23 \
    [default: its own; your engine gets only B3/S23]";

#[derive(Args)]
#[command(mut_arg("file", |arg| arg.help("A board of your own, in any format; - is standard input")))]
#[command(mut_arg("edges", |arg| arg.help(EDGES_HELP)))]
#[command(mut_arg("rule", |arg| arg.help(RULE_HELP)))]
pub struct BenchArgs {
    /// One of our engines. May be repeated
    #[arg(long, value_name = "NAME", value_parser = values::engine(), hide_possible_values = true)]
    #[arg(default_values = ["auto", "dense", "sparse", "hashlife"])]
    pub engine: Vec<SharedEngine>,

    /// The most threads for our engines [default: the CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// Leave out bgolly, which otherwise takes part if it is installed
    #[arg(long)]
    pub no_bgolly: bool,

    /// A built-in workload. May be repeated [default: all but long-*, unless a board is named]
    #[arg(long, value_name = "NAME", value_parser = workload_choices())]
    pub workload: Vec<Workload>,

    /// The generations to step a board of your own [default: 1000]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = values::interval, allow_negative_numbers = true)]
    pub generations: Option<u64>,

    /// How many timed runs each engine gets on each workload, if there is time
    #[arg(long, value_name = "N", default_value = "5")]
    #[arg(value_parser = values::interval, allow_negative_numbers = true)]
    pub repeats: u64,

    /// About how long to take in all. A slow engine gets fewer generations to fit
    #[arg(long, value_name = "TIME", default_value = "160s")]
    #[arg(value_parser = values::duration, allow_hyphen_values = true)]
    pub time: Duration,

    /// Print one JSON object
    #[arg(long, group = "form")]
    pub json: bool,

    /// Print a CSV row for each engine and workload
    #[arg(long, group = "form")]
    pub csv: bool,

    /// Print a Markdown page
    #[arg(long, group = "form")]
    pub markdown: bool,

    #[command(flatten)]
    pub external: ExternalArgs,

    #[command(flatten)]
    pub board: BoardArgs,
}

fn workload_choices() -> OneOf<Workload> {
    let all = [workloads(), far_workloads(), extra_workloads()].into_iter().flatten();
    OneOf::new(all.map(|workload| (workload.name.clone(), workload)))
}
