//! `life info`: what a file holds, without loading it into an engine.

use std::path::PathBuf;

use anyhow::{Context, Result};
use clap::Args;
use life_core::{Edges, Rect};
use life_formats::{Format, WriteOptions};
use life_run::{BoardSummary, Input, InputInfo, free_memory, print_stdout, trimmed, values};
use serde::Serialize;

use crate::report::{json_line, labelled_lines};

/// The flags of `life info`.
#[derive(Args)]
pub struct InfoArgs {
    /// The board, in any format; - is standard input
    file: Option<PathBuf>,

    /// The format of FILE [default: detected from its content]
    #[arg(long, value_name = "FORMAT", value_parser = values::format_to_read())]
    #[arg(hide_possible_values = true)]
    from: Option<Format>,

    /// Print one JSON object
    #[arg(long)]
    json: bool,

    /// Skip the digest, which takes time in proportion to the board's area
    #[arg(long)]
    no_digest: bool,
}

#[derive(Serialize)]
struct Info {
    #[serde(flatten)]
    board: BoardSummary,
    #[serde(flatten)]
    stepping: NoStepping,
    format: &'static str,
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    digest: Option<String>,
}

/// The other keys of a run's summary, which are null here.
#[derive(Default, Serialize)]
struct NoStepping {
    engine: (),
    threads: (),
    seconds: (),
    cell_updates_per_second: (),
}

pub fn info(args: &InfoArgs) -> Result<()> {
    let Input { board, info } = Input::read(args.file.as_deref(), args.from, free_memory())?;
    let InputInfo { name, format, write_options: WriteOptions { metadata, .. }, is_huge, .. } =
        info;
    let board = trimmed(board).with_context(|| name.clone())?;
    let mut info = Info {
        board: BoardSummary::new((&board).into()).with_context(|| name.clone())?,
        stepping: NoStepping::default(),
        format: format.name(),
        name: metadata.name,
        author: metadata.author,
        comments: metadata.comments,
        digest: None,
    };
    if !args.json {
        // The digest can take many seconds, so the rest is shown first.
        print_stdout(info.to_text(board.edges()).as_bytes())?;
    }

    let file_bytes = args.file.as_ref().and_then(|path| path.metadata().ok()).map(|m| m.len());
    if !args.no_digest && (format == Format::Pbm || is_worth_hashing(board.bounds(), file_bytes)) {
        info.digest = Some(life_formats::digest(&board).context(name)?);
    } else if !args.no_digest && is_huge {
        info.digest = Some(life_formats::tree_digest(&board).context(name)?);
    }
    if args.json {
        print_stdout(json_line(&info)?.as_bytes())?;
    } else if !args.no_digest {
        let digest = info.digest.as_deref().unwrap_or("none: the box is too large to hash");
        print_stdout(labelled_lines([("digest", Some(digest.into()))]).as_bytes())?;
    }
    Ok(())
}

/// Whether hashing this box takes a few seconds at most, or not much longer than reading did.
fn is_worth_hashing(bounds: Rect, file_bytes: Option<u64>) -> bool {
    const BYTES_IN_A_FEW_SECONDS: u64 = 2 << 30;
    /// However short a row is, it costs as much as this many bytes.
    const SHORTEST_ROW: u64 = 32;
    let bytes = bounds.width.div_ceil(8).max(SHORTEST_ROW).saturating_mul(bounds.height);
    let most = BYTES_IN_A_FEW_SECONDS.max(8 * file_bytes.unwrap_or(0));
    (bounds.is_empty() || bytes <= most) && bounds.check_sides().is_ok()
}

impl Info {
    fn to_text(&self, edges: Edges) -> String {
        let BoardSummary { x, y, width, height, generation, population, .. } = self.board;
        let has_position = !edges.is_finite() || (x, y) != (0, 0);
        let fields = [
            ("name", self.name.clone()),
            ("author", self.author.clone()),
            ("format", Some(self.format.into())),
            ("size", Some(format!("{width}x{height}"))),
            ("position", has_position.then(|| format!("{x},{y}"))),
            ("population", Some(population.to_string())),
            ("rule", Some(self.board.rule.clone())),
            ("edges", Some(edges.to_string())),
            ("b0", self.board.b0.clone()),
            ("generation", Some(generation.to_string())),
        ];
        labelled_lines(fields)
    }
}
