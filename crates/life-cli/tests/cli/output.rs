//! Where the board goes, and that a file is replaced whole or not at all.

use crate::common::{ENDLESS, Folder, GLIDER, life};

#[test]
fn the_format_follows_the_flag_then_the_extension_then_the_input() {
    let folder = Folder::new();
    for (output, expected) in [
        ("a.json --to text", "X^\n"),
        ("b.JSON", "[[1,0]]\n"),
        ("c.rle", "#CXRLE Pos=-1,0 Gen=0\nx = 2, y = 1, rule = B3/S23:P2,1\no!\n"),
        ("d", "X^\n"),
    ] {
        assert_eq!(folder.life(&format!("run - -n 0 -o {output}"), "X.").success(), "");
        assert_eq!(folder.read(output.split(' ').next().unwrap()), expected);
    }
    assert_eq!(folder.names(), ["a.json", "b.JSON", "c.rle", "d"]);
}

#[test]
fn the_separator_is_kept_unless_another_is_asked_for() {
    let folder = Folder::new();
    for (flags, expected) in
        [("", "1;0\n"), (" --to csv", "1,0\n"), (" --to tsv", "1\t0\n"), (" --to spaces", "1 0\n")]
    {
        assert_eq!(life(&format!("run - -n 0{flags}"), "1;0").success(), expected);
    }
    folder.write("numpy.txt", "1.0 0.0\n");
    folder.run("numpy.txt -n 0 -o numpy.txt").success();
    folder.run("numpy.txt -n 0 -o b.TSV").success();
    assert_eq!([folder.read("numpy.txt"), folder.read("b.TSV")], ["1 0\n", "1\t0\n"]);
}

#[test]
fn a_format_that_loses_the_rule_or_the_edges_says_so() {
    for (flags, warning) in [
        ("--to json --edges dead", None),
        ("--to cells", None),
        ("--to life105 --rule B2/S --edges wrap", None),
        ("--to text", Some("the text format cannot hold open edges")),
        ("--to life106 --edges dead", Some("the life106 format cannot hold dead edges")),
        ("--to cells --rule B2/S --edges wrap", None),
        ("--to json --edges dead --rule B2/S", Some("the json format cannot hold the rule B2/S;")),
        ("--to rle --at 2147483640,0", None),
        ("--to rle --at 0,-2147483650", Some("for Golly, use macrocell")),
        ("--to mc --at 0,-2147483650", None),
        ("--to csv --rule B2/S --edges wrap", Some("cannot hold the rule B2/S or wrap edges")),
    ] {
        let stderr = life(&format!("run - {flags}"), GLIDER).stderr;
        assert_eq!(stderr.starts_with("warning: "), warning.is_some(), "{flags}: {stderr}");
        assert!(stderr.contains(warning.unwrap_or_default()), "{flags}: {stderr}");
    }
}

#[test]
fn comments_survive_a_chain_of_conversions() {
    let folder = Folder::new();
    let comments = "#N Glider\n#O Its finder\n#C It moves.\n#C\n#C   x = 3\n";
    folder.write("a.rle", &format!("{comments}{GLIDER}"));
    for pair in ["a.rle", "b.cells", "c.lif", "d.mc.gz", "e.pbm", "f.rle"].windows(2) {
        folder.run(&format!("{} -n 4 -o {}", pair[0], pair[1])).success();
    }
    assert!(folder.read("f.rle").contains(&format!("\n{comments}x = 3")));
}

#[test]
fn the_output_may_be_the_input_and_json_may_go_beside_it() {
    let folder = Folder::with("board.txt", "^^^\nXXX\n^^^\n");
    assert_eq!(folder.run("board.txt -o board.txt --json").summary()["population"], 3);
    assert_eq!(folder.read("board.txt"), "^X^\n^X^\n^X^\n");
}

#[test]
fn an_output_that_cannot_work_is_refused_before_the_run() {
    let endless = |flags: &str| life(&format!("{ENDLESS} {flags}"), "");
    endless("-o no/folder.rle").assert_refused(1, "cannot write no/folder.rle");
    endless("-o .").assert_refused(1, "directory");
    endless("-o board.bmp").assert_refused(2, "--to");
    endless("--json -o -").assert_refused(2, "standard output");
    endless("--json --to rle").assert_refused(2, "standard output");
    life("run - --engine reference -n 1e18 --to json", "2o$2o9999999$9999999bo!")
        .assert_refused(1, "too large");
}

#[cfg(target_os = "linux")]
#[test]
fn a_bitmap_on_the_open_plane_may_not_grow_without_limit() {
    let r_pentomino = "P1\n# life edges=open\n3 3 011 110 010";
    life("run - -n 1e6 --to pbm -o /dev/full", r_pentomino).assert_refused(1, "nearly all dead");
}

#[cfg(target_os = "linux")]
mod on_linux {
    use super::*;

    const BIG: &str = "$LIFE run --soup 0.5 --size 2000x2000 --to text";

    #[test]
    fn a_write_that_fails_halfway_leaves_the_old_file() {
        let folder = Folder::with("kept.txt", "precious");
        let outcome = folder.shell(&format!("ulimit -f 100; {BIG} -o kept.txt"));
        outcome.assert_refused(1, "cannot write kept.txt: File too large");
        assert_eq!(folder.read("kept.txt"), "precious");
        assert_eq!(folder.names(), ["kept.txt"]);
        folder.shell(&format!("{BIG} > /dev/full")).assert_refused(1, "No space left");
    }

    #[test]
    fn links_pipes_and_permissions_are_kept() {
        let folder = Folder::with("glider.rle", GLIDER);
        let script = "
            set -e; run() { $LIFE run glider.rle -n 0 --to json -o $1; }
            touch real; chmod 640 real; ln -s real link; run link; test -L link; stat -c %a real
            umask 022; ln -s new dangling; run dangling; stat -c %a new
            mkfifo fifo; cat fifo > piped & run fifo; wait
            echo old > log; run /dev/stdout >> log; run /dev/fd/3 3>> log";
        assert_eq!(folder.shell(script).success(), "640\n644\n");
        let board = "[[0,1,0],[0,0,1],[1,1,1]]\n";
        assert_eq!(["real", "new", "piped"].map(|name| folder.read(name)), [board; 3]);
        assert_eq!(folder.read("log"), format!("old\n{board}{board}"));
    }

    #[test]
    fn a_file_keeps_its_format_through_a_link_and_in_place() {
        let folder = Folder::with("glider.rle", GLIDER);
        let script = "
            set -e; ln -s a.pbm.gz latest; $LIFE run glider.rle -o latest; cp a.pbm.gz packed
            $LIFE run packed -o packed; zcat a.pbm.gz | head -1; zcat packed | head -1";
        assert_eq!(folder.shell(script).success(), "P4\nP4\n");
    }

    /// Large files take other code paths than pipes: huge pages for reading, a thread for writing.
    #[test]
    fn a_large_bitmap_comes_out_the_same_through_files_and_pipes() {
        let script = "
            set -e; $LIFE run --soup 0.5 --size 12001x12000 -n 0 --to pbm > start.pbm
            $LIFE run start.pbm -n 3 --threads 2 -o end.pbm
            cat start.pbm | $LIFE run -n 3 | cmp - end.pbm";
        Folder::new().shell(script).success();
    }
}
