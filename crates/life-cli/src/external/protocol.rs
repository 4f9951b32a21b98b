//! The protocol: one line of JSON in each direction, with the board in the line or in a file.

use std::collections::HashMap;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result};
use life_conformance::Refusal::{self, Malformed, Unsupported};
use life_core::{B0, Board, Rect};
use life_formats::{Format, ReadOptions, WriteOptions};
use life_run::escape_control;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;

use super::child_scope::ChildScope;

/// How boards are passed to and from a program.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    Json,
    Pbm,
    /// Used only with our own engines, for boards that are open or nearly empty.
    Macrocell,
}

/// Where the program reads the board, and where it writes the result.
pub struct Files {
    pub input: PathBuf,
    pub output: PathBuf,
}

impl Files {
    pub fn new(scope: &ChildScope, extension: &str) -> Self {
        let path = |name| scope.path(name).with_extension(extension);
        Self { input: path("input"), output: path("output") }
    }

    /// Also removes the previous answer, which must not be mistaken for the next one.
    pub fn write_input(&self, board: &Board) -> Result<()> {
        let _ = fs::remove_file(&self.output);
        write_board(&self.input, board)
    }
}

impl Transport {
    /// Why this transport cannot carry `board`, if it cannot.
    pub fn unsupported_reason(self, board: &Board) -> Option<&'static str> {
        const MAX_JSON_CELLS: u64 = 1 << 24;
        const MAX_PBM_CELLS: u64 = 1 << 36;
        let cells = board.bounds().width.saturating_mul(board.bounds().height);
        Some(match self {
            Self::Json if cells > MAX_JSON_CELLS => "too large for JSON; it needs --transport pbm",
            Self::Pbm if cells > MAX_PBM_CELLS => "too large for a PBM file",
            Self::Pbm if cells == 0 => "a PBM file cannot hold a board with no cells",
            _ => return None,
        })
    }

    /// `None` if the boards go in the messages themselves.
    pub(super) fn files(self, scope: &ChildScope) -> Option<Files> {
        (self != Self::Json)
            .then(|| Files::new(scope, if self == Self::Macrocell { "mc" } else { "pbm" }))
    }
}

/// It has either a `board`, or the files `input` and `output`.
#[derive(Deserialize, Serialize)]
pub struct Request {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Box<RawValue>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output: Option<String>,
    width: u64,
    height: u64,
    pub generations: u64,
    pub rule: String,
    pub edges: String,
    /// Only for a rule with B0 that does not have the literal meaning.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub b0: Option<String>,
}

/// Makes the line of a request, and writes its input file if it has one.
pub(super) fn request(board: &Board, generations: u64, files: Option<&Files>) -> Result<Vec<u8>> {
    let (rows, input, output) = if let Some(files) = files {
        files.write_input(board)?;
        (None, Some(files.input.display().to_string()), Some(files.output.display().to_string()))
    } else {
        let (mut rows, mut options) = (Vec::new(), WriteOptions::new(Format::Json));
        options.style.booleans = true;
        life_formats::write_with(&mut rows, board, &options)?;
        (Some(RawValue::from_string(String::from_utf8(rows)?)?), None, None)
    };
    let Rect { width, height, .. } = board.bounds();
    let (rule, edges) = (board.rule().to_string(), board.edges().to_string());
    let b0 = (board.rule().has_b0() && board.b0() != B0::Literal).then(|| board.b0().to_string());
    let request =
        Request { board: rows, input, output, width, height, generations, rule, edges, b0 };
    Ok((serde_json::to_string(&request)? + "\n").into())
}

pub struct Reply {
    pub board: Board,
    /// The time from sending the request to receiving the end of the reply.
    pub elapsed: Duration,
    /// This and the next two are as the program reports them.
    pub seconds: Option<f64>,
    pub threads: Option<u64>,
    pub backend: Option<String>,
    /// Whether an adapter's function changed its board, and returned none.
    pub is_in_place: bool,
}

/// The line that an adapter writes, if it is given `--ready`, when it has loaded the user's file.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Ready {
    /// Whether the file has the function.
    pub found: bool,
    pub warnings: Vec<String>,
    /// The only size that the function's type allows, or zeros.
    pub width: u64,
    pub height: u64,
}

/// A line that holds a JSON object. Each value is parsed only when it is needed.
pub(super) struct ReplyLine<'a> {
    line: &'a [u8],
    fields: HashMap<String, &'a RawValue>,
}

impl<'a> ReplyLine<'a> {
    pub fn parse(line: &'a [u8]) -> Result<Self, Refusal> {
        let why = || format!("this line on stdout is not a JSON object: {}", excerpt(line));
        Ok(Self { line, fields: serde_json::from_slice(line).map_err(|_| Malformed(why()))? })
    }

    pub fn to_reply(&self, files: Option<&Files>, elapsed: Duration) -> Result<Reply, Refusal> {
        // `null` and `false` count as absent.
        let value = |key| {
            let value = serde_json::from_str(self.fields.get(key)?.get()).ok();
            value.filter(|value| ![Value::Null, Value::Bool(false)].contains(value))
        };
        let text = |key| {
            value(key).map(|value| excerpt(value.as_str().unwrap_or(&value.to_string()).as_bytes()))
        };
        if let Some(why) = text("unsupported") {
            return Err(Unsupported(why));
        } else if let Some(error) = text("error").filter(|error| !error.is_empty()) {
            return Err(Refusal::Error(error));
        }
        let board = match (files, self.fields.get("board")) {
            (Some(files), _) => read_board(&files.output)?,
            (None, Some(rows)) => {
                let rows = rows.get().as_bytes();
                let options = ReadOptions::default().with_format(Format::Json);
                let invalid = |why| Malformed(format!("its board is {} ({why})", excerpt(rows)));
                life_formats::read_with(rows, &options).map_err(invalid)?.board
            }
            (None, None) => {
                return Err(Malformed(format!("no \"board\" in {}", excerpt(self.line))));
            }
        };
        let positive = |key| value(key)?.as_f64().filter(|&number| number > 0.0);
        let threads = positive("threads").map(|threads| threads as u64);
        let (seconds, backend) = (positive("seconds"), text("backend"));
        let is_in_place = value("in_place").is_some();
        Ok(Reply { board, elapsed, seconds, threads, backend, is_in_place })
    }
}

/// Writes a temporary file: PBM with no comments, or RLE, according to the extension.
pub fn write_board<'a>(path: &Path, board: impl Into<life_core::View<'a>>) -> Result<()> {
    let write = || {
        let mut options = WriteOptions::for_path(path).context("it has no known extension")?;
        (options.style.bare_pbm, options.allow_mostly_dead) = (true, true);
        // Remove the old file first, since ext4 flushes a truncated file to disk when it is closed.
        let _ = fs::remove_file(path);
        anyhow::Ok(life_formats::write_with(File::create_new(path)?, board, &options)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Reads a program's output file, in the format that the extension names.
pub fn read_board(path: &Path) -> Result<Board, Refusal> {
    // Opening a named pipe would block for ever.
    if !path.is_file() {
        return Err(Malformed("it wrote no output file".into()));
    }
    let mut options = ReadOptions::default().with_memory(life_run::free_memory());
    options.format = WriteOptions::for_path(path).map(|written| written.format);
    let pattern = life_formats::open_with(path, &options);
    Ok(pattern.map_err(|error| Malformed(format!("its output file: {error}")))?.board)
}

/// The start of a program's output, with control characters escaped.
fn excerpt(bytes: &[u8]) -> String {
    const MAX_BYTES: usize = 120;
    let text =
        escape_control(String::from_utf8_lossy(bytes[..bytes.len().min(MAX_BYTES)].trim_ascii()));
    if bytes.len() > MAX_BYTES { text + "…" } else { text }
}
