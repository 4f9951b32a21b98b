//! What `life run` offers and `life-mpi` does not.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use life_core::{Board, CellStorage, Edges, MemoryBudget, Rect, Surface};
use life_fast::Dense;
use life_render::PictureFormat;
use life_run::{EngineOptions, Goal, RunOptions, bad_usage};

/// The memory for a file that one rank has to read whole, which is any but a binary bitmap.
pub const SMALL_FILE: MemoryBudget = MemoryBudget::bytes(64 << 20);

/// A board with no more cells than this is within [`SMALL_FILE`], whatever its format and cells.
const SMALL_BOARD: u64 = 1 << 24;

/// The ranks step in lockstep, so each must take a steady time, as only a dense engine does.
pub fn use_dense_engine(options: &mut EngineOptions) -> Result<()> {
    match options.engine.cell_storage() {
        CellStorage::Dense => {}
        CellStorage::Adaptive => options.engine = Arc::new(Dense::new()),
        _ => {
            let name = options.engine.name();
            return Err(bad_usage(format!(
                "life-mpi does not offer --engine {name}; it steps with dense"
            )));
        }
    }
    options.is_default = false;
    Ok(())
}

/// `edges` are those that the flags ask for.
pub fn check_options(options: &RunOptions, edges: Option<Edges>) -> Result<()> {
    let picture = options.output.as_ref().and_then(|output| output.file.picture_format());
    let problem = if matches!(options.goal, Goal::Stable { .. }) {
        "life-mpi does not offer --until stable; give -n N or --until GEN"
    } else if edges == Some(Edges::Open) {
        "life-mpi does not offer the open plane; give --edges dead or wrap"
    } else if let Some(Edges::Surface(surface)) = edges {
        return Err(refuse_surface(surface));
    } else if picture == Some(PictureFormat::Gif) {
        "life-mpi does not offer a GIF; -o FILE.png draws the last board"
    } else {
        return Ok(());
    };
    Err(bad_usage(problem))
}

pub fn check_board(board: &Board, is_printed_by_default: bool) -> Result<()> {
    let problem = if board.edges() == Edges::Open {
        "it lies on the open plane, which life-mpi does not offer; give it a board with --size WxH"
    } else if let Edges::Surface(surface) = board.edges() {
        return Err(refuse_surface(surface));
    } else if board
        .quadtree()
        .is_some_and(|tree| tree.exact_population() / 8 > SMALL_FILE.limit().into())
    {
        "it has too many live cells to send to the ranks; `life run` steps it as a tree"
    } else if is_printed_by_default && !is_small(board) {
        "it is too large to print unasked; add -o FILE, or --json for the summary alone"
    } else {
        return Ok(());
    };
    Err(bad_usage(problem))
}

fn refuse_surface(surface: Surface) -> anyhow::Error {
    bad_usage(format!("life-mpi does not offer the grid {surface}; `life run` does"))
}

/// Refuses a checkpoint that one rank would have to read whole, if it might be over [`SMALL_FILE`].
pub fn check_checkpoint(board: &Board, is_read_by_each_rank: bool) -> Result<()> {
    let problem = "--checkpoint: for a board this large, life-mpi needs a .pbm file, without .gz";
    if is_read_by_each_rank || is_small(board) { Ok(()) } else { Err(bad_usage(problem)) }
}

/// If a file could not be read within [`SMALL_FILE`], adds to the error how to convert it.
pub fn explain_large_file(error: anyhow::Error) -> anyhow::Error {
    match error.downcast_ref() {
        Some(life_formats::Error::Board {
            error: life_core::Error::OutOfMemory { .. }, ..
        }) => {
            anyhow!(
                "{error:#}; life-mpi takes a large board only as a binary PBM file that is not \
                 gzipped, which `life run FILE -n 0 -o board.pbm` makes"
            )
        }
        _ => error,
    }
}

fn is_small(board: &Board) -> bool {
    // Rows are held in whole words, and macrocell holds them eight at a time.
    let Rect { width, height, .. } = board.bounds();
    width.next_multiple_of(64).saturating_mul(height.next_multiple_of(8)) <= SMALL_BOARD
}
