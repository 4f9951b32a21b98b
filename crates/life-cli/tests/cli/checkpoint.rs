//! `--checkpoint` and `--resume`: a broken run ends where the unbroken one does.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::common::{Folder, GLIDER, LIFE};
use life_testing::eventually;
use serde_json::Value;

const KINDS: [&str; 5] = ["rle", "rle.gz", "pbm", "mc", "pbm.gz"];
const R_PENTOMINO: &str = "x = 3, y = 3\nb2o$2o$bo!\n";

/// A soup under a rule that never settles.
const HOT: &str = "run --soup 0.5 --size 200x150 --edges wrap --rule B34/S34";

/// The state of the board that a command with no checkpoint ends on.
fn unbroken(folder: &Folder, command: &str) -> [Value; 8] {
    folder.life(&format!("{command} -o unbroken.rle"), "").success();
    folder.state("unbroken.rle")
}

#[test]
fn a_saved_board_goes_on_exactly() {
    let folder = Folder::new();
    folder.write("walled.rle", "x = 3, y = 3, rule = B3/S23:P64,64\nb2o$2o$bo!");
    folder.write("open.rle", "#CXRLE Pos=-70,900\nx = 3, y = 3, rule = B38/S23\nb2o$2o$bo!");
    for kind in KINDS.into_iter().chain(["cells", "lif"]) {
        for start in ["open.rle", "walled.rle"] {
            folder.life(&format!("run {start} -n 37 -o saved.{kind}"), "").success();
            let ends = [&format!("saved.{kind}"), start]
                .map(|file| unbroken(&folder, &format!("run {file} --until 1000")));
            assert_eq!(ends[0], ends[1], "{start} as {kind}");
        }
        let summary = folder.life(&format!("run saved.{kind} --until 1000 --json"), "").summary();
        assert_eq!(summary["population"], 192);
    }
}

/// Kills a run some time after it has saved anew.
fn kill_after_a_save(folder: &Folder, command: &str, file: &str, delay: Duration) {
    let saved = || std::fs::read(folder.path(file)).ok();
    let before = saved();
    let mut run = Command::new(LIFE);
    let run = run.args(command.split(' ')).current_dir(folder.path(".")).stderr(Stdio::null());
    let mut run = run.spawn().unwrap();
    assert!(eventually(|| saved() != before), "it never saved");
    std::thread::sleep(delay);
    run.kill().unwrap();
    run.wait().unwrap();
}

#[test]
fn after_a_kill_the_checkpoint_is_true_and_the_run_goes_on() {
    for kind in KINDS {
        let (folder, file) = (Folder::new(), format!("saved.{kind}"));
        let flags = format!("--checkpoint {file} --checkpoint-every 0ms --resume");
        let mut reached = 0;
        for micros in [0, 300, 1100, 2900] {
            let command = format!("{HOT} -n 1e15 {flags}");
            kill_after_a_save(&folder, &command, &file, Duration::from_micros(micros));
            let found = folder.state(&file);
            let generation = found[0].as_u64().unwrap();
            assert!(generation > std::mem::replace(&mut reached, generation));
            assert_eq!(found, unbroken(&folder, &format!("{HOT} -n {generation}")), "{kind}");
        }
        let whole = format!("{HOT} -n {}", reached + 77);
        for _again in 0..2 {
            assert_eq!(folder.life(&format!("{whole} {flags} -o end.pbm"), "").success(), "");
            assert_eq!(
                [folder.state(&file), folder.state("end.pbm")],
                [(); 2].map(|()| unbroken(&folder, &whole))
            );
        }
    }
}

/// The hashes were worked out in Python from their definitions. Every later release must take this
/// file. Its cells are not the run's, to show that the run really goes on from them.
#[test]
fn a_checkpoint_of_the_first_release_is_resumed() {
    let folder = Folder::new();
    folder.write("glider.rle", GLIDER);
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
    folder.life(&format!("{HOT} -n 50 --checkpoint saved.rle"), "").success();
    let saved = folder.read("saved.rle");
    for (command, words) in [
        (format!("{HOT} -n 99 --seed 1"), "it began with another board"),
        (HOT.replace("0.5", "0.4") + " -n 99", "it began with another board"),
        (
            HOT.replace("B34", "B36") + " -n 99",
            "it is B34/S34 on 200x150 with wrap edges, and not B36",
        ),
        (HOT.replace("wrap", "dead") + " -n 99", "dead edges"),
        (HOT.replace("150", "151") + " -n 99", "200x151"),
        (format!("{HOT} -n 49"), "it is at generation 50, and the run ends at 49"),
    ] {
        folder
            .life(&format!("{command} --checkpoint saved.rle --resume"), "")
            .assert_refused(1, words);
    }
    folder.life(&format!("{HOT} --checkpoint saved.rle"), "").assert_refused(1, "add --resume");
    assert_eq!(folder.read("saved.rle"), saved);

    folder.life("run - -n 4 --checkpoint other.mc", GLIDER).success();
    folder
        .life("run - -n 8 --checkpoint other.mc --resume", R_PENTOMINO)
        .assert_refused(1, "another board");
    folder.write("cut.rle", &saved[..saved.len() / 2]);
    folder.life(&format!("{HOT} --checkpoint cut.rle --resume"), "").assert_refused(1, "truncated");
    folder.write("cut.rle", saved[..saved.rfind('o').unwrap()].trim_end_matches(char::is_numeric));
    let outcome = folder.life(&format!("{HOT} -n 99 --checkpoint cut.rle --resume"), "");
    outcome.assert_refused(1, "truncated");
}

#[test]
fn a_board_that_names_no_run_is_checked_by_stepping_to_it() {
    let folder = Folder::new();
    folder.life("run - -n 8 -o plain.rle", GLIDER).success();
    let resume = "run - -n 20 --checkpoint plain.rle --resume";
    for outcome in
        [folder.life(resume, R_PENTOMINO), folder.life(&format!("{resume} --at 1,0"), GLIDER)]
    {
        assert!(outcome.status == 1 && outcome.stderr.contains("other cells at generation 8"));
    }
    folder.life(resume, GLIDER).success();
    assert!(folder.read("plain.rle").starts_with("#CXRLE Pos=5,5 Gen=20\n"));
}

#[test]
fn the_same_command_ends_the_same_even_if_it_overwrites_its_input() {
    for flags in ["--checkpoint board.rle", "--checkpoint saved.mc -o board.rle"] {
        let folder = Folder::new();
        folder.write("board.rle", &format!("#N R-pentomino\n{R_PENTOMINO}"));
        let command = "run board.rle -n 50 --size 40x40 --at 9,9";
        let expected = unbroken(&folder, command);
        for _again in 0..3 {
            folder.life(&format!("{command} {flags} --resume"), "").success();
            assert_eq!(folder.state("board.rle"), expected, "{flags}");
        }
        assert!(folder.read("board.rle").contains("#N R-pentomino\n"));
    }

    let folder = Folder::new();
    folder.life("run - -n 10 --checkpoint board.rle", GLIDER).success();
    for (flags, generation) in [("--resume", 20), ("--resume", 20), ("--json", 30)] {
        folder.life(&format!("run board.rle -n 10 --checkpoint board.rle {flags}"), "").success();
        assert_eq!(folder.state("board.rle")[0], generation);
    }
    assert!(!folder.life("run board.rle -n 0", "").success().contains("checkpoint"));
}

#[test]
fn a_new_input_is_not_taken_for_the_output_that_it_replaced() {
    let folder = Folder::new();
    let command = "run board.rle -n 4 -o board.rle --checkpoint saved.rle --resume";
    folder.write("board.rle", GLIDER);
    folder.life(command, "").success();
    let output = folder.read("board.rle");
    for (old, new) in [("B3/", "B36/"), ("Gen=4", "Gen=0"), ("Pos=1", "Pos=2"), ("S23", "S23:P9,9")]
    {
        folder.write("board.rle", &output.replace(old, new));
        folder.life(command, "").assert_refused(1, "not a checkpoint of this run");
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
    let folder = Folder::new();
    folder.write("board.rle", GLIDER);
    let run = "$LIFE run -n 8 --checkpoint board.rle --resume < board.rle";
    folder.shell(&format!("{run} && {run}")).success();
    folder.shell(&format!("{run} --json >> board.rle")).assert_refused(2, "the same file");
    assert_eq!(folder.state("board.rle")[0], 8);
    folder.shell("$LIFE run board.rle --json -o out > out").assert_refused(2, "standard output");
}

#[test]
fn a_resumed_search_finds_the_same_cycle() {
    const SOUP: &str = "run --soup 0.4 --seed 2 --size 40x40";
    let folder = Folder::new();
    let answer = |flags: &str| {
        let summary = folder.life(&format!("{SOUP} --until stable --json{flags}"), "").summary();
        ["stable_since", "period", "generation", "population"].map(|key| summary[key].as_u64())
    };
    let [Some(since), Some(period @ 2..), ..] = answer("") else { panic!("choose another soup") };
    let end = since + period;
    for cap in [end - 1, end, end + 100] {
        for saved_at in
            [0, since - 1, since, end - 1, end, end + 50].into_iter().filter(|&at| at <= cap)
        {
            let file = format!("--checkpoint {cap}-{saved_at}.rle");
            folder.life(&format!("{SOUP} -n {saved_at} {file}"), "").success();
            for _again in 0..2 {
                let resumed = answer(&format!(" -n {cap} {file} --resume"));
                assert_eq!(resumed, answer(&format!(" -n {cap}")), "{file}");
            }
        }
    }
}

#[test]
fn checkpoints_that_cannot_work_are_refused_before_the_run() {
    let folder = Folder::new();
    folder.write("in.rle", GLIDER);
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
        let command = format!("run in.rle -n 1e18 --engine sparse {flags}");
        folder.life(&command, "").assert_refused(status, words);
    }
    assert_eq!(folder.names(), ["in.rle"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_save_warns_and_the_run_goes_on() {
    let folder = Folder::new();
    let whole = format!("{HOT} -n 200000");
    let run = format!("ulimit -f 2; $LIFE {whole} --checkpoint saved.rle --checkpoint-every 0s");
    let outcome = folder.shell(&format!("{run} --to json"));
    assert_eq!(outcome.stderr.matches("and the run goes on").count(), 1, "{}", outcome.stderr);
    assert_eq!(outcome.success(), folder.life(&format!("{whole} --to json"), "").success());

    // With no other output, the last board is lost.
    for flags in ["", "--scale 1/50 -o small.png", "--scale 1/50 --frame-every 1e6 -o small.gif"] {
        assert_eq!(folder.shell(&format!("{run} {flags}")).status, 1, "{flags}");
    }
    assert_eq!(folder.shell("rm small.png small.gif").status, 0);
    assert_eq!(folder.names(), [""; 0]);

    // An input that had been overwritten would be stepped a second time.
    folder.life("run --soup 0.5 --size 80x80 -n 0 -o in.pbm", "").success();
    let run = "ulimit -f 2; $LIFE run in.pbm -o in.pbm --checkpoint saved.rle --resume";
    assert_eq!((folder.shell(run).status, &folder.state("in.pbm")[0]), (1, &0.into()));
}

#[test]
fn a_run_that_fails_saves_how_far_it_came() {
    let folder = Folder::new();
    let command = format!("run - --at {0},{0} -n 1e6 --checkpoint saved.rle", (1_i64 << 62) - 1000);
    let outcome = folder.life(&command, GLIDER);
    outcome.assert_refused(1, &format!("stopped at generation {}:", folder.state("saved.rle")[0]));
}

#[test]
fn a_checkpoint_that_outgrows_its_format_goes_on_saving_and_resuming() {
    let folder = Folder::new();
    for end in ["1e6", "1000100"] {
        let run = format!("run --pattern r-pentomino -n {end}");
        let outcome = folder.life(&format!("{run} --checkpoint c.pbm --resume"), "");
        assert!(outcome.status == 0 && outcome.stderr.contains("c.pbm holds RLE"), "{outcome:?}");
        assert_eq!(folder.state("c.pbm"), unbroken(&folder, &run));
    }
    // An output that has been outgrown too does not stop the run from going on.
    let run = "run --pattern r-pentomino -n 1000200 --checkpoint c.pbm --resume -o end.cells";
    assert_eq!(folder.life(run, "").status, 1);
    assert_eq!(folder.state("c.pbm")[0], 1_000_200);
}
