//! The protocol: one JSON object a line each way, with the board in it or in a file beside it.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use life_conformance::Refusal::{self, Malformed, Unsupported};
use life_core::{Board, Edges, Rect};
use life_formats::{Format, ReadOptions, WriteOptions};
use life_run::escape_control;
use serde_json::value::RawValue;
use serde_json::{Value, json};

use super::{ChildScope, Process};

/// How the cells travel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Transport {
    Json,
    Pbm,
    /// Only to our own engines, for boards that are open or nearly empty.
    Rle,
}

impl Transport {
    /// Why this board cannot go this way, if it cannot.
    pub fn unsupported_reason(self, board: &Board) -> Option<&'static str> {
        const MOST_JSON_CELLS: u64 = 1 << 24;
        const MOST_PBM_CELLS: u64 = 1 << 36;
        let cells = board.bounds().width.saturating_mul(board.bounds().height);
        Some(match self {
            Self::Json | Self::Pbm if board.edges() == Edges::Open => {
                "the protocol has no open plane"
            }
            Self::Json if cells > MOST_JSON_CELLS => "too large for JSON; it needs --transport pbm",
            Self::Pbm if cells > MOST_PBM_CELLS => "too large for a PBM file",
            Self::Pbm if cells == 0 => "a PBM file cannot hold a board with no cells",
            _ => return None,
        })
    }
}

pub struct Program<'a> {
    /// What to call it, safe to print.
    pub name: String,
    /// The flags that name it to `life verify`.
    pub flags: Vec<String>,
    pub transport: Transport,
    /// The end of its stderr when it last failed.
    pub stderr_tail: String,
    /// Whether it has ever sent a JSON object.
    pub has_replied: bool,
    words: Vec<OsString>,
    scope: &'a ChildScope,
    process: Option<Process>,
}

pub struct Reply {
    pub board: Board,
    /// From the sending of the request to the end of the reply.
    pub elapsed: Duration,
    /// These three are as the program tells them.
    pub seconds: Option<f64>,
    pub threads: Option<u64>,
    pub backend: Option<String>,
}

impl<'a> Program<'a> {
    /// `words` are its command line. It starts when it is first asked.
    pub fn new(
        name: &str,
        words: Vec<OsString>,
        transport: Transport,
        scope: &'a ChildScope,
    ) -> Self {
        let (name, flags, stderr_tail) = (escape_control(name), Vec::new(), String::new());
        Self {
            name,
            flags,
            transport,
            stderr_tail,
            has_replied: false,
            words,
            scope,
            process: None,
        }
    }

    /// What is the program's fault comes back as a [`Refusal`]. Unless that is only a declining, the
    /// program is ended, and starts afresh when it is next asked.
    pub fn step(&mut self, board: &Board, generations: u64, limit: Duration) -> Result<Reply> {
        let outcome = self.exchange(board, generations, limit);
        if let Err(error) = &outcome
            && !matches!(error.downcast_ref(), Some(Unsupported(_)))
        {
            self.stderr_tail =
                self.process.take().map(Process::kill_and_read_stderr).unwrap_or_default();
        }
        outcome
    }

    pub fn process(&self) -> Option<&Process> {
        self.process.as_ref()
    }

    pub fn stop(&mut self) {
        self.process = None;
    }

    fn exchange(&mut self, board: &Board, generations: u64, limit: Duration) -> Result<Reply> {
        let request = self.request(board, generations)?;
        let process = match &mut self.process {
            Some(process) => process,
            absent => {
                let started = Process::start(Command::new(&self.words[0]).args(&self.words[1..]));
                absent.insert(
                    started.with_context(|| format!("cannot start {}", self.words[0].display()))?,
                )
            }
        };
        if process.has_unread_output() {
            bail!(Malformed("it wrote more than one line for a request; debug on stderr".into()));
        }
        // Room for the board with spaces, and for any other keys.
        let most_bytes = 4 * request.len() + (1 << 20);
        let start = Instant::now();
        process.send(request);
        let line = process.read_line(start, limit, most_bytes)?;
        self.understand(&line, start.elapsed())
    }

    fn request(&self, board: &Board, generations: u64) -> Result<Vec<u8>> {
        let Rect { width, height, .. } = board.bounds();
        if let Some(why) = self.transport.unsupported_reason(board) {
            bail!(Unsupported(why.into()));
        }
        let mut line = Vec::new();
        match self.transport {
            Transport::Json => {
                let mut options = WriteOptions::new(Format::Json);
                options.style.booleans = true;
                line.extend(b"{\"board\":");
                life_formats::write_with(&mut line, board, &options)?;
                line.truncate(line.trim_ascii_end().len());
            }
            Transport::Pbm | Transport::Rle => {
                let [input, output] = self.files();
                write_board(&input, board)?;
                // Last time's answer must not pass for this time's.
                let _ = fs::remove_file(&output);
                let [input, output] = [input, output].map(|path| json!(path.to_string_lossy()));
                write!(line, r#"{{"input":{input},"output":{output}"#)?;
            }
        }
        let (rule, edges) = (board.rule(), board.edges());
        write!(line, r#","width":{width},"height":{height},"generations":{generations}"#)?;
        writeln!(line, r#","rule":"{rule}","edges":"{edges}"}}"#)?;
        Ok(line)
    }

    fn files(&self) -> [std::path::PathBuf; 2] {
        let extension = if self.transport == Transport::Rle { "rle" } else { "pbm" };
        ["input", "output"].map(|name| self.scope.path(name).with_extension(extension))
    }

    fn understand(&mut self, line: &[u8], elapsed: Duration) -> Result<Reply> {
        let Ok(keys) = serde_json::from_slice::<HashMap<String, &RawValue>>(line) else {
            bail!(Malformed(format!("this line on stdout is no JSON object: {}", excerpt(line))));
        };
        self.has_replied = true;
        let value = |key| {
            let value = serde_json::from_str(keys.get(key)?.get()).ok();
            value.filter(|value| ![Value::Null, Value::Bool(false)].contains(value))
        };
        let text = |key| {
            value(key).map(|value| excerpt(value.as_str().unwrap_or(&value.to_string()).as_bytes()))
        };
        if let Some(why) = text("unsupported") {
            bail!(Unsupported(why));
        } else if let Some(error) = text("error").filter(|error| !error.is_empty()) {
            bail!(Refusal::Error(error));
        }
        let board = match (self.transport, keys.get("board")) {
            (Transport::Json, Some(board)) => {
                let options = ReadOptions::default().with_format(Format::Json);
                let pattern = life_formats::read_with(board.get().as_bytes(), &options);
                let start = excerpt(board.get().as_bytes());
                pattern.map_err(|error| Malformed(format!("its board is {start} ({error})")))?.board
            }
            (Transport::Json, None) => {
                bail!(Malformed(format!("no \"board\" in {}", excerpt(line))))
            }
            _ => read_board(&self.files()[1])?,
        };
        let number =
            |key| value(key).as_ref().and_then(Value::as_f64).filter(|&number| number > 0.0);
        let (seconds, threads) =
            (number("seconds"), number("threads").map(|threads| threads as u64));
        Ok(Reply { board, elapsed, seconds, threads, backend: text("backend") })
    }
}

/// Writes a scratch file, as a bitmap with no comments or as RLE, by its extension.
pub fn write_board<'a>(path: &Path, board: impl Into<life_core::View<'a>>) -> Result<()> {
    let write = || {
        let mut options = WriteOptions::for_path(path).context("it has no known extension")?;
        (options.style.bare_pbm, options.allow_mostly_dead) = (true, true);
        // Truncating a file makes ext4 flush it when it is closed.
        let _ = fs::remove_file(path);
        anyhow::Ok(life_formats::write_with(File::create_new(path)?, board, &options)?)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// Reads such a file.
pub fn read_board(path: &Path) -> Result<Board, Refusal> {
    // To open a named pipe would wait for ever.
    if !path.is_file() {
        return Err(Malformed("it wrote no output file".into()));
    }
    let mut options = ReadOptions::default().with_memory(life_run::memory_budget());
    options.format = WriteOptions::for_path(path).map(|written| written.format);
    let pattern = life_formats::open_with(path, &options);
    Ok(pattern.map_err(|error| Malformed(format!("its output file: {error}")))?.board)
}

/// The start of a program's text, safe to print.
fn excerpt(bytes: &[u8]) -> String {
    const MOST: usize = 120;
    let text = escape_control(String::from_utf8_lossy(bytes[..bytes.len().min(MOST)].trim_ascii()));
    if bytes.len() > MOST { text + "…" } else { text }
}
