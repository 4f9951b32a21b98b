//! An external engine: a process that is started on demand, and restarted after a failure.

use std::ffi::OsString;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};
use life_conformance::Refusal::{Malformed, Unsupported};
use life_core::Board;
use life_run::escape_control;

use super::child_scope::ChildScope;
use super::process::Process;
use super::protocol::{self, Reply, ReplyLine, Transport};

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
        let (name, flags, stderr_tail) = (escape_control(name), Vec::new(), String::new());
        Self { name, flags, transport, stderr_tail, has_replied: false, argv, scope, process: None }
    }

    /// Has the program step a board. An error that is the program's fault is a
    /// [`Refusal`](life_conformance::Refusal). Any error but `Unsupported` kills the process.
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
        if let Some(why) = self.transport.unsupported_reason(board) {
            bail!(Unsupported(why.into()));
        }
        let files = self.transport.files(self.scope);
        let request = protocol::request(board, generations, files.as_ref())?;
        let process = match &mut self.process {
            Some(process) => process,
            absent => {
                let started = Process::start(Command::new(&self.argv[0]).args(&self.argv[1..]));
                let context = || format!("cannot start {}", self.argv[0].display());
                absent.insert(started.with_context(context)?)
            }
        };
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
