//! `--checkpoint` and `--resume`: a resumed run ends on the same board as an uninterrupted one.

use std::time::Duration;

use crate::common::{Folder, GLIDER, LIFE};
use life_testing::eventually;
use serde_json::Value;

const EXTENSIONS: [&str; 5] = ["rle", "rle.gz", "pbm", "mc", "pbm.gz"];
const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

/// A soup under a rule that never settles.
const CHAOTIC: &str = "--soup 0.5 --size 200x150 --edges wrap --rule B34/S34";

/// The state of the board that a run with no checkpoint ends on.
fn uninterrupted(folder: &Folder, flags: &str) -> Value {
    folder.run(&format!("{flags} -o uninterrupted.rle")).success();
    folder.state("uninterrupted.rle")
}

#[test]
fn a_saved_board_continues_exactly() {
    let folder = Folder::with("walled.rle", "x = 3, y = 3, rule = B3/S23:P64,64\nb2o$2o$bo!");
    folder.write("open.rle", "#CXRLE Pos=-70,900\nx = 3, y = 3, rule = B38/S23\nb2o$2o$bo!");
    folder.write("torus.rle", "x = 7, y = 3, rule = B36/S23:T21,14\nbo$3bo$2o2b3o!");
    for extension in EXTENSIONS.into_iter().chain(["cells", "lif"]) {
        for start in ["open.rle", "torus.rle", "walled.rle"] {
            folder.run(&format!("{start} -n 37 -o saved.{extension}")).success();
            let ends = [&format!("saved.{extension}"), start]
                .map(|file| uninterrupted(&folder, &format!("{file} --until 1000")));
            assert_eq!(ends[0], ends[1], "{start} as {extension}");
        }
        let summary = folder.run(&format!("saved.{extension} --until 1000 --json")).summary();
        assert_eq!(summary["population"], 192);
    }
}

/// Kills a run `delay` after it has changed `file`.
fn kill_after_a_save(folder: &Folder, command: &str, file: &str, delay: Duration) {
    let saved = || std::fs::read(folder.path(file)).ok();
    let before = saved();
    let run = folder.spawn(&[LIFE], command);
    assert!(eventually(|| saved() != before), "it never saved");
    std::thread::sleep(delay);
    drop(run);
}

#[test]
fn after_a_kill_the_checkpoint_is_correct_and_the_run_resumes() {
    for extension in EXTENSIONS {
        let (folder, file) = (Folder::new(), format!("saved.{extension}"));
        let flags = format!("--checkpoint {file} --checkpoint-every 0ms --resume");
        let mut reached = 0;
        for micros in [0, 300, 1100, 2900] {
            let command = format!("run {CHAOTIC} -n 1e15 {flags}");
            kill_after_a_save(&folder, &command, &file, Duration::from_micros(micros));
            let found = folder.state(&file);
            let generation = found["generation"].as_u64().unwrap();
            assert!(generation > std::mem::replace(&mut reached, generation));
            let expected = uninterrupted(&folder, &format!("{CHAOTIC} -n {generation}"));
            assert_eq!(found, expected, "{extension}");
        }
        let whole = format!("{CHAOTIC} -n {}", reached + 77);
        let expected = uninterrupted(&folder, &whole);
        for _again in 0..2 {
            assert_eq!(folder.run(&format!("{whole} {flags} -o end.pbm")).success(), "");
            assert_eq!([&folder.state(&file), &folder.state("end.pbm")], [&expected; 2]);
        }
    }
}

/// Every later release must accept this file. The hashes were computed in Python from their
/// definitions. The cells differ from the run's own, to show that the run continues from the file.
#[test]
fn a_checkpoint_of_the_first_release_is_resumed() {
    let folder = Folder::with("glider.rle", GLIDER);
    let saved = |input: &str, flags: &str| {
        let note = format!("#C life checkpoint start=0 input={input} flags={flags}");
        folder.write("saved.rle", &format!("#CXRLE Pos=0,0 Gen=5\n{note}\nx = 3, y = 1\n3o!"));
    };
    for (source, input, flags) in [
        ("glider.rle", "0005e1a162e4a2a8", "0"),
        ("--soup 0.5 --seed 7 --size 9x8 --edges open", "e84ed3f2d4e521d9", "0"),
        ("-", "24ee96c97f0c3bde", "0"),
        ("saved.rle", "0", "fd60ac6fb0ffe77b"),
    ] {
        saved(input, flags);
        let command = format!("run {source} -n 8 --checkpoint saved.rle --resume --to rle");
        let end = folder.life(&command, "o99999$99999bo!").success();
        assert_eq!(end, "#CXRLE Pos=1,-1 Gen=8\nx = 1, y = 3, rule = B3/S23\no$o$o!\n", "{source}");
    }
}

#[test]
fn a_checkpoint_of_another_run_is_refused_and_kept() {
    let folder = Folder::new();
    folder.run(&format!("{CHAOTIC} -n 50 --checkpoint saved.rle")).success();
    let saved = folder.read("saved.rle");
    let other_rule = "it is B34/S34 on 200x150 with wrap edges, and not B36";
    for (flags, words) in [
        (format!("{CHAOTIC} -n 99 --seed 1"), "it began with another board"),
        (CHAOTIC.replace("0.5", "0.4") + " -n 99", "it began with another board"),
        (CHAOTIC.replace("B34", "B36") + " -n 99", other_rule),
        (CHAOTIC.replace("wrap", "dead") + " -n 99", "dead edges"),
        (CHAOTIC.replace("150", "151") + " -n 99", "200x151"),
        (format!("{CHAOTIC} -n 49"), "it is at generation 50, and the run ends at 49"),
    ] {
        folder.run(&format!("{flags} --checkpoint saved.rle --resume")).assert_refused(1, words);
    }
    folder.run(&format!("{CHAOTIC} --checkpoint saved.rle")).assert_refused(1, "add --resume");
    assert_eq!(folder.read("saved.rle"), saved);

    folder.life("run - -n 4 --checkpoint other.mc", GLIDER).success();
    let outcome = folder.life("run - -n 8 --checkpoint other.mc --resume", R_PENTOMINO);
    outcome.assert_refused(1, "another board");
    folder.write("cut.rle", &saved[..saved.len() / 2]);
    folder.run(&format!("{CHAOTIC} --checkpoint cut.rle --resume")).assert_refused(1, "truncated");
    folder.write("cut.rle", saved[..saved.rfind('o').unwrap()].trim_end_matches(char::is_numeric));
    let outcome = folder.run(&format!("{CHAOTIC} -n 99 --checkpoint cut.rle --resume"));
    outcome.assert_refused(1, "truncated");
}

#[test]
fn a_board_with_no_checkpoint_comment_is_checked_by_stepping_to_it() {
    let folder = Folder::new();
    folder.life("run - -n 8 -o plain.rle", GLIDER).success();
    let resume = "run - -n 20 --checkpoint plain.rle --resume";
    let words = "other cells at generation 8";
    folder.life(resume, R_PENTOMINO).assert_stderr(1, words);
    folder.life(&format!("{resume} --at 1,0"), GLIDER).assert_stderr(1, words);
    folder.life(resume, GLIDER).success();
    assert!(folder.read("plain.rle").starts_with("#CXRLE Pos=5,5 Gen=20\n"));
}

#[test]
fn the_same_command_ends_the_same_even_if_it_overwrites_its_input() {
    for flags in ["--checkpoint board.rle", "--checkpoint saved.mc -o board.rle"] {
        let folder = Folder::with("board.rle", &format!("#N R-pentomino\n{R_PENTOMINO}"));
        let command = "board.rle -n 50 --size 40x40 --at 9,9";
        let expected = uninterrupted(&folder, command);
        for _again in 0..3 {
            folder.run(&format!("{command} {flags} --resume")).success();
            assert_eq!(folder.state("board.rle"), expected, "{flags}");
        }
        assert!(folder.read("board.rle").contains("#N R-pentomino\n"));
    }

    let folder = Folder::new();
    folder.life("run - -n 10 --checkpoint board.rle", GLIDER).success();
    for (flags, generation) in [("--resume", 20), ("--resume", 20), ("--json", 30)] {
        folder.run(&format!("board.rle -n 10 --checkpoint board.rle {flags}")).success();
        assert_eq!(folder.state("board.rle")["generation"], generation);
    }
    assert!(!folder.run("board.rle -n 0").success().contains("checkpoint"));
}

#[test]
fn an_edited_input_is_not_mistaken_for_the_output_that_it_replaced() {
    let folder = Folder::new();
    let command = "board.rle -n 4 -o board.rle --checkpoint saved.rle --resume";
    folder.write("board.rle", GLIDER);
    folder.run(command).success();
    let output = folder.read("board.rle");
    for (old, new) in [("B3/", "B36/"), ("Gen=4", "Gen=0"), ("Pos=1", "Pos=2"), ("S23", "S23:P9,9")]
    {
        folder.write("board.rle", &output.replace(old, new));
        folder.run(command).assert_refused(1, "not a checkpoint of this run");
    }
}

#[test]
fn a_finite_board_keeps_the_position_that_its_bitmap_gave_it() {
    let folder = Folder::new();
    for flags in ["-n 1", "-n 2 --resume"] {
        let command = format!("run - {flags} --checkpoint saved.rle --json");
        assert_eq!(folder.life(&command, "P1\n# life x=5\n2 2 1111").summary()["x"], 5);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_redirected_file_counts_as_that_file() {
    let folder = Folder::with("board.rle", GLIDER);
    let run = "$LIFE run -n 8 --checkpoint board.rle --resume < board.rle";
    folder.shell(&format!("{run} && {run}")).success();
    folder.shell(&format!("{run} --json >> board.rle")).assert_refused(2, "the same file");
    assert_eq!(folder.state("board.rle")["generation"], 8);
    folder.shell("$LIFE run board.rle --json -o out > out").assert_refused(2, "standard output");
}

#[test]
fn a_resumed_search_finds_the_same_cycle() {
    const SOUP: &str = "--soup 0.4 --seed 2 --size 40x40";
    let folder = Folder::new();
    let answer = |flags: &str| {
        let summary = folder.run(&format!("{SOUP} --until stable --json{flags}")).summary();
        ["stable_since", "period", "generation", "population"].map(|key| summary[key].as_u64())
    };
    let [Some(since), Some(period @ 2..), ..] = answer("") else { panic!("choose another soup") };
    let end = since + period;
    for cap in [end - 1, end, end + 100] {
        let expected = answer(&format!(" -n {cap}"));
        for saved_at in
            [0, since - 1, since, end - 1, end, end + 50].into_iter().filter(|&at| at <= cap)
        {
            let file = format!("--checkpoint {cap}-{saved_at}.rle");
            folder.run(&format!("{SOUP} -n {saved_at} {file}")).success();
            for _again in 0..2 {
                assert_eq!(answer(&format!(" -n {cap} {file} --resume")), expected, "{file}");
            }
        }
    }
}

#[test]
fn checkpoints_that_cannot_work_are_refused_before_the_run() {
    let folder = Folder::with("in.rle", GLIDER);
    for (flags, status, words) in [
        ("--checkpoint a.cells", 2, ".rle, .mc or .pbm"),
        ("--checkpoint a.json", 2, ".rle, .mc or .pbm"),
        ("--checkpoint -", 2, "a checkpoint is a file"),
        ("--checkpoint a.rle -o ./a.rle", 2, "the same file"),
        ("--checkpoint in.rle --until stable --resume", 2, "needs the first board"),
        ("--checkpoint a.rle --checkpoint-every 10", 2, "with its unit"),
        ("--checkpoint in.rle --from csv", 2, "--from"),
        ("--resume", 2, "--checkpoint"),
        ("--checkpoint-every 1s", 2, "--checkpoint"),
        ("--checkpoint no/folder.rle", 1, "cannot write no/folder.rle"),
        ("--checkpoint a.pbm --size 1e6x1e6", 1, "too large"),
    ] {
        let outcome = folder.run(&format!("in.rle -n 1e18 --engine sparse {flags}"));
        outcome.assert_refused(status, words);
    }
    assert_eq!(folder.names(), ["in.rle"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_save_warns_and_the_run_continues() {
    let folder = Folder::new();
    let whole = format!("{CHAOTIC} -n 200000");
    let run =
        format!("ulimit -f 2; $LIFE run {whole} --checkpoint saved.rle --checkpoint-every 0s");
    let outcome = folder.shell(&format!("{run} --to json"));
    assert_eq!(outcome.stderr.matches("and the run goes on").count(), 1, "{}", outcome.stderr);
    assert_eq!(outcome.success(), folder.run(&format!("{whole} --to json")).success());

    // If no other output holds the last board, the failed checkpoint is an error.
    for flags in ["", "--scale 1/50 -o small.png", "--scale 1/50 --frame-every 1e6 -o small.gif"] {
        assert_eq!(folder.shell(&format!("{run} {flags}")).status, 1, "{flags}");
    }
    assert_eq!(folder.shell("rm small.png small.gif").status, 0);
    assert_eq!(folder.names(), [""; 0]);

    // Without a checkpoint the input must stay as it is, or a rerun would step it a second time.
    folder.run("--soup 0.5 --size 80x80 -n 0 -o in.pbm").success();
    let run = "ulimit -f 2; $LIFE run in.pbm -o in.pbm --checkpoint saved.rle --resume";
    assert_eq!((folder.shell(run).status, &folder.state("in.pbm")["generation"]), (1, &0.into()));
}

#[test]
fn a_run_that_fails_saves_the_generation_that_it_reached() {
    let folder = Folder::new();
    let command = format!("run - --at {0},{0} -n 1e6 --checkpoint saved.rle", (1_i64 << 62) - 1000);
    let outcome = folder.life(&command, GLIDER);
    let generation = &folder.state("saved.rle")["generation"];
    outcome.assert_refused(1, &format!("stopped at generation {generation}:"));
}

#[test]
fn a_checkpoint_that_outgrows_its_format_is_still_saved_and_resumed() {
    let folder = Folder::new();
    for end in ["1e6", "1000100"] {
        let run = format!("--pattern r-pentomino -n {end}");
        folder
            .run(&format!("{run} --checkpoint c.pbm --resume"))
            .assert_stderr(0, "c.pbm holds RLE");
        assert_eq!(folder.state("c.pbm"), uninterrupted(&folder, &run));
    }
    // The checkpoint advances even if the board is too large for the format of `-o` as well.
    let run = "--pattern r-pentomino -n 1000200 --checkpoint c.pbm --resume -o end.cells";
    assert_eq!(folder.run(run).status, 1);
    assert_eq!(folder.state("c.pbm")["generation"], 1_000_200);
}
