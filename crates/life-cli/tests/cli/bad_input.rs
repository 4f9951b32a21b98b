//! Bad input gets one clear line and a non-zero status, and loses nothing.

use crate::common::{Folder, GLIDER};

#[track_caller]
fn assert_refused(args: &str, stdin: &str, status: i32, words: &str) {
    let folder = Folder::with("kept.rle", "precious");
    folder.life(&format!("run -o kept.rle {args}"), stdin).assert_refused(status, words);
    assert_eq!(folder.read("kept.rle"), "precious");
    assert_eq!(folder.names(), ["kept.rle"]);
}

#[test]
fn bad_boards_fail() {
    assert_refused("-", "[[0,1],[1]]", 1, "standard input: line 1, column 8: row 2 has length 1");
    assert_refused("-", "[[0,2]]", 1, "line 1, column 5: a cell is 0 or 1");
    assert_refused("-", "x = 1, y = 1, rule = WireWorld\no!", 1, "\"WireWorld\"");
    assert_refused("-", "", 1, "empty");
    assert_refused("kept.rle", "", 1, "kept.rle: not a pattern");
    assert_refused("- --from json", GLIDER, 1, "expected \"[\"");
    assert_refused("missing.rle", "", 1, "missing.rle: ");
    assert_refused("two\nlines\x1b[2J.rle", "", 1, "two\\nlines\\u{1b}[2J.rle: ");
    assert_refused("- --rule B0/S8 --b0 literal", GLIDER, 1, "--size");
    assert_refused("-", "[[]]", 1, "a side of 0");
}

#[test]
fn sizes_that_cannot_be_held_fail_at_once() {
    for size in ["9999999999x9999999999", "2000000000x2000000000"] {
        for board in ["- --rule B0/S", "--soup 0.5", "--soup 0.5 --edges open"] {
            for engine in ["auto", "dense", "reference"] {
                let args = format!("{board} --size {size} --engine {engine}");
                assert_refused(&args, GLIDER, 1, "too large");
            }
        }
    }
    assert_refused("- --edges dead", "x = 4000000000, y = 1\no!", 1, "too large");
    assert_refused("-", "16000000000000o!", 1, "too large");
    assert_refused("- --engine dense", "16000000000o!", 1, "spans 16000000000x1 is too large");
    assert_refused("- --size 9x9", "16000000000o!", 1, "a 16000000000x1 board is too large");
    assert_refused("- --engine dense", "o1000000000$1000000000bo!", 1, "--engine sparse");
    let sparse_b0 = "- --engine sparse --size 9x9 --rule B0/S --b0 literal";
    assert_refused(sparse_b0, GLIDER, 1, "sparse does not take B0/S");
    assert_refused("-", "#CXRLE Gen=18446744073709551615\no!", 1, "generation count is too large");
}

#[test]
fn cells_that_do_not_fit_say_what_they_need() {
    assert_refused("- --size 2x9", GLIDER, 1, "they need --size 3x3");
    assert_refused("- --size 9x9 --at 7,1", GLIDER, 1, "they need --size 10x4");
    assert_refused("- --size 9x9 --at -1,1", GLIDER, 1, "--at -1,1 puts live cells outside");
}

#[test]
fn bad_usage_has_status_2() {
    for (args, words) in [
        ("- --rule WireWorld", "\"WireWorld\""),
        ("- --engine quicklife", "dense:portable"),
        ("- --edges klein", "dead, wrap, open"),
        ("- --to bmp", "rle, cells, life105"),
        ("- -n -1", "whole number"),
        ("- --threads 0", "from 1 to"),
        ("- --size 10", "640x480"),
        ("- --at 10", "10,20"),
        ("- --sise 4x4", "--size"),
        ("- --size 9x9 --edges open", "no --size"),
        ("- --seed 1", "--seed"),
        ("- --soup 0.5 --size 4x4", "--soup"),
        ("--soup 0.5", "--size"),
        ("--soup 50 --size 4x4", "0 to 1"),
        ("--soup 0.5 --size 4x4 --at 1,1", "--edges open"),
        ("-n 1", "no board"),
    ] {
        assert_refused(args, "", 2, words);
    }
}
