//! A run that is short of memory saves its checkpoint and stops with an error.

use crate::common::{Folder, life};

/// Fills the plane at the speed of light.
const GROWING: &str = "run --pattern r-pentomino --rule B12/S -n 1e9 --checkpoint c.rle";

#[track_caller]
fn assert_stopped_and_saved(script: &str) {
    let folder = Folder::new();
    let outcome = folder.shell(script);
    assert!(outcome.stderr.contains("of memory"), "{outcome:?}");
    let saved = folder.life("info c.rle --json --no-digest", "").summary();
    outcome.assert_refused(1, &format!("stopped at generation {}:", saved["generation"]));
}

#[test]
fn the_flag_sets_the_budget() {
    let soup = "run --soup 0.5 --size 8000x8000 --memory";
    life(&format!("{soup} 4M"), "").assert_refused(1, "may use 4.0 MiB");
    life(&format!("{soup} 64M"), "").success();
    life(&format!("{soup} lots"), "").assert_refused(2, "512M");
    life("play --soup 0.5 --size 8000x8000 --memory 4M", "").assert_refused(1, "may use 4.0 MiB");
    #[cfg(unix)]
    assert_stopped_and_saved(&format!("$LIFE {GROWING} --memory 1M"));
}

#[cfg(target_os = "linux")]
#[test]
fn limits_set_by_ulimit_are_respected() {
    for limit in ["-v 60000", "-d 40000"] {
        let life = format!("ulimit {limit}; $LIFE");
        assert_stopped_and_saved(&format!("{life} {GROWING} --engine sparse --threads 2"));
        let gif = "run --pattern glider --view 0,0,8000x8000 --scale 1 --threads 2 -o o.gif";
        Folder::new().shell(&format!("{life} {gif}")).assert_refused(1, "a smaller --scale");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_board_that_fits_under_a_limit_is_not_lost_in_saving() {
    let run = |folder: &Folder, flags| {
        folder.shell(&format!("ulimit -v 80000; $LIFE run --soup 0.5 {flags}"))
    };
    for (flags, saved) in [
        ("--size 2000000x64 --threads 2 -o a.lif", "a.lif.1.rle"),
        ("--size 2000000x16 --threads 2 -o a.mc", "a.mc.1.rle"),
    ] {
        let folder = Folder::new();
        run(&folder, flags).assert_refused(1, "too little memory");
        assert_eq!(folder.names(), [saved]);
    }
    // The threads' stacks leave too little memory for saving, so the board is refused at the start.
    run(&Folder::new(), "--size 5000x5000 --threads 24 -o a.rle").assert_refused(1, "of memory");
}
