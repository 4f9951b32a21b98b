//! A child process that may misbehave. Each pipe has its own thread, so the caller never blocks.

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

const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long a program gets to exit after its stdin or its stdout has closed.
const EXIT_TIMEOUT: Duration = Duration::from_secs(1);

pub struct Process {
    child: Child,
    group: Option<ProcessGroup>,
    stdin: Option<Sender<Vec<u8>>>,
    stdout: Receiver<Vec<u8>>,
    /// Output that has arrived and has not yet been returned as a line.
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
        spawn_reader(output, move |chunk| chunks.send(chunk.to_vec()).is_ok())?;
        let stderr = Arc::<Mutex<Tail>>::default();
        let tail = Arc::clone(&stderr);
        let stderr_reader = spawn_reader(errors, move |chunk| {
            locked(&tail).add(chunk);
            true
        })?;
        let (group, stdin, unread) = (Some(group), Some(stdin), Vec::new());
        Ok(Self { child, group, stdin, stdout, unread, stderr, stderr_reader })
    }

    pub fn send(&self, bytes: Vec<u8>) {
        // If the child has stopped reading, `read_line` will report why.
        let _ = self.stdin.as_ref().map(|stdin| stdin.send(bytes));
    }

    /// The next line that is not blank, if it comes by `since + limit` and within `max_bytes`.
    pub fn read_line(
        &mut self,
        since: Instant,
        limit: Duration,
        max_bytes: usize,
    ) -> Result<Vec<u8>, Refusal> {
        let stderr_before = locked(&self.stderr).total;
        let (mut line, mut bytes, mut has_ended) = (Vec::new(), 0, false);
        loop {
            let pending =
                if line.is_empty() { self.unread.trim_ascii_start() } else { &self.unread };
            if let Some(end) = pending.iter().position(|&byte| byte == b'\n') {
                line.extend(&pending[..end]);
                self.unread = pending[end..].to_vec();
                return Ok(line);
            }
            line.extend(pending);
            bytes += std::mem::take(&mut self.unread).len();
            if bytes > max_bytes {
                return Err(Refusal::Flooded(format!("{max_bytes} bytes, and still no answer")));
            } else if since.elapsed() > limit {
                return Err(self.timeout_refusal(limit, stderr_before, !line.is_empty()));
            }
            match self.stdout.recv_timeout(POLL_INTERVAL) {
                Ok(chunk) => self.unread = chunk,
                // A grandchild may hold the pipe open after the child has exited. Poll once more, to
                // collect the child's last output.
                Err(RecvTimeoutError::Timeout) if !has_ended => has_ended = self.status().is_some(),
                Err(_) if line.is_empty() => return Err(self.crash_refusal()),
                Err(_) => return Ok(line),
            }
        }
    }

    /// Whether the child has written more than `read_line` has returned.
    pub fn has_unread_output(&mut self) -> bool {
        self.unread.extend(self.stdout.try_recv().unwrap_or_default());
        !self.unread.trim_ascii().is_empty()
    }

    /// Closes the child's stdin, and waits up to `limit` for it to exit.
    pub fn finish(&mut self, limit: Duration) -> Option<ExitStatus> {
        self.stdin = None;
        wait_until(limit, || self.status().is_some());
        self.status()
    }

    /// Kills the child, and returns the last lines of its stderr.
    pub fn kill_and_read_stderr(mut self) -> String {
        self.kill();
        wait_until(4 * POLL_INTERVAL, || self.stderr_reader.is_finished());
        locked(&self.stderr).text()
    }

    /// The peak memory use. `None` after the child has exited, and on systems without `/proc`.
    pub fn peak_bytes(&self) -> Option<u64> {
        process_tree::peak_bytes(self.child.id())
    }

    pub fn reset_peak(&self) {
        process_tree::reset_peaks(self.child.id());
    }

    fn status(&mut self) -> Option<ExitStatus> {
        self.child.try_wait().ok().flatten()
    }

    fn timeout_refusal(&self, limit: Duration, stderr_before: u64, is_mid_line: bool) -> Refusal {
        const FLOOD_BYTES: u64 = 4 << 20;
        let seconds = limit.as_secs_f64();
        match locked(&self.stderr).total - stderr_before {
            bytes @ FLOOD_BYTES.. => Refusal::Flooded(format!(
                "{} MiB on stderr in {seconds:.1} s, and no answer",
                bytes >> 20
            )),
            _ if is_mid_line => Refusal::TimedOut(format!("no end of line in {seconds:.1} s")),
            _ => Refusal::TimedOut(format!("no answer in {seconds:.1} s")),
        }
    }

    fn crash_refusal(&mut self) -> Refusal {
        wait_until(EXIT_TIMEOUT, || self.status().is_some());
        Refusal::Crashed(match self.status() {
            Some(exit) if exit.success() => "it ended without an answer (exit status: 0)".into(),
            Some(exit) => exit.to_string(),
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
        // Let the child exit normally first, so that a profiler or coverage tool can save its data.
        self.finish(EXIT_TIMEOUT);
        self.kill();
    }
}

/// The lines of a child's stderr, indented and with control characters escaped.
pub fn indented_lines(stderr_tail: &str) -> impl Iterator<Item = String> {
    // Stack traces are indented with tabs, which would be shown escaped.
    stderr_tail.lines().map(|line| format!("  {}", escape_control(line.replace('\t', "    "))))
}

/// The last bytes of a stream, and its total length.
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

/// Passes each chunk from `pipe` to `take` on a new thread, until the end or until `take` is false.
fn spawn_reader(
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
