//! Rules that are not Life-like, and Golly's other grids, in flags and in files.

use crate::common::{Folder, life, run};

const RULES: [&str; 5] = ["B3/S2-i34q", "B2/S34H", "B13/S012V", "MAPHh/+Ag", "W30"];
const GRIDS: [&str; 7] = ["T0,9", "P9,0", "T9+2,9", "K9*,9", "K9,9*", "C9,9", "S9"];

#[test]
fn a_rule_may_be_a_name_and_may_have_a_grid() {
    let summary = run("--pattern glider --rule tlife:k40*,30 --json").summary();
    let found = ["rule", "edges", "width", "height"].map(|key| summary[key].to_string());
    assert_eq!(found, ["\"B3/S2-i34q\"", "\"K40*,30\"", "40", "30"]);

    for (flags, words) in [
        ("--rule life:C8,8 --edges wrap", "the grid of --rule and --edges differ"),
        ("--edges S8 --size 8x9", "the grid and --size differ"),
        ("--edges klein", "K40*,30"),
        ("--edges K8*,6*", "only one side may have a star"),
        ("--rule StarWars", "Generations"),
    ] {
        run(&format!("--pattern glider {flags}")).assert_refused(2, words);
    }
}

#[test]
fn a_board_that_is_saved_or_resumed_goes_on_as_in_the_reference() {
    let folder = Folder::new();
    for (grid, rule) in GRIDS.into_iter().zip(RULES.into_iter().cycle()) {
        let start = format!("--soup 0.4 --size 9x9 --rule {rule}:{grid}");
        folder.run(&format!("{start} -n 12 --engine reference -o expected.rle")).success();
        let expected = folder.state("expected.rle");
        assert!(expected["rule"] == rule && expected["edges"] == grid, "{expected}");
        for extension in ["rle", "mc", "pbm", "cells", "lif"] {
            folder.run(&format!("{start} -n 5 -o saved.{extension}")).success();
            folder.run(&format!("saved.{extension} -n 7 -o found.rle")).success();
            assert_eq!(folder.state("found.rle"), expected, "{start}, as {extension}");
        }
        let checkpoint = format!("{start} --checkpoint c{}.mc --resume", &grid.replace('*', "s"));
        folder.run(&format!("{checkpoint} --until 5")).success();
        folder.run(&format!("{checkpoint} --until 12 -o found.rle")).assert_stderr(0, "resuming");
        assert_eq!(folder.state("found.rle"), expected, "{start}, resumed");
    }
}

#[test]
fn the_cells_stay_where_they_are_on_another_grid_of_the_same_size() {
    let folder = Folder::new();
    folder.run("--pattern glider --size 8x8 --at 1,0 -n 0 -o a.rle").success();
    for grid in ["K8*,8", "T0,8", "P8,0"] {
        folder.run(&format!("a.rle --edges {grid} -n 0 -o b.rle")).success();
        assert_eq!(folder.cells("b.rle"), folder.cells("a.rle"), "{grid}");
    }
    folder.life("bench --rule Life:T64,64", "").assert_refused(2, "a board of your own");
}

#[test]
fn a_format_that_cannot_hold_the_rule_or_the_grid_says_so() {
    let outcome = run("--pattern glider --rule B2/S34H:C9,8 -o a.json");
    outcome.assert_stderr(0, "cannot hold the rule B2/S34H or C9,8 edges");
}

#[test]
fn a_glider_on_a_klein_bottle_goes_round_twice_before_it_repeats() {
    // It crosses the board in 4 × 10 generations, and comes back mirrored.
    let summary = run("--pattern glider --edges K10*,10 --until stable --json").summary();
    assert!(summary["period"] == 80 && summary["stable_since"] == 0, "{summary}");
}

#[test]
fn history_and_super_files_are_read_as_their_base_rule() {
    for (rule, base) in
        [("LifeHistory", "B3/S23"), ("B2/S34HHistory", "B2/S34H"), ("B36/S23Super", "B36/S23")]
    {
        let text = format!("x = 5, y = 3, rule = {rule}\nBA2.D$2BC.D$AEA2B!");
        let folder = Folder::with("marked.rle", &text);
        folder.write("plain.rle", &format!("x = 5, y = 3, rule = {base}\nbo$2bo$3o!"));
        folder.run("marked.rle -n 0 -o read.rle").assert_stderr(0, "its marks were dropped");
        assert_eq!(folder.cells("read.rle"), folder.cells("plain.rle"));

        folder.run("marked.rle -o marked.rle").assert_stderr(1, "would lose the marks");
        assert_eq!(folder.read("marked.rle"), text);
        life("run -", &text.replace('D', "F")).assert_refused(1, "state 6");
    }
}

#[test]
fn verify_takes_any_rule_and_grid() {
    let flags = "--engine auto --engine dense --cases 5";
    for settings in ["--rule B2/S34H --edges K12*,9", "--rule B026/S1 --b0 golly --edges wrap"] {
        life(&format!("verify {flags} {settings}"), "").assert_stdout(0, "ok    dense");
    }
    life("verify --engine sparse --edges S9", "").assert_stdout(1, "declined every case");
    life("verify --command cat --edges T0,6", "").assert_refused(2, "takes no tube or strip");
}

/// The kernel then refuses to make any page executable, as it does for some services.
#[test]
#[ignore = "needs strace"]
#[cfg(all(target_os = "linux", target_arch = "x86_64"))]
fn a_rule_runs_where_executable_memory_is_denied() {
    let folder = Folder::new();
    let soup = "run --soup 0.4 --size 300x200 --rule tlife -n 50 --threads 1";
    folder.life(&format!("{soup} --engine reference -o expected.rle"), "").success();
    let trace = "strace -o calls -e trace=mprotect";
    folder.shell(&format!("{trace} $LIFE {soup} --engine dense -o allowed.rle")).success();
    let calls = folder.read("calls");
    assert!(!calls.contains("PROT_WRITE|PROT_EXEC"), "{calls}");
    let Some(first) = calls.lines().position(|call| call.contains("PROT_EXEC")) else {
        return assert!(!is_x86_feature_detected!("avx2"));
    };
    let deny = format!("-e inject=mprotect:error=EACCES:when={}", first + 1);
    folder.shell(&format!("{trace} {deny} $LIFE {soup} --engine dense -o denied.rle")).success();
    assert!(folder.read("calls").contains("PROT_EXEC) = -1 EACCES"));
    assert_eq!(folder.read("allowed.rle"), folder.read("expected.rle"));
    assert_eq!(folder.read("denied.rle"), folder.read("expected.rle"));
}
