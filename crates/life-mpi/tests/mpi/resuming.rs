//! Checkpoints: from one number of ranks to another, and after a signal to one rank.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::Child;
use std::time::Duration;

use crate::common::{mpi, new_dir, start_job};
use life_testing::mpi::MPIRUN;
use life_testing::{Outcome, TestDir, eventually};
use rustix::process::{Pid, Signal, kill_process};

/// A soup that never settles, and whose bitmap is large enough for each rank to read its own rows.
const SOUP: &str = "--soup 0.5 --size 3001x3003 --edges wrap --rule B34/S34";

/// Checks that the checkpoint has the board of an uninterrupted run, and returns its generation.
#[track_caller]
fn check_checkpoint(dir: &TestDir, input: &str, checkpoint: &str) -> u64 {
    let saved = dir.info(checkpoint);
    let generation = saved["generation"].as_u64().unwrap();
    dir.run(&format!("{input} --until {generation} -o unbroken.pbm")).success();
    assert_eq!(saved["digest"], dir.info("unbroken.pbm")["digest"], "{input}");
    generation
}

#[test]
fn a_run_resumes_with_other_ranks_or_with_plain_life() {
    let dir = new_dir();
    dir.run(&format!("{SOUP} -n 2 -o start.pbm")).success();
    let small = "--pattern acorn --size 99x70 --edges wrap";
    for (input, checkpoint) in [(SOUP, "a.pbm"), ("start.pbm", "b.pbm"), (small, "c.rle")] {
        for (ranks, end) in [(3, 37), (2, 50), (0, 61), (4, 103), (1, 110)] {
            let flags = format!("{input} --until {end} --checkpoint {checkpoint} --resume");
            if ranks == 0 {
                dir.run(&flags).success();
            } else {
                let outcome = mpi(&dir, ranks, &flags);
                let is_resumed = outcome.stderr.starts_with("resuming from generation ");
                assert_eq!(is_resumed, end > 37, "{outcome:?}");
                outcome.success();
            }
            assert_eq!(check_checkpoint(&dir, input, checkpoint), end);
        }
    }
}

#[test]
fn a_change_in_the_last_band_of_the_input_is_noticed() {
    let dir = new_dir();
    dir.run(&format!("{SOUP} -o start.pbm")).success();
    mpi(&dir, 2, "start.pbm -n 5 --checkpoint saved.pbm").success();
    let mut bytes = fs::read(dir.path("start.pbm")).unwrap();
    *bytes.last_mut().unwrap() ^= 0x80;
    fs::write(dir.path("start.pbm"), bytes).unwrap();
    let outcome = mpi(&dir, 3, "start.pbm -n 9 --checkpoint saved.pbm --resume");
    outcome.assert_refused(1, "it began with another board");
}

/// Starts a run with no end on three ranks.
fn start_endless(dir: &TestDir, flags: &str) -> Child {
    let job = format!("$JOB {flags} -n 1e15 --checkpoint saved.pbm --resume");
    start_job(dir, &format!("{MPIRUN} -n 3 sh -c 'echo $$ > pid$OMPI_COMM_WORLD_RANK; exec {job}'"))
}

/// Does nothing if the rank has already ended.
fn signal_rank(dir: &TestDir, rank: usize, signal: Signal) {
    let pid = dir.read(&format!("pid{rank}"));
    let _ = kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap(), signal);
}

/// Sends a signal to the last rank once the run has saved.
fn signal_last_rank(dir: &TestDir, input: &str, signal: Signal) -> Outcome {
    let saved = || fs::read(dir.path("saved.pbm")).ok();
    let before = saved();
    let job = start_endless(dir, &format!("{input} --checkpoint-every 1ms"));
    assert!(eventually(|| saved() != before));
    signal_rank(dir, 2, signal);
    job.wait_with_output().unwrap().into()
}

#[track_caller]
fn assert_saved_and_stopped(dir: &TestDir, input: &str, signal: Signal, outcome: Outcome) {
    let generation = check_checkpoint(dir, input, "saved.pbm");
    let words = format!("interrupted at generation {generation}: saved.pbm has generation");
    outcome.assert_stderr(128 + signal.as_raw(), &words);
}

#[test]
fn a_killed_rank_ends_the_job_and_leaves_a_correct_checkpoint() {
    let (dir, mut generation) = (new_dir(), 0);
    for _ in 0..3 {
        assert_eq!(signal_last_rank(&dir, SOUP, Signal::KILL).status, 128 + 9);
        let before = std::mem::replace(&mut generation, check_checkpoint(&dir, SOUP, "saved.pbm"));
        assert!(generation > before);
    }
    // The next save removes any temporary file that a kill has left half written.
    let end = generation + 9;
    mpi(&dir, 2, &format!("{SOUP} -n {end} --checkpoint saved.pbm --resume")).success();
    assert_eq!(check_checkpoint(&dir, SOUP, "saved.pbm"), end);
    assert_eq!(dir.names(), ["pid0", "pid1", "pid2", "saved.pbm", "unbroken.pbm"]);
}

#[test]
fn a_signal_to_any_rank_saves_and_stops_them_all() {
    // The second board is so short that the last rank gets no rows.
    for (input, signal) in [(SOUP, Signal::TERM), ("--soup 0.5 --size 70x4", Signal::USR1)] {
        let dir = new_dir();
        assert_saved_and_stopped(&dir, input, signal, signal_last_rank(&dir, input, signal));
    }
}

#[test]
fn one_signal_to_each_rank_is_not_a_second_signal() {
    let (dir, input) = (new_dir(), "--soup 0.5 --size 16384x16384");
    let mut job = start_endless(&dir, &format!("{input} --stats - --every 1e14"));
    BufReader::new(job.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    signal_rank(&dir, 2, Signal::TERM);
    let is_saving = || dir.names().concat().contains(".life-");
    assert!(eventually(|| is_saving() || dir.path("saved.pbm").exists()));
    // Stopping rank 2 delays the save, so that rank 0 gets its own signal in the middle of it.
    for (rank, signal) in [(2, Signal::STOP), (0, Signal::TERM), (2, Signal::CONT)] {
        signal_rank(&dir, rank, signal);
        std::thread::sleep(Duration::from_millis(200));
    }
    assert_saved_and_stopped(&dir, input, Signal::TERM, job.wait_with_output().unwrap().into());
}
