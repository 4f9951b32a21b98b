//! The comment that ties a checkpoint to its run.
//!
//! ```text
//! life checkpoint start=0 input=3f9c0a1e5b7d2c48 flags=9a41c07d66e0b215
//! ```
//!
//! If rows of `--stats` could not be written, each follows in a comment of its own, such as
//! `life row 4000,161`, so that the resumed run can write them.

use std::fmt;

use life_formats::Metadata;

use crate::goal::Stability;
use crate::stats::Row;

const PREFIX: &str = "life checkpoint ";
const ROW_PREFIX: &str = "life row ";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CheckpointNote {
    /// The generation that the run began at.
    pub start: u64,
    /// A hash of the board that it began with.
    pub input: String,
    /// A hash of its flags, which identifies the run once that board has been overwritten.
    pub flags: String,
    /// The result of `--until stable`, once the search has ended.
    pub stability: Stability,
    /// The rows of `--stats` that may be missing from the statistics file.
    pub unsaved_rows: Vec<Row>,
}

impl CheckpointNote {
    /// Removes the note from the comments, so that it is not copied to an output, and returns it.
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
        let stability = match field("period") {
            None => Stability::Unknown,
            Some("none") => Stability::NoRepeat,
            Some(period) => Stability::Repeats {
                since: field("since")?.parse().ok()?,
                period: period.parse().ok()?,
            },
        };
        let (input, flags) = (field("input")?.into(), field("flags")?.into());
        let start = field("start")?.parse().ok()?;
        Some(Self { start, input, flags, stability, unsaved_rows: Vec::new() })
    }
}

impl fmt::Display for CheckpointNote {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{PREFIX}start={} input={} flags={}", self.start, self.input, self.flags)?;
        match self.stability {
            Stability::Unknown => Ok(()),
            Stability::NoRepeat => write!(f, " period=none"),
            Stability::Repeats { since, period } => write!(f, " period={period} since={since}"),
        }
    }
}
