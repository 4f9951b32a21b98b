//! Runs and boards that only a tree can hold.

use crate::common::{Folder, life};

/// Copies of an 8×8 leaf that fill a square whose side is 2 to the power of `level`.
fn tiled(leaf: &str, level: u32) -> String {
    let node = |level: u32| format!("{level}{}\n", format!(" {}", level - 3).repeat(4));
    format!("[M2]\n{leaf}\n{}", (4..=level).map(node).collect::<String>())
}

#[test]
fn a_gun_and_a_glider_run_for_ages() {
    // The gun has 36 cells, and makes a glider every 30 generations.
    let gun = life("run --pattern gosper-gun -n 3e15", "");
    assert!(gun.stderr.contains("written as macrocell"), "{gun:?}");
    let info = life("info - --json", &gun.success()).summary();
    assert_eq!(info["population"], 36 + 500_000_000_000_000_u64);

    let glider = life("run --pattern glider -n 2^60 --json", "").summary();
    assert_eq!([&glider["x"], &glider["population"]], [1_u64 << 58, 5]);
    life("run --pattern lwss -n 1e19", "").assert_refused(1, "the plane ends");
}

#[test]
fn a_population_beyond_64_bits_has_all_its_digits() {
    let folder = Folder::with("blocks.mc", &tiled("**$**$", 50));
    let digits = (4_u128 << 94).to_string();
    let summary = folder.run("blocks.mc -n 1000 --every 500 --stats s.csv --json").success();
    assert!(summary.contains(&format!("\"population\":{digits},")), "{summary}");
    let rows = [0, 500, 1000].map(|generation| format!("{generation},{digits}\n")).concat();
    assert_eq!(folder.read("s.csv"), format!("generation,population\n{rows}"));
    folder.life("info blocks.mc", "").assert_stdout(0, &digits);
}

#[test]
fn an_output_that_would_spell_out_a_huge_board_is_refused() {
    let folder = Folder::with("huge.mc", &tiled("*$", 40));
    for format in ["rle", "cells", "life106", "pbm", "json"] {
        folder.run(&format!("huge.mc -o out.{format}")).assert_refused(1, "use mc");
    }
    for engine in ["dense", "sparse"] {
        folder.run(&format!("huge.mc --engine {engine} --json")).assert_refused(1, "too large");
    }
    assert_eq!(folder.names(), ["huge.mc"]);

    // A board that has grown too large is still saved.
    folder.run("--pattern gosper-gun -n 3e12 -o gun.rle").assert_refused(1, "use mc");
    assert_eq!(folder.info("gun.rle.3000000000000.mc")["population"], 500_000_000_036_u64);
}

#[test]
fn a_huge_board_keeps_its_digest_when_it_is_moved() {
    let folder = Folder::with("huge.mc", &tiled("*$", 40));
    folder.run("huge.mc -n 0 --at 3,-77 -o moved.mc").success();
    folder.write("other.mc", &tiled("*$", 41));
    let [huge, moved, other] = ["huge.mc", "moved.mc", "other.mc"].map(|file| folder.info(file));
    assert_eq!([&moved["x"], &moved["y"]], [3, -77]);
    assert!(huge["digest"].as_str().unwrap().starts_with("tree:"));
    assert!(huge["digest"] == moved["digest"] && huge["digest"] != other["digest"]);
}

#[test]
fn a_checkpoint_turns_to_macrocell_and_is_resumed() {
    let folder = Folder::new();
    let run =
        |generations| format!("--pattern gosper-gun -n {generations} --checkpoint c.rle --resume");
    let first = folder.run(&format!("{} --json", run("3e12")));
    assert!(first.stderr.contains("holds macrocell from now on"), "{first:?}");
    let second = folder.run(&format!("{} -o end.mc", run("6e12")));
    assert!(second.stderr.contains("resuming from generation 3000000000000"), "{second:?}");
    assert_eq!(folder.info("end.mc")["population"], 1_000_000_000_036_u64);

    // A huge input is recognised by the hash of its tree.
    let resume = |input| folder.run(&format!("{input} -n 30 --checkpoint c.mc --resume --json"));
    resume("end.mc").success();
    assert!(folder.read("c.mc").contains(" input=tree:"));
    assert!(resume("end.mc").stderr.contains("resuming"));
    folder.run("end.mc -n 0 --at 1,0 -o moved.mc").success();
    resume("moved.mc").assert_refused(1, "another board");
}

#[test]
fn a_huge_board_is_found_to_be_stable() {
    let summary = life("run - --until stable --json", &tiled("$***$", 20)).summary();
    assert_eq!([&summary["stable_since"], &summary["period"]], [0, 2]);
}
