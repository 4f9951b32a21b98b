//! On any number of ranks, every byte written is what `life run` writes.

use std::fs;
use std::ops::RangeInclusive;

use crate::common::{mpi, new_dir, run_job};
use life_testing::TestDir;
use life_testing::mpi::MPIRUN;

/// A rule that never settles, and spreads a wrong cell at the speed of light.
const CHAOTIC: &str = "--rule B1357/S02468";

#[track_caller]
fn assert_same(dir: &TestDir, a: &str, b: &str, case: &str) {
    assert!(fs::read(dir.path(a)).unwrap() == fs::read(dir.path(b)).unwrap(), "{case}");
}

/// Checks that each number of ranks writes the same file as `life run`.
#[track_caller]
fn compare(dir: &TestDir, flags: &str, extension: &str, ranks: RangeInclusive<usize>) {
    let [expected, found] = ["expected", "found"].map(|name| format!("{name}.{extension}"));
    dir.shell(&format!("$LIFE run {flags} -o {expected}")).success();
    for ranks in ranks {
        mpi(dir, ranks, &format!("{flags} -o {found}")).success();
        assert_same(dir, &expected, &found, &format!("{ranks} ranks: {flags}"));
        fs::remove_file(dir.path(&found)).unwrap();
    }
}

#[test]
fn soups_of_odd_sizes_end_as_the_reference_does() {
    let dir = new_dir();
    // A prime number of generations is no multiple of any halo's depth.
    for flags in [
        "--size 333x257 -n 101".into(),
        "--size 129x203 -n 67 --rule B36/S23 --seed 5".into(),
        format!("--size 65x91 -n 43 {CHAOTIC}"),
        "--size 63x31 -n 7 --rule B03/S23".into(),
        "--size 70x3 -n 11".into(),
        "--size 99x77 -n 23 --rule B3/S2-i34q".into(),
        "--size 67x59 -n 19 --rule MAPHh/+Ag".into(),
        "--size 63x131 -n 37 --rule B013/S23H --b0 golly".into(),
        "--size 63x31 -n 7 --rule B0123478/S01234678 --b0 golly".into(),
    ] {
        for edges in ["dead", "wrap"] {
            let flags = format!("--soup 0.4 {flags} --edges {edges}");
            compare(&dir, &flags, "pbm", 1..=4);
            dir.run(&format!("{flags} --engine reference -o reference.pbm")).success();
            assert_same(&dir, "expected.pbm", "reference.pbm", &flags);
        }
    }
}

#[test]
fn bands_may_be_very_thin_and_ranks_may_outnumber_rows() {
    let dir = new_dir();
    for height in 1..=11 {
        let edges = if height % 3 == 0 { "dead" } else { "wrap" };
        let flags = format!("--soup 0.5 --size 67x{height} -n 13 --edges {edges} {CHAOTIC}");
        compare(&dir, &flags, "pbm", 5..=5);
    }
    compare(&dir, "--soup 0.5 --size 1x40 -n 5 --edges wrap --rule B12/S1", "pbm", 3..=3);
}

#[test]
fn the_deepest_halos_and_the_longest_messages_are_exact() {
    let dir = new_dir();
    for flags in [
        "--size 9001x12301 -n 131 --edges wrap --threads 2",
        "--size 150001x1203 -n 97 --edges dead --threads 3",
        "--size 70001x701 -n 59 --edges wrap --engine dense:portable",
    ] {
        compare(&dir, &format!("--soup 0.5 {flags} {CHAOTIC}"), "pbm", 2..=3);
    }
}

#[test]
fn each_rank_reads_its_own_rows_of_a_large_bitmap() {
    let dir = new_dir();
    // The file is too large for rank 0 to read whole.
    dir.run("--soup 0.5 --size 24001x23003 --edges wrap --rule B34/S34 -n 3 -o large.pbm")
        .success();
    compare(&dir, "large.pbm --until 8", "pbm", 3..=3);
    compare(&dir, "large.pbm --size 24100x23100 --at 3,90 --edges dead -n 2", "pbm", 2..=2);
}

#[test]
fn a_small_pattern_in_any_format_is_placed_on_the_board() {
    let dir = new_dir();
    for extension in ["rle", "cells", "lif", "life106", "mc.gz", "pbm", "json", "csv", "txt"] {
        dir.run(&format!("--pattern acorn -n 30 -o acorn.{extension}")).success();
        let flags = format!("acorn.{extension} --size 101x60 --edges wrap -n 211");
        compare(&dir, &flags, "pbm", 4..=4);
    }
    compare(&dir, "--pattern glider --size 9000x9001 --at 8990,4490 -n 99", "rle", 2..=2);
    compare(&dir, "- --size 30x30 -n 9 < acorn.rle", "rle", 3..=3);
}

#[test]
fn other_outputs_pass_through_rank_0() {
    let dir = new_dir();
    for extension in ["rle", "mc", "pbm.gz", "json", "png"] {
        compare(&dir, "--soup 0.3 --size 301x203 -n 17", extension, 3..=3);
    }
    compare(&dir, "--soup 0 --size 30x20", "rle", 3..=3);
    compare(&dir, "--soup 0.3 --size 301x203 -n 0 --view 5,60,99x99", "png", 4..=4);
    dir.write("in.json", "[[1,0,1],[0,1,0]]");
    assert_eq!(mpi(&dir, 2, "in.json").success().trim(), "[[0,1,0],[0,1,0]]");
}

#[test]
fn the_statistics_and_the_summary_are_of_the_whole_board() {
    let dir = new_dir();
    let flags = "--soup 0.5 --size 200x301 --until 100 --every 7 --threads 2 --engine dense --json";
    let mut expected = dir.run(&format!("{flags} --stats expected.csv")).summary();
    let found = mpi(&dir, 3, &format!("{flags} --stats found.csv")).summary();
    assert_same(&dir, "expected.csv", "found.csv", flags);
    expected["ranks"] = 3.into();
    for timing in ["seconds", "cell_updates_per_second"] {
        assert!(found[timing].as_f64().unwrap() > 0.0);
        expected[timing] = found[timing].clone();
    }
    assert_eq!(found, expected);
}

#[test]
fn a_rank_sends_what_the_manual_says() {
    let dir = new_dir();
    let counting = "--mca pml_monitoring_enable 2 --mca pml_monitoring_enable_output 3 \
                    --mca pml_monitoring_filename sent";
    run_job(&dir, &format!("{MPIRUN} {counting} -n 3 $JOB --soup 0.5 --size 1000x15000 -n 640"))
        .success();
    // One row of 16 words for each generation, and one message for every 64 generations.
    let counts = dir.read("sent.1.prof");
    assert!(counts.contains("E\t1\t2\t81920 bytes\t10 msgs sent"), "{counts}");
}
