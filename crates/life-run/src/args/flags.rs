//! The flags. Their doc comments are the text of `--help`.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use life_census::Symmetry;
use life_core::{B0, Edges, Rect};
use life_formats::{Format, GollyRule};
use life_render::Scale;

use super::values::{self, Until};
use crate::engine::SharedEngine;
use crate::input::{Addition, NamedPattern, Transform};
use crate::output::OutputFormat;

pub(super) const DEFAULT_ENGINE: &str = "auto";

/// The flags of `life run`.
#[derive(Args)]
pub struct RunArgs {
    /// How many generations to step; 0 only converts. 1e6, 2^40 and 1_000_000 work [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    pub(super) generations: Option<u64>,

    /// Step to this generation, in place of -n; or, with `stable`, until the board repeats, for
    /// at most -n generations
    #[arg(long, value_name = "GEN|stable")]
    #[arg(value_parser = values::until, allow_negative_numbers = true)]
    pub(super) until: Option<Until>,

    #[command(flatten)]
    pub engine: EngineArgs,

    #[command(flatten)]
    pub board: BoardArgs,

    #[command(flatten)]
    pub(super) output: OutputArgs,

    #[command(flatten)]
    pub(super) picture: PictureArgs,

    #[command(flatten)]
    pub(super) stats: StatsArgs,

    #[command(flatten)]
    pub(super) checkpoint: CheckpointArgs,
}

/// The flags that choose the engine and its limits.
#[derive(Args)]
pub struct EngineArgs {
    /// The engine to step with; `life engines` lists them
    #[arg(long, value_name = "NAME", default_value = DEFAULT_ENGINE, value_parser = values::engine())]
    #[arg(hide_possible_values = true)]
    pub(super) engine: SharedEngine,

    /// The most threads to use [default: the CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub(super) threads: Option<usize>,

    /// The most memory to take for cells, such as 512M or 8G [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, allow_hyphen_values = true)]
    pub(super) memory: Option<u64>,
}

/// The flags that say which board to start from.
#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// The board, in any format, gzipped or not; - is standard input
    #[arg(help_heading = None)]
    pub(super) file: Option<PathBuf>,

    /// The format of FILE [default: detected from its content]
    #[arg(long, value_name = "FORMAT", value_parser = values::format_to_read())]
    #[arg(hide_possible_values = true)]
    pub(super) from: Option<Format>,

    /// A classic pattern in place of FILE, or an apgcode such as xq4_153
    #[arg(long, value_name = "NAME", value_parser = values::pattern())]
    #[arg(conflicts_with_all = ["file", "from", "soup", "seed"])]
    pub(super) pattern: Option<NamedPattern>,

    /// A random board of --size in place of FILE, with this share of live cells, from 0 to 1
    #[arg(long, value_name = "DENSITY", conflicts_with_all = ["file", "from"])]
    #[arg(value_parser = values::density, allow_negative_numbers = true)]
    pub(super) soup: Option<f64>,

    /// Which soup to make [default: 0]
    #[arg(long, value_name = "N", requires = "soup", conflicts_with = "file")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    pub(super) seed: Option<u64>,

    /// The soup that has this seed in `life census`, in place of FILE
    #[arg(long, value_name = "SEED", conflicts_with_all = ["file", "from", "pattern", "soup"])]
    pub(super) census_soup: Option<String>,

    /// The symmetry of that soup, such as D8_1 [default: C1]
    #[arg(long, value_name = "NAME", value_parser = values::symmetry(), requires = "census_soup")]
    #[arg(hide_possible_values = true, conflicts_with_all = ["file", "pattern", "soup"])]
    pub(super) symmetry: Option<Symmetry>,

    /// Mirror the input: x swaps left and right, and y top and bottom
    #[arg(long, value_name = "AXIS", value_parser = values::flip(), conflicts_with = "soup")]
    pub(super) flip: Option<Transform>,

    /// Turn the input clockwise, after any --flip. Its top-left corner stays where it is
    #[arg(long, value_name = "DEGREES", value_parser = values::quarter_turns())]
    #[arg(conflicts_with = "soup", allow_negative_numbers = true)]
    pub(super) rotate: Option<u32>,

    /// The width and height of the board. FILE is centred on it
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub(super) size: Option<(u64, u64)>,

    /// Put the top-left of the input at this column and row
    #[arg(long, value_name = "X,Y", value_parser = values::position, allow_hyphen_values = true)]
    pub(super) at: Option<(i64, i64)>,

    /// Lay another pattern over the board, with its top-left at X,Y. It may be a file, a name of
    /// --pattern or an apgcode. This flag may be repeated
    #[arg(long, value_name = "FILE@X,Y", value_parser = values::addition, allow_hyphen_values = true)]
    pub(super) add: Vec<Addition>,

    /// What lies beyond the sides; also one of Golly's grids, such as K40*,30 [default: what FILE
    /// says; open for a pattern with no grid and no --size; else dead]
    #[arg(long, value_parser = values::edges())]
    pub(super) edges: Option<Edges>,

    /// The rule, such as B36/S23, B3/S2-i34q or HighLife; a grid may follow, as in B3/S23:T64,48
    /// [default: what FILE says, or B3/S23]
    #[arg(long)]
    pub(super) rule: Option<GollyRule>,

    /// Under a rule with B0, whether the cells are the true ones, or as Golly stores them [default:
    /// golly for Golly's files and on the open plane; else literal]
    #[arg(long, value_name = "MEANING", value_parser = values::b0())]
    pub(super) b0: Option<B0>,
}

/// The flags that say what to write.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(super) struct OutputArgs {
    /// Write the board here, whole or not at all; - is standard output. A .png is a picture of
    /// it, and a .gif an animation of the whole run
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,

    /// The format to write [default: by the extension, or as the input]
    #[arg(long, value_name = "FORMAT", value_parser = values::format_to_write())]
    pub to: Option<OutputFormat>,

    /// Print the summary as one JSON object, in place of the board
    #[arg(long)]
    pub json: bool,

    /// Show no progress bar and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

/// The flags that shape a PNG or a GIF.
#[derive(Args)]
#[command(next_help_heading = "Pictures")]
pub(super) struct PictureArgs {
    /// The cells to draw: the top-left one, and how many [default: the board, or the pattern]
    #[arg(long, value_name = "X,Y,WxH", value_parser = values::view, allow_hyphen_values = true)]
    pub view: Option<Rect>,

    /// The pixels per cell, such as 4 or 1/8; or a size to fit in, such as 800x600
    #[arg(long, value_name = "SCALE", value_parser = values::scale, allow_negative_numbers = true)]
    pub scale: Option<Scale>,

    /// Draw lines between the cells
    #[arg(long)]
    pub grid: bool,

    /// Move the view with the ship that is in it at the start
    #[arg(long)]
    pub follow: bool,

    /// The generations between two frames of a GIF [default: enough for at most about 200 frames]
    #[arg(long, value_name = "N", value_parser = values::interval, allow_negative_numbers = true)]
    pub frame_every: Option<u64>,
}

/// The flags that record the population.
#[derive(Args)]
#[command(next_help_heading = "Statistics")]
pub(super) struct StatsArgs {
    /// Write generation,population here as the run goes on; - is standard output
    #[arg(id = "stats", long, value_name = "FILE")]
    pub path: Option<PathBuf>,

    /// A row at each multiple of N [default: each generation to 1,000, each 10th to 10,000, ...]
    #[arg(id = "stats_every", long = "every", value_name = "N", requires = "stats")]
    #[arg(value_parser = values::interval, allow_negative_numbers = true)]
    pub every: Option<u64>,
}

/// The flags that keep a long run safe.
#[derive(Args)]
#[command(next_help_heading = "Checkpoints")]
pub(super) struct CheckpointArgs {
    /// Save the board here now and then, and at the end: .rle, .mc or .pbm, with or without .gz
    #[arg(id = "checkpoint", long, value_name = "FILE")]
    pub path: Option<PathBuf>,

    /// The time to step between two saves, such as 100ms, 30s, 10m or 2h
    #[arg(long = "checkpoint-every", value_name = "TIME", default_value = "10m")]
    #[arg(requires = "checkpoint", value_parser = values::duration, allow_hyphen_values = true)]
    pub every: Duration,

    /// Continue from the checkpoint if there is one, and end where an uninterrupted run would
    #[arg(long, requires = "checkpoint")]
    pub resume: bool,
}
