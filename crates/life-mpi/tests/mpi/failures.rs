//! Whatever goes wrong, and on whichever rank, the job ends with one message and no file is
//! damaged.

use std::fs::{self, File};
use std::time::{Duration, UNIX_EPOCH};

use crate::common::{mpi, new_dir, run_job};
use life_testing::mpi::MPIRUN;

/// A run that never ends, so any error must have come before the stepping began.
const ENDLESS: &str = "--soup 0.5 --size 5000x5000 -n 1e15";

#[test]
fn an_unsupported_feature_is_refused_by_name() {
    let dir = new_dir();
    for (flags, words) in [
        ("--until stable", "does not offer --until stable"),
        ("--edges open", "does not offer the open plane"),
        ("--edges S5000", "does not offer the grid S5000"),
        ("--engine sparse", "does not offer --engine sparse"),
        ("-o film.gif", "does not offer a GIF"),
        ("--checkpoint saved.rle", "needs a .pbm file"),
        ("--colour", "unexpected argument '--colour'"),
    ] {
        mpi(&dir, 3, &format!("{ENDLESS} {flags}")).assert_refused(2, words);
    }
    let flat = "--soup 0.5 --size 4194304x4 --checkpoint saved.mc";
    mpi(&dir, 2, flat).assert_refused(2, "needs a .pbm file");
    mpi(&dir, 3, "--pattern acorn").assert_refused(2, "it lies on the open plane");
    let large = "--pattern acorn --size 5000x5000";
    mpi(&dir, 3, large).assert_refused(2, "too large to print unasked");
    assert_eq!(dir.names(), [""; 0]);
}

#[test]
fn a_bad_input_is_reported_once() {
    let dir = new_dir();
    dir.write("cut.pbm", "P4 9000 9000\nabc");
    dir.write("large.pbm", "P4 90000 90000\nabc");
    dir.write("long.pbm", "P4 8 70000000\n");
    File::options().write(true).open(dir.path("long.pbm")).unwrap().set_len(70_000_099).unwrap();
    for (flags, words) in [
        ("missing.rle", "missing.rle: No such file"),
        ("cut.pbm", "cut.pbm: "),
        ("long.pbm", "there is more data than 8x70000000 cells take"),
        ("- < large.pbm", "takes a large board only as a binary PBM file"),
        ("--soup 0.5 --size 20000x20000 --memory 4M", "may use"),
        ("--soup 0.5 --size 2000000000x2000000000", "the board is too large"),
    ] {
        mpi(&dir, 3, flags).assert_refused(1, words);
    }
}

#[test]
fn a_rank_that_sees_other_files_is_named() {
    let dir = new_dir();
    fs::create_dir(dir.path("apart")).unwrap();
    let last_rank_apart = |flags: &str| {
        run_job(&dir, &format!("{MPIRUN} -n 2 $JOB {flags} : -n 1 --wdir apart $JOB {flags}"))
    };
    last_rank_apart(&format!("{ENDLESS} -o end.pbm"))
        .assert_refused(1, "a file system that all ranks share");
    dir.run("--soup 0.5 --size 4000x4000 -o in.pbm").success();
    last_rank_apart("in.pbm --json").assert_refused(1, "rank 2 on ");
    dir.run("in.pbm -o apart/in.pbm").success();
    last_rank_apart("in.pbm --json").assert_refused(1, "it finds generation 2 of B3/S23");

    // First a file with the same time stamp but other cells, then an older one that differs in one cell.
    let set_mtime = |name, seconds| {
        let file = File::open(dir.path(name)).unwrap();
        file.set_modified(UNIX_EPOCH + Duration::from_secs(seconds)).unwrap();
    };
    dir.run("--soup 0.5 --size 4000x4000 --seed 1 -o apart/in.pbm").success();
    set_mtime("in.pbm", 2000);
    set_mtime("apart/in.pbm", 2000);
    last_rank_apart("in.pbm --json").assert_refused(1, "it finds another file than rank 0");
    let mut stale = fs::read(dir.path("in.pbm")).unwrap();
    *stale.last_mut().unwrap() ^= 1;
    fs::write(dir.path("apart/in.pbm"), stale).unwrap();
    set_mtime("apart/in.pbm", 1000);
    last_rank_apart("in.pbm --json").assert_refused(1, "it finds another file than rank 0");
    assert_eq!(dir.names(), ["apart", "in.pbm"]);
}

#[test]
fn a_write_that_fails_on_one_rank_leaves_the_old_file() {
    let dir = new_dir();
    dir.write("end.pbm", "old");
    // The size limit allows MPI's own files, and falls within the last rank's rows of the output.
    let job = "$JOB --soup 0.5 --size 16384x16384 -o end.pbm";
    let limited = format!("prlimit --fsize=30000000 {job}");
    run_job(&dir, &format!("{MPIRUN} -n 2 {job} : -n 1 {limited}")).assert_refused(1, "rank 2 on ");
    assert_eq!(dir.read("end.pbm"), "old");
    assert_eq!(dir.names(), ["end.pbm", "end.pbm.1.rle"]);
}

#[test]
fn ranks_with_other_flags_are_refused() {
    let command = format!("{MPIRUN} -n 2 $JOB {ENDLESS} : -n 1 $JOB {ENDLESS} --seed 1");
    run_job(&new_dir(), &command).assert_refused(2, "rank 2 has other flags");
}

#[test]
fn the_launcher_of_another_mpi_is_noticed() {
    let dir = new_dir();
    for variable in ["PMI_SIZE", "MV2_COMM_WORLD_SIZE", "SLURM_STEP_NUM_TASKS"] {
        let outcome = run_job(&dir, &format!("env {variable}=4 $JOB {ENDLESS}"));
        outcome.assert_refused(1, &format!("4 ranks ({variable}=4), but each is alone"));
    }
    for variable in ["PALS_RANKID", "PMIX_RANK", "PMI_ID"] {
        let outcome = run_job(&dir, &format!("env {variable}=3 $JOB {ENDLESS}"));
        outcome.assert_refused(1, &format!("several ranks ({variable}=3), but each is alone"));
    }
    run_job(&dir, "env PMI_ID=0 $JOB --soup 0.5 --size 9x9").success();
}

#[test]
fn a_rank_that_is_bound_to_one_cpu_warns() {
    let dir = new_dir();
    let stderr = |binding: &str| {
        run_job(&dir, &format!("{MPIRUN} -n 1 {binding} $JOB --soup 0.5 --size 9x9")).stderr
    };
    let allowed = rustix::thread::sched_getaffinity(None).unwrap();
    let first = (0..).find(|&cpu| allowed.is_set(cpu)).unwrap();
    let bound = stderr(&format!("taskset --cpu-list {first}"));
    assert!(bound.ends_with("1 rank of 1 thread\n"), "{bound}");
    assert_eq!(bound.contains("ranks are bound to 1 of"), allowed.count() > 1, "{bound}");
    assert!(!stderr("").contains("warning"));
}
