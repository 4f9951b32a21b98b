//! The two meanings of B0: which one a board gets, and that a saved board keeps it.

use crate::common::{Folder, GLIDER};

/// Golly steps this as a glider of Life, on a background of live cells.
const FROM_GOLLY: &str = "x = 3, y = 3, rule = B0123478/S01234678:T16,16\nbo$2bo$3o!\n";

/// The run that the files below come from. Version 1 of the formats is always literal.
const OLD_RUN: &str = "--soup 0.5 --size 8x6 --rule B03/S23";
const OLD_NOTE: &str = "life checkpoint start=0 input=151585a38301b418 flags=ac58dbe546345c0b";
const OLD_RLE_AT_3: &str = "#CXRLE Pos=-4,-3 Gen=3\nx = 8, y = 6, rule = B03/S23:P8,6\n\
                            o2b3obo$7bo$o6bo$bo4b2o$obo2bobo$o2b2o2bo!\n";
const OLD_CELLS_AT_9: &str =
    "x = 8, y = 6, rule = B03/S23:P8,6\no5bo$bo3bobo$bo2bo$3bobo$bo2b3o$bo2b3o!";

#[test]
fn a_file_from_golly_has_gollys_meaning_unless_the_flag_says_otherwise() {
    let folder = Folder::with("a.rle", FROM_GOLLY);
    let summary = folder.run("a.rle -n 4 --json").summary();
    assert!(summary["population"] == 5 && summary["b0"] == "golly", "{summary}");
    let literal = folder.run("a.rle -n 4 --b0 literal -o b.rle");
    literal.assert_stderr(0, "Golly would step the file otherwise");
    assert_eq!(folder.info("b.rle")["population"], 256);
}

#[test]
fn on_the_open_plane_it_is_gollys() {
    let folder = Folder::with("a.rle", GLIDER);
    let end = |rule| folder.run(&format!("a.rle --rule {rule} -n 40 --to text")).success();
    assert_eq!(end("AntiLife"), end("Life"));
}

#[test]
fn a_saved_board_keeps_its_meaning_and_its_odd_generation() {
    let folder = Folder::new();
    for meaning in ["literal", "golly"] {
        let start = format!("{OLD_RUN} --b0 {meaning}");
        folder.run(&format!("{start} -n 10 --engine reference -o expected.rle")).success();
        for extension in ["rle", "mc", "pbm", "cells", "lif"] {
            folder.run(&format!("{start} -n 3 -o saved.{extension}")).success();
            folder.run(&format!("saved.{extension} -n 7 -o found.rle")).success();
            assert_eq!(folder.read("found.rle"), folder.read("expected.rle"), "{extension}");
        }
    }
    folder.run("expected.rle -o a.json").assert_stderr(0, "the meaning of B0");
}

#[test]
fn a_checkpoint_of_version_1_ends_on_the_literal_board() {
    let rle = OLD_RLE_AT_3.replacen('\n', &format!("\n#C {OLD_NOTE}\n"), 1);
    let macrocell = format!(
        "[M2] (life 0.1.0) root=4\n#R B03/S23:P8,6\n#G 3\n#C {OLD_NOTE}\n\
         $$$$....*..*$$....*$.....*$\n$$$$**.*$...*$...*$..**$\n\
         ....*.*$....*..*$\n.*.*$*..*$\n4 1 2 3 4\n"
    );
    let header =
        format!("P4\n# life rule=B03/S23 edges=dead generation=3 x=0 y=0\n# {OLD_NOTE}\n8 6\n");
    let bitmap = [header.as_bytes(), &[0x9d, 0x01, 0x81, 0x43, 0xa5, 0x99]].concat();

    let folder = Folder::with("expected.rle", OLD_CELLS_AT_9);
    for (file, bytes) in [("c.rle", rle.into()), ("c.mc", macrocell.into()), ("c.pbm", bitmap)] {
        std::fs::write(folder.path(file), bytes).unwrap();
        folder.run(&format!("{file} --until 9 -o opened.rle")).success();
        let resumed = format!("{OLD_RUN} --until 9 --checkpoint {file} --resume -o resumed.rle");
        folder.run(&resumed).assert_stderr(0, "resuming from generation 3");
        for end in ["opened.rle", "resumed.rle"] {
            assert_eq!(folder.cells(end), folder.cells("expected.rle"), "{file}, {end}");
        }
    }
}

#[test]
fn a_file_that_could_have_either_meaning_converts_but_steps_only_with_the_flag() {
    let folder = Folder::with("a.rle", OLD_RLE_AT_3);
    folder.write("expected.rle", OLD_CELLS_AT_9);
    folder.run("a.rle -n 0 -o a.mc").success();
    for file in ["a.rle", "a.mc"] {
        folder.run(&format!("{file} --until 9")).assert_refused(1, "add --b0 golly if Golly");
        folder.run(&format!("{file} --until 9 --b0 literal -o end.rle")).success();
        assert_eq!(folder.cells("end.rle"), folder.cells("expected.rle"));
    }
}

#[test]
fn it_needs_no_flag_where_both_meanings_give_the_same_board() {
    let folder = Folder::with("a.rle", &OLD_RLE_AT_3.replace(":P", ":T").replace("Gen=3", "Gen=2"));
    folder.run("a.rle -n 3").assert_refused(1, "--b0");
    folder.run("a.rle -n 4 -o end.rle").success();
    folder.run("end.rle -n 1").assert_refused(1, "--b0");
    for meaning in ["literal", "golly"] {
        folder.run(&format!("a.rle -n 4 --b0 {meaning} -o {meaning}.rle")).success();
        assert_eq!(folder.cells("end.rle"), folder.cells(&format!("{meaning}.rle")));
    }
}

#[test]
fn a_checkpoint_is_not_resumed_under_the_other_meaning() {
    let folder = Folder::new();
    folder.run(&format!("{OLD_RUN} --b0 golly --until 3 --checkpoint c.rle")).success();
    let resume = format!("{OLD_RUN} --until 9 --checkpoint c.rle --resume");
    folder.run(&format!("{resume} --b0 literal")).assert_refused(1, "--b0 golly");
    folder.run(&resume).assert_refused(1, "--b0 golly");
}

#[test]
fn a_pattern_has_gollys_meaning_on_a_grid_and_is_literal_with_a_size() {
    let folder = Folder::with("a.rle", GLIDER);
    for pattern in ["a.rle", "--pattern glider"] {
        for (flags, population) in
            [(":T16,16", 5), (" --edges K16*,16", 5), (" --size 16x16 --edges wrap", 256)]
        {
            let summary =
                folder.run(&format!("{pattern} -n 4 --json --rule AntiLife{flags}")).summary();
            assert_eq!(summary["population"], population, "{pattern}{flags}");
        }
    }
}

#[test]
fn a_file_on_the_open_plane_is_not_given_another_meaning_unasked() {
    let folder = Folder::with("old.rle", &OLD_RLE_AT_3.replace(":P8,6", ""));
    assert_eq!(folder.run("old.rle --json").summary()["b0"], "golly");
    folder.run("old.rle --size 16x16").assert_refused(1, "add --b0 golly if Golly");
    folder.run("old.rle --b0 literal -n 0 -o literal.rle").success();
    folder.run("literal.rle").assert_refused(1, "use --b0 golly");
}

#[test]
fn verify_and_bench_do_not_take_an_odd_generation_for_an_even_one() {
    let folder = Folder::with("a.rle", OLD_RLE_AT_3);
    for command in ["verify --replay a.rle", "bench a.rle"] {
        folder.life(command, "").assert_refused(1, "add --b0 golly if Golly");
        folder.life(&format!("{command} --b0 golly"), "").assert_refused(1, "an even generation");
    }
}
