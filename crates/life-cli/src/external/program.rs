//! An external engine: a process that is started on demand, and restarted after a failure.

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use life_conformance::Refusal::{self, Malformed, Unsupported};
use life_conformance::{Answer, Case};
use life_core::{Board, Edges, Rect};
use life_run::escape_control;
use serde::Serialize;

use super::child_scope::ChildScope;
use super::process::Process;
use super::protocol::{self, Ready, Reply, ReplyLine, Transport};

/// The least time that an adapter gets to load the user's file.
const LOADING_TIME: Duration = Duration::from_secs(60);
/// What a process gets on top of the limit for its first answer to a case. A command has to start
/// in that time, and a function may be compiled at its first call.
const FIRST_ANSWER_TIME: Duration = Duration::from_secs(10);

/// The user's file does not compile, or does not load.
#[derive(Debug, thiserror::Error)]
#[error("{why}")]
pub(super) struct CannotRun {
    pub why: String,
    pub stderr: String,
}

#[derive(Debug, thiserror::Error)]
#[error("the function is no longer in the file")]
pub(super) struct NoSuchFunction {
    pub warnings: Vec<String>,
}

/// What was found in a source file.
#[derive(Clone, Serialize)]
pub struct Found {
    pub function: String,
    pub cells: Option<&'static str>,
    #[serde(skip)]
    pub description: String,
    /// Whether it is given lists, though its file also uses numpy.
    #[serde(skip)]
    pub may_want_numpy: bool,
}

/// The sizes of board that a function's parameters allow.
#[derive(Clone, Copy)]
pub(super) enum Sizes {
    Any,
    Squares,
    Only(u64, u64),
}

pub struct Program<'a> {
    /// The name in messages, with control characters escaped.
    pub name: String,
    /// The flags that select this program in `life verify`.
    pub flags: Vec<String>,
    pub transport: Transport,
    /// The last lines of stderr, from the latest failure.
    pub stderr_tail: String,
    /// Whether the program has ever sent a JSON object.
    pub has_replied: bool,
    /// `None` until the first request, and after a failure. The next request then starts it.
    pub process: Option<Process>,
    pub found: Option<Found>,
    pub takes_open_plane: bool,
    /// Whether it writes a [`Ready`] line when it has started.
    pub(super) is_adapter: bool,
    pub(super) sizes: Sizes,
    /// What the adapter said about loading the file.
    pub(super) warnings: Vec<String>,
    /// The folder to run in, if not the current one.
    pub(super) folder: Option<PathBuf>,
    argv: Vec<OsString>,
    scope: &'a ChildScope,
}

impl<'a> Program<'a> {
    pub fn new(
        name: &str,
        argv: Vec<OsString>,
        transport: Transport,
        scope: &'a ChildScope,
    ) -> Self {
        Self {
            name: escape_control(name),
            flags: Vec::new(),
            transport,
            stderr_tail: String::new(),
            has_replied: false,
            process: None,
            found: None,
            takes_open_plane: false,
            is_adapter: false,
            sizes: Sizes::Any,
            warnings: Vec::new(),
            folder: None,
            argv,
            scope,
        }
    }

    pub fn only_size(&self) -> Option<(u64, u64)> {
        if let Sizes::Only(width, height) = self.sizes { Some((width, height)) } else { None }
    }

    /// Why the program is not sent this board, if it is not.
    pub fn unsupported_reason(&self, board: &Board) -> Option<String> {
        let Rect { width, height, .. } = board.bounds();
        let carries_open_plane = self.takes_open_plane || self.transport == Transport::Macrocell;
        match self.sizes {
            _ if board.edges() == Edges::Open && !carries_open_plane => {
                Some("it takes no open plane".into())
            }
            _ if board.edges() != Edges::Open
                && !board.edges().is_finite()
                && self.transport != Transport::Macrocell =>
            {
                Some("it takes no tube or strip".into())
            }
            Sizes::Squares if width != height => Some("it takes only squares".into()),
            Sizes::Only(x, y) if (x, y) != (width, height) => {
                Some(format!("it takes only {x}x{y}"))
            }
            _ => self.transport.unsupported_reason(board).map(Into::into),
        }
    }

    /// The answer to a case, and whether the function worked in place. The default `timeout` grows
    /// with the case.
    pub fn answer(&mut self, case: &Case, timeout: Option<Duration>) -> (Answer, bool) {
        let cells = case.frame().width * case.frame().height;
        let default =
            Duration::from_secs(10) + Duration::from_micros(20 * cells * case.generations());
        let extra = if self.process.is_none() { FIRST_ANSWER_TIME } else { Duration::ZERO };
        let limit = timeout.unwrap_or(default).saturating_add(extra);
        // On the open plane, the board is sent with all the room that the pattern can reach.
        let board = case.to_board().with_bounds(case.frame()).map_err(Into::into);
        let reply = match board.and_then(|board| self.step(&board, case.generations(), limit)) {
            Ok(reply) => reply,
            Err(error) => {
                let aborted = |error: anyhow::Error| Refusal::Aborted(format!("{error:#}"));
                return (Err(error.downcast().unwrap_or_else(aborted)), false);
            }
        };
        // A board of the wrong size is drawn in the report, unless it is far too large.
        let Rect { width, height, .. } = reply.board.bounds();
        let answer = if width.max(1).saturating_mul(height) > 4 * cells + 1024 {
            Err(Malformed(format!("its board is {width}x{height}")))
        } else {
            reply.board.to_grid().map_err(|error| Malformed(error.to_string()))
        };
        (answer, reply.is_in_place)
    }

    /// Starts the process if it is not running, and waits for an adapter to load the user's file.
    pub fn start(&mut self, timeout: Option<Duration>) -> Result<()> {
        if self.process.is_some() {
            return Ok(());
        }
        let mut command = Command::new(&self.argv[0]);
        if let Some(folder) = &self.folder {
            command.current_dir(folder);
        }
        let started = Process::start(command.args(&self.argv[1..]));
        let mut process =
            started.with_context(|| format!("cannot start {}", self.argv[0].display()))?;
        if self.is_adapter {
            let limit = timeout.unwrap_or_default().max(LOADING_TIME);
            let ready = process.read_line(Instant::now(), limit, 1 << 20).and_then(|line| {
                serde_json::from_slice::<Ready>(&line)
                    .map_err(|_| Malformed("it wrote to stdout".into()))
            });
            let Ready { found, warnings, width, height } = match ready {
                Ok(ready) => ready,
                Err(refusal) => {
                    let stderr = process.kill_and_read_stderr();
                    bail!(CannotRun { why: format!("while it was loading, it {refusal}"), stderr });
                }
            };
            if !found {
                bail!(NoSuchFunction { warnings });
            } else if width > 0 {
                self.sizes = Sizes::Only(width, height);
            }
            self.warnings = warnings;
        }
        self.process = Some(process);
        Ok(())
    }

    /// Has the program step a board. An error that is the program's fault is a
    /// [`Refusal`]. Any error but `Unsupported` kills the process.
    pub fn step(&mut self, board: &Board, generations: u64, limit: Duration) -> Result<Reply> {
        let outcome = self.exchange(board, generations, limit);
        if let Err(error) = &outcome
            && !matches!(error.downcast_ref(), Some(Unsupported(_)))
        {
            let tail = self.process.take().map(Process::kill_and_read_stderr);
            self.stderr_tail = tail.unwrap_or_default();
        }
        outcome
    }

    fn exchange(&mut self, board: &Board, generations: u64, limit: Duration) -> Result<Reply> {
        if let Some(why) = self.unsupported_reason(board) {
            bail!(Unsupported(why));
        }
        let files = self.transport.files(self.scope);
        let request = protocol::request(board, generations, files.as_ref())?;
        self.start(Some(limit))?;
        let process = self.process.as_mut().expect("it has just been started");
        if process.has_unread_output() {
            let why = "it wrote more than one line for a request; send debug output to stderr";
            bail!(Malformed(why.into()));
        }
        // Room for the board with spaces, and for any other keys.
        let max_bytes = 4 * request.len() + (1 << 20);
        let start = Instant::now();
        process.send(request);
        let line = process.read_line(start, limit, max_bytes)?;
        let elapsed = start.elapsed();
        let line = ReplyLine::parse(&line)?;
        self.has_replied = true;
        Ok(line.to_reply(files.as_ref(), elapsed)?)
    }
}
