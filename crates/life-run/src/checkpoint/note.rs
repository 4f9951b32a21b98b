//! The comment that ties a checkpoint to its run.
//!
//! ```text
//! life checkpoint start=0 input=3f9c0a1e5b7d2c48 flags=9a41c07d66e0b215
//! ```
//!
//! If rows of `--stats` could not be written, each follows in a comment of its own, such as
//! `life row 4000,161`, so that the resumed run can write them.
//!
//! A later release must work out the same hashes, or it would refuse the checkpoints of this one.

use std::fmt;

use anyhow::Result;
use life_core::{Board, Rect};
use life_formats::Metadata;
use serde_json::json;
use sha2::{Digest, Sha256};

use crate::args::flags::{BoardArgs, RunArgs};
use crate::goal::Goal;
use crate::input::fingerprint::fingerprint;
use crate::run::driver::Stability;
use crate::stats::Row;

const PREFIX: &str = "life checkpoint ";
const ROW_PREFIX: &str = "life row ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct CheckpointNote {
    /// The generation that the run began at.
    pub start: u64,
    /// A hash of the board that it began with.
    pub input: String,
    /// A hash of the flags that say what it does, for when that board has been overwritten.
    pub flags: String,
    /// What `--until stable` came to, once it has ended.
    pub repeats: Stability,
    /// The rows of `--stats` that may not be in its file.
    pub unsaved_rows: Vec<Row>,
}

impl CheckpointNote {
    /// Finds the note among the comments, and takes it out: it is true of that file only.
    pub fn take_from(metadata: &mut Metadata) -> Option<Self> {
        let mut notes = metadata.comments.iter().map(|comment| Self::parse(comment)).enumerate();
        let (index, note) = notes.find(|(_, note)| note.is_some())?;
        metadata.comments.remove(index);
        let row = |comment: &str| Row::parse(comment.strip_prefix(ROW_PREFIX)?);
        let rows = metadata.comments.extract_if(.., |comment| row(comment).is_some());
        Some(Self { unsaved_rows: rows.filter_map(|comment| row(&comment)).collect(), ..note? })
    }

    /// Makes this the first comment, in place of any other note.
    pub fn put_in(&self, metadata: &mut Metadata) {
        Self::take_from(metadata);
        let rows = self.unsaved_rows.iter().map(|row| format!("{ROW_PREFIX}{row}"));
        metadata.comments.splice(..0, [self.to_string()].into_iter().chain(rows));
    }

    fn parse(comment: &str) -> Option<Self> {
        let fields =
            comment.strip_prefix(PREFIX)?.split(' ').filter_map(|word| word.split_once('='));
        let field = |name| fields.clone().find(|&(key, _)| key == name).map(|(_, value)| value);
        let repeats = match field("period") {
            None => Stability::NotAsked,
            Some("none") => Stability::NotYet,
            Some(period) => Stability::Repeats {
                since: field("since")?.parse().ok()?,
                period: period.parse().ok()?,
            },
        };
        let (input, flags) = (field("input")?.into(), field("flags")?.into());
        let start = field("start")?.parse().ok()?;
        Some(Self { start, input, flags, repeats, unsaved_rows: Vec::new() })
    }
}

impl fmt::Display for CheckpointNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}start={} input={} flags={}", self.start, self.input, self.flags)?;
        match self.repeats {
            Stability::NotAsked => Ok(()),
            Stability::NotYet => write!(f, " period=none"),
            Stability::Repeats { since, period } => write!(f, " period={period} since={since}"),
        }
    }
}

/// A hash of a run's first board.
pub(super) fn hash_of_input(board: &Board, args: &RunArgs) -> Result<String> {
    let Rect { x, y, width, height } = board.bounds();
    let (rule, edges) = (board.rule().to_string(), board.edges().to_string());
    let facts = json!([x, y, width, height, rule, edges, board.generation()]);
    let mut sha = Sha256::new_with_prefix(facts.to_string());
    match (args.board.soup, &args.cluster) {
        (Some(density), _) => {
            sha.update([density.to_bits(), args.board.seed()].map(u64::to_le_bytes).as_flattened());
        }
        (None, Some(cluster)) => {
            sha.update(cluster.fingerprint(board, args.board.file.as_deref())?.to_le_bytes())
        }
        (None, None) => sha.update(fingerprint(board)?.to_le_bytes()),
    }
    Ok(shortened(sha))
}

/// The engine, the threads and the outputs change no cell, and are left out.
pub(super) fn hash_of_flags(args: &RunArgs, goal: Goal, is_the_input: bool) -> String {
    let goal = match goal {
        Goal::Steps(steps) => json!(["steps", steps]),
        Goal::Generation(generation) => json!(["until", generation]),
        Goal::Stable { limit } => json!(["stable", limit]),
    };
    let BoardArgs { size, at, edges, rule, .. } = args.board;
    let (edges, rule) = (edges.map(|edges| edges.to_string()), rule.map(|rule| rule.to_string()));
    shortened(Sha256::new_with_prefix(
        json!([goal, size, at, edges, rule, is_the_input]).to_string(),
    ))
}

fn shortened(sha: Sha256) -> String {
    format!("{:.16x}", sha.finalize())
}
