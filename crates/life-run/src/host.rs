//! A run whose board is spread over several processes: what it needs of them, and what it refuses.
//!
//! One process does the usual run, on a [`Simulation`] that stands for all the bands. The checks
//! here pass any run that has no cluster.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, anyhow};
use life_core::{Board, Edges, MemoryBudget, Rect, Simulation};

use crate::args::entry::bad_usage;
use crate::args::flags::RunArgs;
use crate::goal::Goal;
use crate::input::Input;
use crate::output::{BoardWriter, Output};
use crate::picture::Kind;
use crate::run::driver::{Origin, RunSpec};

/// The memory for a file that one process has to read whole: any but a binary bitmap.
pub const SMALL_FILE: MemoryBudget = MemoryBudget::bytes(64 << 20);

/// A board with no more cells than this is within [`SMALL_FILE`], whatever its format and cells.
const SMALL_BOARD: u64 = 1 << 24;

/// Processes that each hold a band of the board's rows.
pub trait Cluster: Send + Sync {
    /// How many there are.
    fn ranks(&self) -> usize;

    /// The fewest threads that any of them has.
    fn threads(&self) -> usize;

    /// Whether a launcher relays standard output, which may then look like a terminal and be a file.
    fn is_relayed(&self) -> bool;

    /// The [`fingerprint`](crate::fingerprint) of the board of [`Origin::Input`], and of this file.
    fn fingerprint(&self, board: &Board, file: Option<&Path>) -> Result<u64>;

    /// Gives each its band, in place of any that it has.
    fn load(
        &self,
        board: Board,
        origin: Origin,
        file: Option<&Path>,
    ) -> Result<Box<dyn Simulation>>;

    /// Checks that each process with a band of a board this large could write to this file.
    fn check_shared(&self, file: &Path, width: u64, height: u64) -> Result<()>;

    /// Has each [write its band](crate::write_band) of a bitmap whose rows begin at byte `start`.
    fn write_rows(&self, file: &Path, start: u64) -> Result<()>;
}

/// Does `life run` on a cluster.
pub fn run_on(cluster: Arc<dyn Cluster>, args: RunArgs) -> Result<()> {
    crate::run(&RunArgs { cluster: Some(cluster), ..args })
}

pub(crate) fn check_flags(args: &RunArgs, goal: Goal, output: Option<&Output>) -> Result<()> {
    let engine = args.engine.engine.name();
    let refusal = if args.cluster.is_none() {
        return Ok(());
    } else if matches!(goal, Goal::Stable { .. }) {
        "life-mpi does not offer --until stable; give -n N or --until GEN".into()
    } else if args.board.edges == Some(Edges::Open) {
        "life-mpi does not offer the open plane; give --edges dead or wrap".into()
    } else if engine != "auto" && !engine.starts_with("dense") {
        format!("life-mpi does not offer --engine {engine}; it steps with dense")
    } else if output.and_then(Output::picture) == Some(Kind::Gif) {
        "life-mpi does not offer a GIF; -o FILE.png draws the last board".into()
    } else {
        return Ok(());
    };
    Err(bad_usage(refusal))
}

/// The input, and the memory for any other file that has to be read.
pub(crate) fn open_input(args: &RunArgs) -> Result<(Input, MemoryBudget)> {
    let input = Input::describe(&args.board, SMALL_FILE).map_err(|error| explain(args, error))?;
    Ok((input, SMALL_FILE))
}

/// Adds the way out to an error that is due to [`SMALL_FILE`].
pub(crate) fn explain(args: &RunArgs, error: anyhow::Error) -> anyhow::Error {
    let is_out_of_memory = matches!(
        error.downcast_ref(),
        Some(life_formats::Error::Board { error: life_core::Error::OutOfMemory { .. }, .. })
    );
    if args.cluster.is_none() || !is_out_of_memory {
        return error;
    }
    anyhow!(
        "{error:#}; life-mpi takes a large board only as a binary PBM file that is not gzipped, \
         which `life run FILE -n 0 -o board.pbm` makes"
    )
}

pub(crate) fn check_board(args: &RunArgs, spec: &RunSpec, output: Option<&Output>) -> Result<()> {
    let is_unasked = output.is_some() && args.output.path.is_none() && args.output.to.is_none();
    let refusal = if args.cluster.is_none() {
        return Ok(());
    } else if spec.board.edges() == Edges::Open {
        "it lies on the open plane, which life-mpi does not offer; give it a board with --size WxH"
    } else if is_unasked && !is_small(&spec.board) {
        "it is too large to print unasked; add -o FILE, or --json for the summary alone"
    } else {
        return Ok(());
    };
    Err(bad_usage(format!("{}: {refusal}", spec.name)))
}

/// Refuses a checkpoint that the same command might not be able to resume from.
pub(crate) fn check_checkpoint(args: &RunArgs, board: &Board, writer: &BoardWriter) -> Result<()> {
    if args.cluster.is_none() || writer.is_shared() || is_small(board) {
        return Ok(());
    }
    Err(bad_usage("--checkpoint: for a board this large, life-mpi needs a .pbm file, without .gz"))
}

fn is_small(board: &Board) -> bool {
    // Rows are held in whole words, and macrocell holds them eight at a time.
    let Rect { width, height, .. } = board.bounds();
    width.next_multiple_of(64).saturating_mul(height.next_multiple_of(8)) <= SMALL_BOARD
}
