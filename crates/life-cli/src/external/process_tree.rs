//! Finding a program's descendants, measuring their memory and killing them.
//!
//! On any Unix a program runs in its own process group, which is killed as a whole. On Linux,
//! `/proc` also gives memory use, and finds the processes that have left the group.

use std::process::{Child, Command};
use std::{fs, io};

#[cfg(unix)]
pub(super) struct ProcessGroup {
    /// A shell that leads the group, and kills it when the shell's stdin closes. That happens even
    /// if `life` dies of `kill -9`.
    guard: Child,
}

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        use std::os::unix::process::CommandExt;
        use std::process::Stdio;
        let mut guard = Command::new("/bin/sh");
        guard.args(["-c", "read -r _; kill -9 0"]).process_group(0).stdin(Stdio::piped());
        let group = Self { guard: guard.stdout(Stdio::null()).stderr(Stdio::null()).spawn()? };
        let child = command.process_group(group.guard.id() as i32).spawn()?;
        Ok((group, child))
    }
}

#[cfg(unix)]
impl Drop for ProcessGroup {
    fn drop(&mut self) {
        use rustix::process::{Pid, Signal, kill_process_group};
        let _ = kill_process_group(Pid::from_child(&self.guard), Signal::KILL);
        let _ = self.guard.wait();
    }
}

#[cfg(not(unix))]
pub(super) struct ProcessGroup;

#[cfg(not(unix))]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Self, Child)> {
        Ok((Self, command.spawn()?))
    }
}

/// Makes this process adopt its orphaned descendants, so that they can still be found and killed.
#[derive(Clone)]
pub(super) struct Subreaper {
    /// Children that we had at the start, as after `> >(tee log)` in a shell. They are left alone.
    inherited: Vec<u32>,
}

impl Subreaper {
    pub fn new() -> Self {
        #[cfg(target_os = "linux")]
        let _ = rustix::process::set_child_subreaper(Some(rustix::process::getpid()));
        Self { inherited: descendants(std::process::id()) }
    }

    /// Kills our children until none is left: each kill can hand us that child's own children.
    pub fn kill_all(&self) {
        let is_ours = |&(id, parent): &(u32, u32)| {
            parent == std::process::id() && !self.inherited.contains(&id)
        };
        while parents().into_iter().filter(is_ours).filter(|&(id, _)| kill_child(id)).count() > 0 {}
    }
}

#[cfg(unix)]
fn kill_child(id: u32) -> bool {
    use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
    Pid::from_raw(id as i32).is_some_and(|pid| {
        kill_process(pid, Signal::KILL).is_ok() && waitpid(Some(pid), WaitOptions::empty()).is_ok()
    })
}

#[cfg(not(unix))]
fn kill_child(_: u32) -> bool {
    false
}

/// The sum of the peak resident memory of a process and of each of its descendants.
pub(super) fn peak_bytes(root: u32) -> Option<u64> {
    let peak = |id| {
        let status = fs::read_to_string(format!("/proc/{id}/status")).ok()?;
        let kib = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
        Some(kib.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
    };
    Some(peak(root)? + descendants(root).into_iter().filter_map(peak).sum::<u64>())
}

/// Makes [`peak_bytes`] count from now on.
pub(super) fn reset_peaks(root: u32) {
    for id in descendants(root).into_iter().chain([root]) {
        let _ = fs::write(format!("/proc/{id}/clear_refs"), "5");
    }
}

fn descendants(root: u32) -> Vec<u32> {
    let (mut others, mut tree, mut next) = (parents(), vec![root], 0);
    while let Some(&ancestor) = tree.get(next) {
        tree.extend(others.extract_if(.., |(_, parent)| *parent == ancestor).map(|(id, _)| id));
        next += 1;
    }
    tree.split_off(1)
}

fn parents() -> Vec<(u32, u32)> {
    let with_parent = |entry: fs::DirEntry| {
        let id = entry.file_name().to_str()?.parse().ok()?;
        let stat = fs::read(entry.path().join("stat")).ok()?;
        // The format is `id (name) state parent ...`, and the name may itself contain `)`.
        let stat = String::from_utf8_lossy(&stat);
        Some((id, stat.rsplit_once(')')?.1.split_whitespace().nth(1)?.parse().ok()?))
    };
    fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(with_parent).collect()
}
