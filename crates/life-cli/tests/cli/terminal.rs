//! What only a terminal gets: the viewer, the progress bar, and a hint in place of a large board.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::io::{self, Read};
use std::time::Duration;

use crate::common::{ENDLESS, Folder};
use life_testing::{Terminal, eventually};
use rustix::process::Signal;

#[test]
fn the_viewer_runs_a_glider_into_the_far_corner_and_saves_it() {
    let folder = Folder::new();
    let mut terminal = folder.terminal("$LIFE play");
    terminal.wait_for("population 5   B3/S23");
    assert!(!terminal.is_restored());
    terminal.press("++++++");
    assert!(eventually(|| {
        let screen = terminal.screen();
        let rows: Vec<_> = screen.rows(0, 80).collect();
        (19..21).all(|row| rows[row].chars().position(|c| c == '█') == Some(56))
    }));
    terminal.press("send.txt\rq");
    assert_eq!(terminal.finish(), 0);
    let (empty, block) = ("^".repeat(20) + "\n", "^".repeat(18) + "XX\n");
    assert_eq!(folder.read("end.txt"), empty.repeat(18) + &block.repeat(2));
}

#[test]
fn pasted_text_is_not_run_as_keys_and_quitting_asks_about_unsaved_edits() {
    let folder = Folder::new();
    let mut terminal = folder.terminal("$LIFE play --paused --soup 0 --size 3x1");
    terminal.wait_for("paused");
    assert!(terminal.screen().bracketed_paste());
    terminal.press("\x1b[200~nnt sx\rq\x1b[201~");
    terminal.wait_for("pasted text is ignored");
    terminal.press("tq");
    terminal.wait_for("lose your unsaved edits?");
    terminal.press("ns\x1b[200~a.txt\r\x1b[201~\rq");
    assert_eq!(terminal.finish(), 0);
    assert_eq!((folder.names(), folder.read("a.txt")), (vec!["a.txt".into()], "^X^\n".into()));
}

#[test]
fn the_viewer_follows_a_resize() {
    let folder = Folder::new();
    let terminal = folder.terminal("$LIFE play --paused");
    terminal.wait_for("zoom 2:1");
    terminal.resize(60, 8);
    terminal.wait_for("zoom 1:2");
    assert!(terminal.screen().rows(0, 60).nth(6).unwrap().contains("generation 0"));
}

#[test]
fn a_key_that_comes_with_a_resize_is_answered() {
    let folder = Folder::new();
    let mut terminal = folder.terminal("$LIFE play --paused");
    terminal.wait_for("generation 0");
    for generation in 1..=100 {
        // The first key keeps the viewer busy, so that the resize and the next key arrive together.
        terminal.press("f");
        std::thread::sleep(Duration::from_micros(20 * u64::from(generation)));
        terminal.resize(80 + generation % 2, 24);
        std::thread::sleep(Duration::from_micros(100));
        terminal.press("n");
        terminal.wait_for(&format!("generation {generation} "));
    }
}

#[test]
fn keys_are_answered_at_full_speed() {
    let folder = Folder::new();
    let mut terminal = folder.terminal("$LIFE play --soup 0.5 --size 1024x1024 --rule B34/S34");
    terminal.wait_for("zoom 1:24");
    let faster = "+".repeat(20);
    for (keys, answer) in
        [(&*faster, "speed 32M"), ("i", "1:16"), ("o", "1:24"), ("n", "paused"), (" ", "speed 32M")]
    {
        terminal.press(keys);
        terminal.wait_for(answer);
    }
}

#[test]
fn the_terminal_is_restored_however_the_viewer_ends() {
    type Ending = fn(&mut Terminal);
    let endings: [(Ending, i32); 5] = [
        (|terminal| terminal.press("q"), 0),
        (|terminal| terminal.press("\x03"), -2),
        (|terminal| terminal.signal(Signal::INT), -2),
        (|terminal| terminal.signal(Signal::TERM), -15),
        (|terminal| terminal.signal(Signal::HUP), -1),
    ];
    for (end, status) in endings {
        let folder = Folder::new();
        let mut terminal = folder.terminal("$LIFE play --pattern acorn");
        terminal.wait_for("generation");
        end(&mut terminal);
        assert_eq!((terminal.finish(), terminal.is_restored()), (status, true));
    }
}

#[test]
fn ctrl_z_suspends_the_whole_job_and_fg_brings_the_viewer_back() {
    let folder = Folder::new();
    let mut shell = folder.terminal("PS1=ready: HISTFILE= bash --norc");
    shell.press("sh -c '$LIFE play --paused; echo status $?'\n");
    shell.wait_for("generation 0");
    shell.press("\x1a");
    shell.wait_for("Stopped");
    assert!(!shell.screen().alternate_screen());
    shell.press("fg\n");
    shell.wait_for("generation 0");
    shell.press("q");
    shell.wait_for("status 0");
}

#[test]
fn a_suspended_viewer_can_be_killed() {
    let folder = Folder::new();
    let mut shell = folder.terminal("PS1=ready: HISTFILE= bash --norc -b");
    shell.press("$LIFE play --paused\n");
    shell.wait_for("generation 0");
    shell.press("\x1a");
    shell.wait_for("Stopped");
    shell.press("kill %1\n");
    shell.wait_for("Terminated");
}

#[test]
fn a_save_that_fails_as_the_viewer_closes_is_reported() {
    let folder = Folder::new();
    let mut terminal = folder.terminal("$LIFE play --paused");
    terminal.wait_for("paused");
    terminal.press("smissing/a.rle\rq");
    terminal.finish();
    assert!(terminal.transcript().contains("missing/a.rle:"));
}

#[test]
fn no_color_is_honoured() {
    for command in ["play --soup 0.5 --size 300x300", "--help", ENDLESS] {
        let folder = Folder::new();
        // Start both before waiting, since the progress bar takes a second to appear.
        let terminals =
            ["", "NO_COLOR=1"].map(|env| folder.terminal(&format!("{env} $LIFE {command}")));
        let has_colour = |terminal: Terminal| {
            terminal.wait_for(if command == "--help" { "--version" } else { "generation" });
            let escapes = ["\x1b[38;", "\x1b[48;", "\x1b[36m", "\x1b[4m"];
            escapes.iter().any(|escape| terminal.transcript().contains(escape))
        };
        assert_eq!(terminals.map(has_colour), [true, false], "{command}");
    }
}

#[test]
fn plain_and_dumb_terminals_get_the_text_game() {
    for command in ["$LIFE play --size 5x5 --plain", "TERM=dumb $LIFE play --size 5x5"] {
        let folder = Folder::new();
        let mut terminal = folder.terminal(command);
        terminal.wait_for("^^X^^\n^^^X^\n^XXX^\n^^^^^\ngeneration 0; Enter");
        terminal.press("4\n");
        terminal.wait_for("^^^X^\n^^^^X\n^^XXX\ngeneration 4; Enter");
        terminal.press("quit\n");
        assert_eq!(terminal.finish(), 0);
    }
}

#[test]
fn a_long_run_shows_a_bar_unless_it_is_quiet() {
    let folder = Folder::new();
    let mut quiet = folder.terminal(&format!("$LIFE {ENDLESS} --quiet"));
    let mut loud = folder.terminal(&format!("$LIFE {ENDLESS}"));
    let search = folder.terminal("$LIFE run --pattern glider --edges T0,8 --until stable");
    loud.wait_for(" left");
    search.wait_for("/s, for 2s");
    for terminal in [&mut quiet, &mut loud] {
        terminal.signal(Signal::TERM);
        assert_eq!(terminal.finish(), -15);
        assert!(terminal.screen().contents().starts_with("interrupted at generation"));
    }
    assert!(!quiet.transcript().contains("stepping"));
}

#[test]
fn a_finished_run_leaves_only_its_json_on_the_screen() {
    let folder = Folder::new();
    // The run waits for the reader of its statistics, so it lasts until the bar has appeared.
    folder.shell("mkfifo rows").success();
    let run = "$LIFE run --pattern pulsar -n 300000 --stats rows --every 1 --json";
    let mut terminal = folder.terminal(run);
    let mut rows = File::open(folder.path("rows")).unwrap();
    assert!(eventually(|| {
        rows.read_exact(&mut [0; 1024]).unwrap();
        terminal.transcript().contains("stepping")
    }));
    io::copy(&mut rows, &mut io::sink()).unwrap();
    assert_eq!(terminal.finish(), 0);
    let summary: serde_json::Value = serde_json::from_str(&terminal.screen().contents()).unwrap();
    assert_eq!(summary["population"], 48);
}

/// What a terminal receives when a full board of this size is written to it.
fn shown(size: &str, format: &str) -> String {
    let folder = Folder::new();
    let command = format!("$LIFE run --soup 1 --size {size} -n 0 --to {format}");
    let mut terminal = folder.terminal(&command);
    assert_eq!(terminal.finish(), 0);
    terminal.transcript()
}

#[test]
fn a_terminal_gets_small_boards_only() {
    assert!(shown("3x2", "text").starts_with("XXX\r\nXXX\r\ngeneration 0"));
    assert!(shown("3x2", "pbm").starts_with("the board is binary"));
    assert!(shown("3x2", "png").starts_with("a picture is binary"));
    for size in ["200x90", "1x101"] {
        let screen = shown(size, "text");
        assert!(screen.starts_with("the board is too large to show") && !screen.contains('X'));
    }
    let folder = Folder::new();
    folder.terminal("$LIFE play --plain --soup 1 --size 999x9").wait_for("too large to print");
}
