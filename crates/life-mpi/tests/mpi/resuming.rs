//! Checkpoints: from one number of ranks to another, and after a signal to one rank.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Child, Output};
use std::time::Duration;

use crate::common::{Site, assert_fails, success};
use life_testing::eventually;
use life_testing::mpi::MPIRUN;
use rustix::process::{Pid, Signal, kill_process};

/// A soup that never settles, and whose bitmap is large enough for each rank to read its own rows.
const HOT: &str = "--soup 0.5 --size 3001x3003 --edges wrap --rule B34/S34";

#[track_caller]
fn assert_true(site: &Site, input: &str, checkpoint: &str) -> u64 {
    let saved = site.info(checkpoint);
    let generation = saved["generation"].as_u64().unwrap();
    site.life(&format!("run {input} --until {generation} -o unbroken.pbm"));
    assert_eq!(saved["digest"], site.info("unbroken.pbm")["digest"], "{input}");
    generation
}

#[test]
fn a_run_goes_on_with_other_ranks_or_with_plain_life() {
    let site = Site::new();
    site.life(&format!("run {HOT} -n 2 -o start.pbm"));
    let small = "--pattern acorn --size 99x70 --edges wrap";
    for (input, checkpoint) in [(HOT, "a.pbm"), ("start.pbm", "b.pbm"), (small, "c.rle")] {
        for (ranks, end) in [(3, 37), (2, 50), (0, 61), (4, 103), (1, 110)] {
            let flags = format!("{input} --until {end} --checkpoint {checkpoint} --resume");
            if ranks == 0 {
                site.life(&format!("run {flags}"));
            } else {
                let output = site.mpi(ranks, &flags);
                let is_resumed = output.stderr.starts_with(b"resuming from generation ");
                assert_eq!(is_resumed, end > 37, "{output:?}");
                success(output);
            }
            assert_eq!(assert_true(&site, input, checkpoint), end);
        }
    }
}

#[test]
fn a_change_in_the_last_band_of_the_input_is_noticed() {
    let site = Site::new();
    site.life(&format!("run {HOT} -o start.pbm"));
    success(site.mpi(2, "start.pbm -n 5 --checkpoint saved.pbm"));
    let mut bytes = fs::read(site.path("start.pbm")).unwrap();
    *bytes.last_mut().unwrap() ^= 0x80;
    fs::write(site.path("start.pbm"), bytes).unwrap();
    let output = site.mpi(3, "start.pbm -n 9 --checkpoint saved.pbm --resume");
    assert_fails(output, 1, "it began with another board");
}

/// Starts a run with no end on three ranks.
fn start_endless(site: &Site, flags: &str) -> Child {
    let job = format!("$JOB {flags} -n 1e15 --checkpoint saved.pbm --resume");
    site.start(&format!("{MPIRUN} -n 3 sh -c 'echo $$ > pid$OMPI_COMM_WORLD_RANK; exec {job}'"))
}

/// The rank may have ended.
fn signal_rank(site: &Site, rank: usize, signal: Signal) {
    let pid = fs::read_to_string(site.path(&format!("pid{rank}"))).unwrap();
    let _ = kill_process(Pid::from_raw(pid.trim().parse().unwrap()).unwrap(), signal);
}

/// Sends a signal to the last rank once the run has saved.
fn signal_the_last(site: &Site, input: &str, signal: Signal) -> Output {
    let saved = || fs::read(site.path("saved.pbm")).ok();
    let before = saved();
    let job = start_endless(site, &format!("{input} --checkpoint-every 1ms"));
    assert!(eventually(|| saved() != before));
    signal_rank(site, 2, signal);
    job.wait_with_output().unwrap()
}

#[track_caller]
fn assert_saved_and_stopped(site: &Site, input: &str, signal: Signal, output: Output) {
    assert_eq!(output.status.code(), Some(128 + signal.as_raw()), "{output:?}");
    let generation = assert_true(site, input, "saved.pbm");
    let words = format!("interrupted at generation {generation}: saved.pbm has generation");
    assert!(String::from_utf8_lossy(&output.stderr).contains(&words), "{output:?}");
}

#[test]
fn a_killed_rank_ends_the_job_and_leaves_the_checkpoint_true() {
    let (site, mut generation) = (Site::new(), 0);
    for _ in 0..3 {
        assert_eq!(signal_the_last(&site, HOT, Signal::KILL).status.code(), Some(128 + 9));
        let before = std::mem::replace(&mut generation, assert_true(&site, HOT, "saved.pbm"));
        assert!(generation > before);
    }
    // The next save clears away any that a kill has left half written.
    success(site.mpi(2, &format!("{HOT} -n {} --checkpoint saved.pbm --resume", generation + 9)));
    assert_eq!(assert_true(&site, HOT, "saved.pbm"), generation + 9);
    assert_eq!(site.listing(), "pid0 pid1 pid2 saved.pbm unbroken.pbm");
}

#[test]
fn a_signal_to_any_rank_saves_and_stops_them_all() {
    // The last rank has no band of the second board.
    for (input, signal) in [(HOT, Signal::TERM), ("--soup 0.5 --size 70x4", Signal::USR1)] {
        let site = Site::new();
        assert_saved_and_stopped(&site, input, signal, signal_the_last(&site, input, signal));
    }
}

#[test]
fn one_signal_to_each_rank_is_not_a_second_signal() {
    let (site, input) = (Site::new(), "--soup 0.5 --size 16384x16384");
    let mut job = start_endless(&site, &format!("{input} --stats - --every 1e14"));
    BufReader::new(job.stdout.as_mut().unwrap()).lines().nth(1).unwrap().unwrap();
    signal_rank(&site, 2, Signal::TERM);
    assert!(eventually(|| site.listing().contains(".life-") || site.path("saved.pbm").exists()));
    // This holds up the save, in the midst of which rank 0 gets its own signal.
    for (rank, signal) in [(2, Signal::STOP), (0, Signal::TERM), (2, Signal::CONT)] {
        signal_rank(&site, rank, signal);
        std::thread::sleep(Duration::from_millis(200));
    }
    assert_saved_and_stopped(&site, input, Signal::TERM, job.wait_with_output().unwrap());
}
