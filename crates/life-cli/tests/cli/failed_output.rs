//! If the output cannot be written, the last board is saved in another file.

use crate::common::Folder;

#[test]
fn a_board_that_has_outgrown_its_output_is_saved_as_rle() {
    const RUN: &str = "--pattern r-pentomino -n 1e6";
    let folder = Folder::new();
    folder.run(&format!("{RUN} -o whole.rle")).success();
    for (flags, saved) in [
        ("-o end.pbm", "end.pbm.1000000.rle"),
        ("-o end.pbm", "end.pbm.1000000-2.rle"),
        ("-o end.cells", "end.cells.1000000.rle"),
        ("-o end.png --scale 1", "end.png.1000000.rle"),
        ("-o end.gif --scale 1", "end.gif.1000000.rle"),
        ("--to json", "stdout.1000000.rle"),
    ] {
        let outcome = folder.run(&format!("{RUN} {flags}"));
        let ending = format!("; the last board is saved as {saved}\n");
        assert!(outcome.status == 1 && outcome.stderr.ends_with(&ending), "{outcome:?}");
        assert_eq!(folder.read(saved), folder.read("whole.rle"));
    }
    assert_eq!(folder.names().len(), 7);
}

#[cfg(target_os = "linux")]
#[test]
fn the_board_is_saved_as_rle_when_the_system_refuses_a_write() {
    const RUN: &str = "--pattern gosper-gun --size 2000x2000 -n 300";
    let folder = Folder::new();
    folder.run(&format!("{RUN} -o whole.rle")).success();
    for (flags, saved) in [
        ("-o a.pbm", "a.pbm.300.rle"),
        ("-o a.gif", "a.gif.300.rle"),
        ("-o b.gif --until stable", "b.gif.300.rle"),
        ("--checkpoint c.pbm", "c.pbm.300.rle"),
        ("--to text > /dev/full", "stdout.300.rle"),
    ] {
        folder.shell(&format!("ulimit -f 8; $LIFE run {RUN} {flags}")).assert_stderr(1, saved);
        assert_eq!(folder.read(saved), folder.read("whole.rle"));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_saved_board_is_as_private_as_the_output_and_falls_back_to_tmpdir() {
    let folder = Folder::new();
    let script = "
        touch a.pbm; chmod 600 a.pbm
        $LIFE run --pattern r-pentomino -n 1e6 -o a.pbm; stat -c %a a.pbm.1000000.rle
        mkdir gone; mkfifo rows
        { exec 3< rows; rmdir gone; cat <&3 > /dev/null; } &
        $LIFE run --pattern glider -n 1e5 --stats rows --every 1 -o gone/b.rle
        stat -c %a $TMPDIR/life-*; head -1 $TMPDIR/life-*/b.rle.100000.rle";
    assert_eq!(folder.shell(script).success(), "600\n700\n#CXRLE Pos=25000,25000 Gen=100000\n");
}

#[test]
fn a_name_that_is_too_long_for_a_suffix_is_shortened() {
    let (folder, name) = (Folder::new(), "a".repeat(250));
    folder.run(&format!("--pattern r-pentomino -n 1e6 -o {name}.pbm"));
    assert_eq!(folder.names(), [format!("{}.1000000.rle", &name[..200])]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_stops_early_and_cannot_save_its_checkpoint_keeps_its_board() {
    let folder = Folder::new();
    let script = "
        mkdir gone; mkfifo rows
        $LIFE run --pattern glider -n 1e18 --stats rows --every 1 --checkpoint gone/c.rle &
        life=$!
        exec 3< rows; head -c 100 <&3 > /dev/null; cat <&3 > /dev/null &
        rmdir gone; kill $life; wait
        $LIFE run $TMPDIR/life-*/c.rle.*.rle -n 0 --json";
    let saved = folder.shell(script).summary();
    assert!(saved["population"] == 5 && saved["generation"].as_u64() > Some(0), "{saved}");
}

#[test]
fn a_checkpoint_that_has_outgrown_its_format_can_begin_a_new_run() {
    let folder = Folder::new();
    folder.run("--pattern r-pentomino -n 1e6 --checkpoint c.pbm").success();
    let summary = folder.run("c.pbm -n 10 --checkpoint c.pbm --resume --json").summary();
    assert_eq!((&summary["generation"], &summary["population"]), (&1_000_010.into(), &116.into()));
}

#[cfg(target_os = "linux")]
#[test]
fn the_other_results_are_finished_when_the_reader_of_the_output_goes_away() {
    for format in ["gif", "csv"] {
        let folder = Folder::new();
        let summary = folder.shell(&format!(
            "mkfifo out; head -c 1 out > /dev/null &
             $LIFE run --soup 0.4 --size 500x500 -n 100 --json --stats a.csv -o out --to {format}"
        ));
        let last_row = format!("\n100,{}\n", summary.summary()["population"]);
        assert!(folder.read("a.csv").ends_with(&last_row), "{format}");
    }
}

/// On macOS, `fsync` fails in this way on an SMB share.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_file_system_that_cannot_sync_is_still_written_to() {
    let run = |folder: &Folder, error: &str| {
        folder.shell(&format!(
            "strace -f -o /dev/null -e inject=fsync,fdatasync:error={error} \
             $LIFE run --pattern glider -n 4 -o a.rle --checkpoint c.rle --stats a.csv --resume"
        ))
    };
    for error in ["EINVAL", "EOPNOTSUPP"] {
        let folder = Folder::new();
        run(&folder, error).success();
        assert_eq!(folder.names(), ["a.csv", "a.rle", "c.rle"]);
    }
    assert_eq!(run(&Folder::new(), "EIO").status, 1);
}
