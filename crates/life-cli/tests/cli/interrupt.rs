//! Ctrl-C and the other signals that stop a run.

#![cfg(target_os = "linux")]

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;

use crate::common::{Folder, LIFE, Running};
use life_testing::eventually;
use rustix::process::{Pid, Signal, kill_process};

/// A soup under a rule that never settles.
const CHAOTIC: &str = "run --soup 0.5 --size 700x500 --edges wrap --rule B34/S34";

impl Running {
    /// Starts `life`. Its standard input stays open, and nothing reads its standard output.
    fn start(folder: &Folder, command: &str) -> Self {
        // The tests themselves may have been started with signals ignored.
        folder.spawn(&["env", "--default-signal", LIFE], command)
    }

    /// Returns once the run is stepping, which shows in its statistics file.
    fn stepping(folder: &Folder, command: &str) -> Self {
        let running = Self::start(folder, &format!("{command} --stats a.csv"));
        assert!(eventually(|| rows(folder) > 2));
        running
    }

    fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.0), signal).unwrap();
    }

    /// Sends `signal`, checks that the process dies of it, and returns its standard error.
    #[track_caller]
    fn stop(mut self, signal: Signal) -> String {
        self.signal(signal);
        assert!(eventually(|| self.0.try_wait().unwrap().is_some()));
        let stderr = std::io::read_to_string(self.0.stderr.take().unwrap()).unwrap();
        assert_eq!(self.0.wait().unwrap().signal(), Some(signal.as_raw()), "{stderr}");
        stderr
    }
}

fn rows(folder: &Folder) -> usize {
    std::fs::read_to_string(folder.path("a.csv")).unwrap_or_default().lines().count()
}

#[test]
fn a_stopped_run_saves_where_it_is_and_resumes_to_the_same_end() {
    let others =
        [Signal::INT, Signal::HUP, Signal::XCPU, Signal::USR1, Signal::USR2, Signal::ALARM];
    let runs = [(Signal::TERM, "--until stable")].into_iter();
    let runs = runs.chain(others.map(|signal| (signal, "-n 1e15")));
    for ((signal, goal), file) in runs.zip(["c.pbm", "c.rle", "c.mc"].into_iter().cycle()) {
        let folder = Folder::with("out.pbm", "precious");
        let command = format!("{CHAOTIC} {goal} --checkpoint {file} -o out.pbm");
        let outcome = Running::stepping(&folder, &command).stop(signal);

        let saved = folder.info(file);
        let at = saved["generation"].as_u64().unwrap();
        let message = format!(
            "interrupted at generation {at}: {file} has generation {at}; to go on, run the same \
             command with --resume\n"
        );
        assert_eq!(outcome, message);
        assert_eq!(folder.read("out.pbm"), "precious");
        assert_eq!(folder.names(), ["a.csv", file, "out.pbm"]);

        let digest = |file| folder.info(file)["digest"].clone();
        folder.life(&format!("{CHAOTIC} -n {at} --engine dense -o whole.pbm"), "").success();
        assert_eq!(saved["digest"], digest("whole.pbm"));

        let further = format!("{CHAOTIC} -n {}", at + 123);
        folder.life(&format!("{further} --stats whole.csv -o whole.pbm"), "").success();
        folder.life(&format!("{further} --stats a.csv --checkpoint {file} --resume"), "").success();
        assert_eq!(digest(file), digest("whole.pbm"));
        assert_eq!(folder.read("a.csv"), folder.read("whole.csv"));
    }
}

#[test]
fn an_interrupted_gif_leaves_its_file_untouched() {
    let folder = Folder::with("run.gif", "precious");
    let stderr =
        Running::stepping(&folder, &format!("{CHAOTIC} -n 1e15 -o run.gif")).stop(Signal::INT);
    assert!(stderr.contains(": the board was not saved; with --checkpoint"), "{stderr}");
    assert_eq!(folder.read("run.gif"), "precious");
    assert_eq!(folder.names(), ["a.csv", "run.gif"]);
}

#[test]
fn a_run_that_waits_on_a_pipe_is_stopped_too() {
    let folder = Folder::new();
    let reading = Running::start(&folder, "run -");
    // A pipe holds less than this, so the program has begun to read it.
    std::io::Write::write_all(&mut reading.0.stdin.as_ref().unwrap(), &[b'\n'; 1 << 21]).unwrap();
    assert_eq!(reading.stop(Signal::INT), "interrupted before the stepping began\n");

    let mut writing = Running::start(&folder, &format!("{CHAOTIC} -n 7 --to json"));
    writing.0.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    let stderr = writing.stop(Signal::TERM);
    assert!(stderr.contains("\ninterrupted at generation 7:"), "{stderr}");
}

#[test]
fn the_board_is_saved_even_if_the_reader_of_the_statistics_has_stalled() {
    let folder = Folder::new();
    let command = "run --pattern glider -n 1e15 --checkpoint c.rle --stats - --every 1";
    let mut stuck = Running::start(&folder, command);
    stuck.0.stdout.as_mut().unwrap().read_exact(&mut [0; 100]).unwrap();
    let pipe = stuck.0.stdout.as_ref().unwrap();
    assert!(eventually(|| rustix::io::ioctl_fionread(pipe).unwrap() > 4000));
    let stderr = stuck.stop(Signal::INT);
    assert!(stderr.contains("c.rle has generation"), "{stderr}");
    assert_eq!(folder.info("c.rle")["population"], 5);
}

#[test]
fn a_stopped_search_writes_its_buffered_statistics_to_a_pipe() {
    let folder = Folder::new();
    let command = format!(
        "{CHAOTIC} --until stable --stats - --every 1000 --checkpoint c.pbm --checkpoint-every 0s"
    );
    let mut search = Running::start(&folder, &command);
    let stdout = search.0.stdout.take().unwrap();
    assert!(eventually(|| folder.path("c.pbm").exists()));
    search.stop(Signal::INT);
    assert!(std::io::read_to_string(stdout).unwrap().starts_with("generation,population\n0,"));
}

#[test]
fn a_second_signal_does_not_wait_for_the_checkpoint() {
    // One generation of this takes many seconds, since the reference is slow to start each row.
    let slow = "run --soup 0.5 --size 3x100000000 --engine reference --checkpoint c.pbm --stats -";
    let folder = Folder::new();
    let mut stuck = Running::start(&folder, slow);
    BufReader::new(stuck.0.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();

    stuck.signal(Signal::INT);
    let line = BufReader::new(stuck.0.stderr.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert!(line.ends_with("interrupt again to exit at once"), "{line}");
    assert_eq!(stuck.stop(Signal::INT), "");
    assert!(folder.names().is_empty());
}

#[test]
fn a_signal_that_was_ignored_at_the_start_stays_ignored() {
    let folder = Folder::new();
    let command = format!("{CHAOTIC} -n 1e15 --stats a.csv --every 1000");
    let running = folder.spawn(&["env", "--ignore-signal=HUP,INT", LIFE], &command);
    for signal in [Signal::HUP, Signal::INT, Signal::INT] {
        let before = rows(&folder);
        assert!(eventually(|| rows(&folder) > before + 20));
        running.signal(signal);
    }
    running.stop(Signal::TERM);
}

#[test]
fn a_stopped_census_prints_its_counts_and_how_to_go_on() {
    let folder = Folder::new();
    let mut running =
        Running::start(&folder, "census --seed s --first 7 --soups 1e12 --threads 3 --json");
    // Beside those three there is the thread that watches for signals.
    let threads = || std::fs::read_dir(format!("/proc/{}/task", running.0.id())).unwrap().count();
    assert!(eventually(|| threads() >= 4));
    let stdout = running.0.stdout.take().unwrap();
    let stderr = running.stop(Signal::INT);

    let stopped: serde_json::Value = serde_json::from_reader(stdout).unwrap();
    let soups = stopped["soups"].as_u64().unwrap();
    let whole = folder.life(&format!("census --seed s --first 7 --soups {soups} --json"), "");
    assert_eq!(stopped["objects"], whole.summary()["objects"]);
    let next =
        format!("life census --seed s --first {} --soups {}", 7 + soups, 10_u64.pow(12) - soups);
    assert!(stderr.contains(&next), "{stderr}");
}
