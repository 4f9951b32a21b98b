//! The flags. Their doc comments are the text of `--help`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use clap::Args;
use life_core::{Edges, Rect, Rule};
use life_formats::Format;

use crate::args::values::{self, Scale, Until};
use crate::engine::{self, SharedEngine};
use crate::host::Cluster;
use crate::input::patterns::{self, NamedPattern};
use crate::output::Form;

/// The flags of `life run`.
#[derive(Args)]
pub struct RunArgs {
    /// How many generations to step; 0 only converts. 1e6 and 1_000_000 work [default: 1]
    #[arg(short = 'n', long, value_name = "N")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    pub(crate) generations: Option<u64>,

    /// Step to this generation, in place of -n; or, with `stable`, until the board repeats, for
    /// at most -n generations
    #[arg(long, value_name = "GEN|stable")]
    #[arg(value_parser = values::until, allow_negative_numbers = true)]
    pub(crate) until: Option<Until>,

    #[command(flatten)]
    #[expect(missing_docs, reason = "clap would take a comment for the command's help")]
    pub engine: EngineArgs,

    #[command(flatten)]
    pub(crate) board: BoardArgs,

    #[command(flatten)]
    pub(crate) output: OutputArgs,

    #[command(flatten)]
    pub(crate) picture: PictureArgs,

    #[command(flatten)]
    pub(crate) stats: StatsArgs,

    #[command(flatten)]
    pub(crate) checkpoint: CheckpointArgs,

    /// The processes that hold the board, if this one does not.
    #[arg(skip)]
    pub(crate) cluster: Option<Arc<dyn Cluster>>,
}

/// The flags that say what does the stepping.
#[derive(Args)]
pub struct EngineArgs {
    /// The engine to step with; `life engines` lists them
    #[arg(long, value_name = "NAME", default_value = "auto", value_parser = engine::engine_choices())]
    #[arg(hide_possible_values = true)]
    pub engine: SharedEngine,

    /// The most threads to use [default: the CPUs that this process may use]
    #[arg(long, value_name = "N", value_parser = values::threads, allow_negative_numbers = true)]
    pub threads: Option<usize>,

    /// The most memory to take for cells, such as 512M or 8G [default: what is free]
    #[arg(long, value_name = "SIZE", value_parser = values::bytes, allow_hyphen_values = true)]
    pub memory: Option<u64>,
}

/// The flags of `life info`.
#[derive(Args)]
pub struct InfoArgs {
    /// The board, in any format; - is standard input
    pub(crate) file: Option<PathBuf>,

    /// The format of FILE [default: told from its content]
    #[arg(long, value_name = "FORMAT", value_parser = values::format_to_read())]
    #[arg(hide_possible_values = true)]
    pub(crate) from: Option<Format>,

    /// Print one JSON object
    #[arg(long)]
    pub(crate) json: bool,

    /// Skip the digest, which takes time in proportion to the board's area
    #[arg(long)]
    pub(crate) no_digest: bool,
}

/// The flags that say which board to start from.
#[derive(Args)]
#[command(next_help_heading = "Board")]
pub struct BoardArgs {
    /// The board, in any format, gzipped or not; - is standard input
    #[arg(help_heading = None)]
    pub(crate) file: Option<PathBuf>,

    /// The format of FILE [default: told from its content]
    #[arg(long, value_name = "FORMAT", value_parser = values::format_to_read())]
    #[arg(hide_possible_values = true)]
    pub(crate) from: Option<Format>,

    /// A classic pattern in place of FILE
    #[arg(long, value_name = "NAME", value_parser = patterns::choices())]
    #[arg(conflicts_with_all = ["file", "from", "soup", "seed"])]
    pub(crate) pattern: Option<NamedPattern>,

    /// A random board of --size in place of FILE, with this share of live cells, from 0 to 1
    #[arg(long, value_name = "DENSITY", requires = "size", conflicts_with_all = ["file", "from"])]
    #[arg(value_parser = values::density, allow_negative_numbers = true)]
    pub(crate) soup: Option<f64>,

    /// Which soup to make [default: 0]
    #[arg(long, value_name = "N", requires = "soup", conflicts_with = "file")]
    #[arg(value_parser = values::count, allow_negative_numbers = true)]
    seed: Option<u64>,

    /// The width and height of the board. FILE is centred on it
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub(crate) size: Option<(u64, u64)>,

    /// Put the top-left of the input at this column and row
    #[arg(long, value_name = "X,Y", value_parser = values::position, allow_hyphen_values = true)]
    pub(crate) at: Option<(i64, i64)>,

    /// What lies beyond the sides [default: what FILE says; open for a pattern with no grid and no
    /// --size; else dead]
    #[arg(long, value_parser = values::edges())]
    pub edges: Option<Edges>,

    /// A Life-like rule, such as B36/S23 [default: what FILE says, or B3/S23]
    #[arg(long)]
    pub rule: Option<Rule>,
}

impl BoardArgs {
    /// These flags; or, if they name no board, a glider near the top-left of a small one.
    #[must_use]
    pub fn or_a_glider(self) -> Self {
        if self.file.is_some() || !self.is_read() {
            return self;
        }
        let size = self.size.or((self.edges != Some(Edges::Open)).then_some((20, 20)));
        Self { pattern: Some(patterns::GLIDER), size, at: self.at.or(Some((1, 1))), ..self }
    }

    /// Whether the board is read from a file or from standard input.
    pub(crate) fn is_read(&self) -> bool {
        self.soup.is_none() && self.pattern.is_none()
    }

    /// The input's path, if it is a file.
    pub(crate) fn path(&self) -> Option<&Path> {
        self.file.as_deref().filter(|&path| path != Path::new("-"))
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(0)
    }
}

/// The flags that say what to write.
#[derive(Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    /// Write the board here, whole or not at all; - is standard output. A .png draws it, and a
    /// .gif the whole run
    #[arg(short = 'o', long = "output", value_name = "FILE")]
    pub path: Option<PathBuf>,

    /// The format to write [default: by the extension, or as the input]
    #[arg(long, value_name = "FORMAT", value_parser = values::format_to_write())]
    pub to: Option<Form>,

    /// Print the summary as one JSON object, in place of the board
    #[arg(long)]
    pub json: bool,

    /// Show no progress bar and no summary
    #[arg(short, long)]
    pub quiet: bool,
}

/// The flags that shape a PNG or a GIF.
#[derive(Args, Clone, Copy, Default)]
#[command(next_help_heading = "Pictures")]
pub(crate) struct PictureArgs {
    /// The cells to draw: the top-left one, and how many [default: the board, or the pattern]
    #[arg(long, value_name = "X,Y,WxH", value_parser = values::view, allow_hyphen_values = true)]
    pub view: Option<Rect>,

    /// The pixels to a cell, such as 4 or 1/8; or a size to fit in, such as 800x600
    #[arg(long, value_name = "SCALE", value_parser = values::scale, allow_negative_numbers = true)]
    pub scale: Option<Scale>,

    /// The generations between two frames of a GIF [default: enough for at most about 200 frames]
    #[arg(long, value_name = "N", value_parser = values::interval, allow_negative_numbers = true)]
    pub frame_every: Option<u64>,
}

/// The flags that record the population.
#[derive(Args)]
#[command(next_help_heading = "Statistics")]
pub(crate) struct StatsArgs {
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
pub(crate) struct CheckpointArgs {
    /// Save the board here now and then, and at the end: .rle, .mc or .pbm, with or without .gz
    #[arg(id = "checkpoint", long, value_name = "FILE")]
    pub path: Option<PathBuf>,

    /// The time to step between two saves, such as 100ms, 30s, 10m or 2h
    #[arg(long = "checkpoint-every", value_name = "TIME", default_value = "10m")]
    #[arg(requires = "checkpoint", value_parser = values::duration, allow_hyphen_values = true)]
    pub every: Duration,

    /// Go on from the checkpoint if there is one, and end where the unbroken command would
    #[arg(long, requires = "checkpoint")]
    pub resume: bool,
}
