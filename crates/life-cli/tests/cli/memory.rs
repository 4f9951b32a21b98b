//! A run that is short of memory stops with an error, and with its checkpoint.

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
fn limits_of_the_shell_are_kept_to() {
    for limit in ["-v 60000", "-d 40000"] {
        let life = format!("ulimit {limit}; $LIFE");
        assert_stopped_and_saved(&format!("{life} {GROWING} --engine sparse --threads 2"));
        let film = "run --pattern glider --view 0,0,8000x8000 --scale 1 --threads 2 -o o.gif";
        Folder::new().shell(&format!("{life} {film}")).assert_refused(1, "a smaller --scale");
    }
}
