//! `--until`, jumps, and boards that only the sparse engine can hold.

use std::io::{BufRead, BufReader};

use crate::common::{DIEHARD, Folder, GLIDER, LIFE, life};
use serde_json::{Value, json};

/// The generation, `stable_since` and `period` that a search ends with.
fn search(flags: &str, board: &str) -> Value {
    let summary = life(&format!("run - --json --until stable{flags}"), board).summary();
    ["generation", "stable_since", "period"].map(|key| summary.get(key).unwrap().clone()).into()
}

#[test]
fn a_small_torus_has_period_48_on_every_engine() {
    for engine in ["auto", "dense", "sparse", "reference"] {
        let flags = format!(" --size 8x8 --edges wrap --engine {engine}");
        assert_eq!(search(&flags, "2b3o$3o!"), json!([48, 0, 48]));
    }
    let outcome = life("run - --until stable --size 8x8 --edges wrap", "2b3o$3o!");
    assert!(outcome.stderr.contains("stable since generation 0 with period 48"), "{outcome:?}");
}

#[test]
fn a_cap_gives_null_only_if_it_comes_first() {
    assert_eq!(search("", DIEHARD), json!([131, 130, 1]));
    assert_eq!(search(" -n 131", DIEHARD), json!([131, 130, 1]));
    assert_eq!(search(" -n 130", DIEHARD), json!([130, null, null]));
    assert_eq!(search(" -n 0", "2o$2o!"), json!([0, null, null]));
    assert_eq!(search(" -n 5", "#CXRLE Gen=70\n3o!"), json!([72, 70, 2]));

    let capped = life("run - --until stable -n 4001", GLIDER).success();
    assert_eq!(capped, life("run - -n 4001 --engine reference", GLIDER).success());
    assert_eq!(life("run - --json", GLIDER).summary().get("period"), None);
}

#[test]
fn a_search_that_may_never_end_says_so() {
    let folder = Folder::with("glider.rle", GLIDER);
    let mut search = folder.spawn(&[LIFE], "run --until stable glider.rle --edges T0,8");
    let line = BufReader::new(search.0.stderr.take().unwrap()).lines().next();
    assert!(line.unwrap().unwrap().contains("may never end; -n N caps the search"));
}

#[test]
fn a_search_ends_when_a_ship_escapes_unless_it_has_a_cap() {
    let folder = Folder::with("out.rle", "precious");
    for pattern in ["glider", "acorn", "gosper-gun", "xq7_3nw17862z6952"] {
        let outcome = folder.run(&format!("--pattern {pattern} --until stable -o out.rle"));
        assert!(outcome.status == 1 && outcome.stderr.contains("life identify"), "{outcome:?}");
    }
    assert_eq!(folder.read("out.rle"), "precious");
    let capped = folder.run("--pattern glider --until stable -n 5000 --json").summary();
    assert_eq!((capped["generation"].as_u64(), capped["period"].as_u64()), (Some(5000), None));

    // This glider flies for long, but then it and the block destroy each other.
    let doomed = folder.run("--pattern glider --add xs4_33@50000,50001 --until stable --json");
    assert_eq!(doomed.summary()["population"], 0);
}

#[test]
fn until_a_generation_counts_from_zero() {
    let saved = life("run - -n 37", GLIDER).success();
    let uninterrupted = life("run - -n 1000", GLIDER).success();
    assert_eq!(life("run - --until 1e3", &saved).success(), uninterrupted);
    assert_eq!(life("run - --until 37", &saved).success(), saved);
    life("run - --until 36", &saved)
        .assert_refused(1, "already passed: the board is at generation 37");
    life("run - --until 50 -n 3", &saved).assert_refused(2, "both say where to stop");
    life("run - --until calm", &saved).assert_refused(2, "expected stable or a whole number");
}

#[test]
fn a_board_that_repeats_jumps_and_has_no_rate() {
    // 10¹² + 1 is 17 more than a multiple of 48.
    let run = |flags| life(&format!("run - --size 8x8 --edges wrap {flags}"), "2b3o$3o!");
    let expected = run("-n 17 --to text --engine reference").success();
    assert_eq!(run("-n 1000000000001 --to text").success(), expected);
    assert!(run("-n 1e12 --json").summary()["cell_updates_per_second"].is_null());
    assert!(run("-n 100 --json").summary()["cell_updates_per_second"].is_number());
}

#[test]
fn a_glider_crosses_a_board_of_a_trillion_cells() {
    let board = life("run - --size 1e6x1e6 --at 0,0 -n 1e5", GLIDER).success();
    assert!(board.ends_with("25000$25001bo$25002bo$25000b3o!\n"), "{board}");
}

#[cfg(target_os = "linux")]
#[test]
fn growing_out_of_memory_is_an_error_that_gives_the_generation() {
    // Under this rule each of these cells becomes a growing square.
    let folder = Folder::with("seeds.rle", &format!("{}!", "o100000b".repeat(200)));
    // Dead edges rule out HashLife, which would go on for far longer.
    let board = "seeds.rle --rule B1/S012345678 --size 100000000x1000000";
    for flags in ["-n 1e9", "-n 1e9 --engine sparse", "--until stable -n 1e9"] {
        let run = format!("$LIFE run {board} --threads 1 -o out.rle {flags}");
        let outcome = folder.shell(&format!("ulimit -v 300000; {run}"));
        outcome.assert_refused(1, "stopped at generation ");
        outcome.assert_refused(1, "of memory");
        assert_eq!(folder.names(), ["seeds.rle"]);
    }
}
