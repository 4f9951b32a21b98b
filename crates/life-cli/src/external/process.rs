//! A child process that is trusted in nothing. Each of its pipes has a thread, so that none blocks.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use life_conformance::Refusal;
use life_run::escape_control;

use super::child_scope::lock_children;
use super::process_tree::{self, ProcessGroup};

const TICK: Duration = Duration::from_millis(50);
/// How long a program has to end, once it has lost its input or closed its output.
const GRACE: Duration = Duration::from_secs(1);

pub struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    stdin: Option<Sender<Vec<u8>>>,
    stdout: Receiver<Vec<u8>>,
    /// What has come after the last line taken.
    unread: Vec<u8>,
    stderr: Arc<Mutex<Tail>>,
    stderr_reader: JoinHandle<()>,
}

impl Process {
    pub fn start(command: &mut Command) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let (group, mut child) = {
            let _lock = lock_children();
            ProcessGroup::spawn(command)?
        };
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), errors) = pipes.expect("all three are piped");

        let (stdin, requests) = mpsc::channel::<Vec<u8>>();
        thread::Builder::new()
            .spawn(move || requests.iter().try_for_each(|bytes| input.write_all(&bytes)))?;
        // The queue is short, so a flood waits in the pipe and not in our memory.
        let (chunks, stdout) = mpsc::sync_channel(16);
        drain(output, move |chunk| chunks.send(chunk.to_vec()).is_ok())?;
        let stderr = Arc::<Mutex<Tail>>::default();
        let tail = Arc::clone(&stderr);
        let stderr_reader = drain(errors, move |chunk| {
            locked(&tail).add(chunk);
            true
        })?;
        let (group, stdin, unread) = (Some(group), Some(stdin), Vec::new());
        Ok(Self { child, group, stdin, stdout, unread, stderr, stderr_reader })
    }

    pub fn send(&self, bytes: Vec<u8>) {
        // If it has stopped reading, the wait for its answer will tell why.
        let _ = self.stdin.as_ref().map(|stdin| stdin.send(bytes));
    }

    /// The next line that is not blank, if it comes by `since + limit` and within `most_bytes`.
    pub fn read_line(
        &mut self,
        since: Instant,
        limit: Duration,
        most_bytes: usize,
    ) -> Result<Vec<u8>, Refusal> {
        let errors_before = locked(&self.stderr).total;
        let (mut line, mut bytes, mut has_ended) = (Vec::new(), 0, false);
        loop {
            let fresh = if line.is_empty() { self.unread.trim_ascii_start() } else { &self.unread };
            if let Some(end) = fresh.iter().position(|&byte| byte == b'\n') {
                line.extend(&fresh[..end]);
                self.unread = fresh[end..].to_vec();
                return Ok(line);
            }
            line.extend(fresh);
            bytes += std::mem::take(&mut self.unread).len();
            if bytes > most_bytes {
                return Err(Refusal::Flooded(format!("{most_bytes} bytes, and still no answer")));
            } else if since.elapsed() > limit {
                return Err(self.lateness(limit, errors_before, !line.is_empty()));
            }
            match self.stdout.recv_timeout(TICK) {
                Ok(chunk) => self.unread = chunk,
                // A child of its own may hold the pipe open. One more tick lets its last words in.
                Err(RecvTimeoutError::Timeout) if !has_ended => has_ended = self.status().is_some(),
                Err(_) if line.is_empty() => return Err(self.cause_of_death()),
                Err(_) => return Ok(line),
            }
        }
    }

    /// Whether it has written more than the lines taken.
    pub fn has_unread_output(&mut self) -> bool {
        self.unread.extend(self.stdout.try_recv().unwrap_or_default());
        !self.unread.trim_ascii().is_empty()
    }

    /// Closes its input, and waits this long for it to end.
    pub fn finish(&mut self, limit: Duration) -> Option<ExitStatus> {
        self.stdin = None;
        wait_until(limit, || self.status().is_some());
        self.status()
    }

    /// Kills it, and gives the end of its stderr.
    pub fn kill_and_read_stderr(mut self) -> String {
        self.kill();
        wait_until(4 * TICK, || self.stderr_reader.is_finished());
        locked(&self.stderr).text()
    }

    /// `None` once it has ended, and where the system does not tell.
    pub fn peak_bytes(&self) -> Option<u64> {
        process_tree::peak_bytes(self.child.id())
    }

    pub fn reset_peak(&self) {
        process_tree::reset_peaks(self.child.id());
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn lateness(&self, limit: Duration, errors_before: u64, has_begun_a_line: bool) -> Refusal {
        const FLOOD_BYTES: u64 = 4 << 20;
        let seconds = limit.as_secs_f64();
        match locked(&self.stderr).total - errors_before {
            bytes @ FLOOD_BYTES.. => Refusal::Flooded(format!(
                "{} MiB on stderr in {seconds:.1} s, and no answer",
                bytes >> 20
            )),
            _ if has_begun_a_line => Refusal::TimedOut(format!("no end of line in {seconds:.1} s")),
            _ => Refusal::TimedOut(format!("no answer in {seconds:.1} s")),
        }
    }

    fn cause_of_death(&mut self) -> Refusal {
        wait_until(GRACE, || self.status().is_some());
        Refusal::Crashed(match self.status() {
            Some(status) if status.success() => {
                "it ended without an answer (exit status: 0)".into()
            }
            Some(status) => status.to_string(),
            None => "it closed its output".into(),
        })
    }

    fn kill(&mut self) {
        let _lock = lock_children();
        self.group = None;
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A profiler or a coverage tool writes its findings when its program ends.
        self.finish(GRACE);
        self.kill();
    }
}

/// The lines of some [last words](Process::kill_and_read_stderr), indented and safe to print.
pub fn indented_lines(stderr_tail: &str) -> impl Iterator<Item = String> {
    // Stack traces are indented with tabs, which would be shown escaped.
    stderr_tail.lines().map(|line| format!("  {}", escape_control(line.replace('\t', "    "))))
}

/// The end of a stream.
#[derive(Default)]
struct Tail {
    bytes: Vec<u8>,
    total: u64,
}

impl Tail {
    const BYTES: usize = 2000;
    const LINES: usize = 20;

    fn add(&mut self, chunk: &[u8]) {
        self.total += chunk.len() as u64;
        self.bytes.extend(chunk);
        self.bytes.drain(..self.bytes.len().saturating_sub(Self::BYTES));
    }

    fn text(&self) -> String {
        let text = String::from_utf8_lossy(&self.bytes);
        let lines: Vec<_> = text.lines().filter(|line| !line.trim().is_empty()).collect();
        lines[lines.len().saturating_sub(Self::LINES)..].join("\n")
    }
}

fn locked(tail: &Mutex<Tail>) -> MutexGuard<'_, Tail> {
    tail.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Hands on what comes through a pipe, until it ends or `take` has had enough.
fn drain(
    mut pipe: impl Read + Send + 'static,
    mut take: impl FnMut(&[u8]) -> bool + Send + 'static,
) -> io::Result<JoinHandle<()>> {
    thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; 1 << 16];
        loop {
            match pipe.read(&mut buffer) {
                Ok(length @ 1..) if take(&buffer[..length]) => {}
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                _ => return,
            }
        }
    })
}

fn wait_until(limit: Duration, mut is_done: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_done() && start.elapsed() < limit {
        thread::sleep(Duration::from_millis(1));
    }
}
