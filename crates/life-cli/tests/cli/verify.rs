//! `life verify`, with programs that are made of our own engine and a shell.

#![cfg(unix)]

use crate::common::{Folder, RIGHT_ENGINE, life};
use life_testing::Outcome;
use serde_json::{Value, json};

/// Runs `life verify` on a command that holds no single quote.
fn verify(folder: &Folder, command: &str, flags: &str) -> Outcome {
    folder.shell(&format!("$LIFE verify --command '{command}' {flags}"))
}

#[track_caller]
fn failure_of(command: &str, flags: &str) -> Value {
    let outcome = verify(&Folder::new(), command, &format!("--json {flags}"));
    assert_eq!((outcome.status, &outcome.json()["ok"]), (1, &json!(false)), "{outcome:?}");
    outcome.json()["failure"].take()
}

#[test]
fn with_no_arguments_every_engine_passes_with_each_kind_of_edges() {
    let verdict = life("verify --json", "").summary();
    let checks = verdict["checks"].as_array().unwrap();
    assert_eq!(checks.last().unwrap()["engine"], "reference");
    for line in life("engines", "").success().lines().filter(|line| !line.starts_with("reference"))
    {
        let own =
            || checks.iter().filter(|check| line.split(' ').next() == check["engine"].as_str());
        let edges: Vec<_> = own().map(|check| &check["edges"]).collect();
        assert_eq!(edges, ["dead", "wrap", "open"].repeat(3), "{line}");
        for check in own().filter(|check| check["edges"] == "open" || !line.starts_with("hashlife"))
        {
            assert!(check["passed"].as_u64() > Some(600) && check["skipped"] == 0, "{check}");
        }
    }
}

#[test]
fn an_engine_that_takes_no_case_fails_only_if_it_was_asked_for() {
    let stdout = life("verify --rule B0/S8 --size 9x9", "").success();
    assert!(stdout.contains("ok    dense:") && stdout.contains("skip  sparse:"), "{stdout}");
    life("verify --rule B0/S8 --size 9x9 --engine sparse", "")
        .assert_stdout(1, "declined every case");
    life("verify --size 8x8 --engine hashlife", "").assert_stdout(0, "ok    hashlife");
    life("verify --size 8x8 --engine hashlife --edges dead", "").assert_stdout(1, "declined every");
}

#[test]
fn a_correct_program_is_started_once_and_asked_only_what_the_flags_say() {
    let folder = Folder::new();
    let command = format!("echo started >> log; tee -a log | {RIGHT_ENGINE}");
    assert!(verify(&folder, &command, "").success().starts_with("ok  "));
    let log = folder.read("log");
    let first = r#"{"board":[[false,false,false],[false,false,false],[false,false,false]],"width":3,"height":3,"generations":1,"rule":"B3/S23","edges":"dead"}"#;
    assert_eq!(log.lines().take(2).collect::<Vec<_>>(), ["started", first]);
    assert!(log.lines().skip(1).all(|line| line.ends_with(r#""rule":"B3/S23","edges":"dead"}"#)));
    assert!(log.contains(r#"{"board":[],"#) && log.contains(r#"{"board":[[]],"#));

    let flags = "--transport pbm --rule B36/S23 --edges wrap --size 70x9 --cases 5";
    verify(&folder, &format!("tee log | {RIGHT_ENGINE}"), flags).success();
    let is_as_asked = |request: Value| {
        request["input"].is_string() && request["width"] == 70 && request["edges"] == "wrap"
    };
    let log = folder.read("log");
    assert!(log.lines().all(|line| is_as_asked(serde_json::from_str(line).unwrap())));
    assert_eq!(folder.names(), ["log"]);
}

#[test]
fn a_wrong_board_is_drawn_named_saved_and_can_be_replayed() {
    let folder = Folder::new();
    let outcome = verify(&folder, &format!("sed -u s/dead/wrap/ | {RIGHT_ENGINE}"), "");
    let stdout = &outcome.stdout;
    assert!(outcome.status == 1 && stdout.contains("known mistake: wrapped edges"), "{outcome:?}");
    assert!(stdout.contains("start   expected   actual   + extra, - missing\n"), "{stdout}");

    let [saved] = &folder.names()[..] else { panic!("{:?}", folder.names()) };
    assert!(stdout.contains(&format!("saved as {saved}")) && folder.read(saved).len() < 20);
    let replay = stdout.lines().last().unwrap().trim().replacen("life", "$LIFE", 1);
    folder.shell(&replay).assert_stdout(1, "wrapped edges");
    folder.shell(&replay.replace("s/dead/wrap/", "s/dead/dead/")).success();
}

#[test]
fn a_replay_checks_only_its_board_and_at_its_own_size() {
    let folder = Folder::with("row.json", "[[1,1,1]]");
    let verdict = folder.life("verify --replay row.json --size 3x1 --json", "").summary();
    let checks = verdict["checks"].as_array().unwrap();
    let mut tiles = checks.iter().filter(|check| !check["engine"].to_string().contains("hashlife"));
    assert!(!checks.is_empty() && tiles.all(|check| check["passed"] == 1), "{verdict}");
    folder.life("verify --replay row.json --size 8x8", "").assert_refused(1, "row.json: it is 3x1");
}

#[test]
fn a_program_that_misbehaves_gets_a_verdict_and_its_stderr() {
    for (command, verdict, words) in [
        ("echo oh no >&2; exit 3", "crashed", "exit status: 3"),
        ("echo oh no >&2; kill -SEGV $$", "crashed", "SIGSEGV"),
        ("echo oh no >&2; sleep 600 & exit 0", "crashed", "ended without an answer"),
        ("echo oh no >&2; while read l; do echo hello; done", "malformed", "a JSON object: hello"),
        ("echo oh no >&2; while read l; do echo {}; done", "malformed", "no \"board\""),
        (r#"echo oh no >&2; sed -u "s/.*/{\"board\":[[2]]}/""#, "malformed", "[[2]]"),
        (r#"echo oh no >&2; sed -u "s/.*/{\"error\":\"tired\"}/""#, "error", "tired"),
        ("echo oh no >&2; cat /dev/zero", "flooded", "still no answer"),
        ("echo oh no >&2; yes \"\"", "flooded", "still no answer"),
    ] {
        let failure = failure_of(command, "");
        assert_eq!([&failure["verdict"], &failure["stderr"]], [verdict, "oh no"], "{command}");
        assert!(failure["message"].as_str().unwrap().contains(words), "{command}: {failure}");
    }
    assert_eq!(failure_of("sleep 600", "--timeout 100ms")["verdict"], "timed-out");
    let declining = r#"sed -u "s/.*/{\"unsupported\":\"no\"}/""#;
    assert_eq!(failure_of(declining, "--size 5x5")["verdict"], "unsupported");

    let stale_file = format!("head -n 1 | {RIGHT_ENGINE}; while read l; do echo {{}}; done");
    let failure = failure_of(&stale_file, "--transport pbm");
    assert!(failure["message"].as_str().unwrap().contains("no output file"), "{failure}");
}

#[test]
fn a_programs_output_is_escaped_and_a_missing_program_leaves_no_file() {
    let folder = Folder::new();
    let outcome = verify(&folder, r#"printf "\033[2Jx\n" >&2; printf "\033[2Jy\n"; sleep 1"#, "");
    assert!(outcome.stdout.contains("[2Jx") && outcome.stdout.contains("[2Jy"), "{outcome:?}");
    assert!(!outcome.stdout.contains('\x1b'));
    verify(&folder, "no-such-engine", "").assert_stdout(1, "not found");
    assert!(folder.names().is_empty());
}

#[test]
fn a_program_that_fails_only_after_other_boards_is_replayed_from_the_start() {
    let outcome =
        verify(&Folder::new(), &format!("sed -u 1,29!s/dead/wrap/ | {RIGHT_ENGINE}"), "--seed 7");
    outcome.assert_stdout(1, "keeps state");
    outcome.assert_stdout(1, "--seed 7");
}

#[test]
fn a_program_that_answers_only_once_is_told_to_keep_reading() {
    let folder = Folder::new();
    verify(&folder, &format!("head -n 1 | {RIGHT_ENGINE}"), "")
        .assert_stdout(1, "until its input ends");
    assert!(folder.names().is_empty());
}

#[test]
fn a_failure_is_not_lost_in_a_closed_pipe() {
    let outcome =
        Folder::new().shell("{ sleep 0.2; $LIFE verify --command false; echo $? >&2; } | true");
    assert!(outcome.stderr.ends_with("\n1\n"), "{outcome:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn no_process_or_file_is_left_behind() {
    let in_group = "sleep 600 & echo $! >> ids; echo $$ >> ids";
    let outside_group = "(setsid sleep 600 & echo $! >> ids)";
    let has_ended = |id: &str| {
        std::fs::read_to_string(format!("/proc/{id}/stat")).map_or(true, |s| s.contains(") Z"))
    };
    let signalled =
        |signal| format!("& until [ -e ready ]; do sleep 0.01; done; kill -{signal} $!; wait $!");
    for (command, rest, status) in [
        (format!("{in_group}; {outside_group}; {RIGHT_ENGINE}; sleep 600"), "--size 4x4".into(), 0),
        (format!("{in_group}; {outside_group}; trap \"\" TERM; wait"), "--timeout 2s".into(), 1),
        (format!("{in_group}; {outside_group}; touch ready; wait"), signalled("TERM"), 143),
        (format!("{in_group}; {outside_group}; touch ready; wait"), signalled("USR1"), 138),
        (format!("{in_group}; touch ready; wait"), signalled("KILL"), 137),
    ] {
        let folder = Folder::new();
        let outcome = folder.shell(&format!("TMPDIR=. $LIFE verify --command '{command}' {rest}"));
        assert_eq!(outcome.status, status, "{outcome:?}");
        let all_ended = || folder.read("ids").lines().all(has_ended);
        assert!(life_testing::eventually(all_ended), "{command}");
        assert!(status == 137 || !folder.names().iter().any(|name| name.starts_with("life-")));
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_folder_for_a_users_program_is_private() {
    let folder = Folder::new();
    let command = format!("stat -c %a life-* > mode; {RIGHT_ENGINE}");
    let script = format!("umask 022; TMPDIR=. $LIFE verify --size 2x2 --command '{command}'");
    folder.shell(&script).success();
    assert_eq!(folder.read("mode"), "700\n");
}

#[test]
fn bad_flags_are_refused() {
    for (flags, status, words) in [
        ("--command x --edges open", 2, "no open plane"),
        ("--size 9000x9000", 2, "too large"),
        ("--rule B0/S --edges open --b0 literal", 2, "B0"),
        ("--print-adapter pyhton", 2, "did you mean python?"),
        ("--source life.rb", 2, "use --command"),
        ("--skip boats", 2, "still-lifes"),
        ("--size 9x9 --max-size 8x8", 2, "over the maximum"),
        ("--source a.js --cells numpy", 2, "for Python"),
        ("--function f --source a.py --function g", 2, "after each --source"),
        ("--source a.py --cells int --cells set --source b.py", 2, "after each --source"),
        ("--source missing.js", 1, "missing.js"),
        ("--replay missing.json", 1, "missing.json"),
        ("--save board.docx", 2, "failure.json"),
        ("--command x --transport pbm --transport json", 2, "once for each"),
    ] {
        life(&format!("verify {flags}"), "").assert_refused(status, words);
    }
}

#[test]
fn kinds_can_be_skipped_and_boards_capped() {
    let folder = Folder::new();
    let flags = "--skip empty --skip 'still lifes',in-place --max-size 30x20 --cases 20";
    let stdout = verify(&folder, &format!("tee log | {RIGHT_ENGINE}"), flags).success();
    let untried = stdout.split_once("not checked at all: ").unwrap().1;
    assert!(
        ["empty boards", "still lifes", "in place", "seams"]
            .iter()
            .all(|kind| untried.contains(kind))
    );
    for request in
        folder.read("log").lines().map(|line| serde_json::from_str::<Value>(line).unwrap())
    {
        let side = |key| request[key].as_u64().unwrap();
        assert!((1..=30).contains(&side("width")) && side("height") <= 20, "{request}");
    }
}

#[test]
fn keep_going_reports_each_kind_that_fails_and_draws_a_mistake_once() {
    let (folder, torus) = (Folder::new(), format!("sed -u s/dead/wrap/ | {RIGHT_ENGINE}"));
    let flags = "--keep-going --max-size 24x24";
    let verdict = verify(&folder, &torus, &format!("{flags} --json")).json();
    let kinds: Vec<_> =
        verdict["failures"].as_array().unwrap().iter().map(|failure| &failure["kind"]).collect();
    assert!(
        ["edges", "in place", "crowding"].iter().all(|kind| kinds.contains(&&json!(kind))),
        "{kinds:?}"
    );
    assert_eq!(verdict["failure"], verdict["failures"][0]);
    assert_eq!(verdict["checks"][0]["kinds"]["empty boards"]["passed"], 3);

    let outcome = verify(&folder, &torus, flags);
    outcome.assert_stdout(1, "The kinds of case that fail: neighborhoods, ");
    assert_eq!((outcome.stdout.matches("add --edges wrap").count(), folder.names().len()), (1, 1));
}

#[test]
fn starting_does_not_count_against_the_first_answer() {
    verify(&Folder::new(), &format!("sleep 3; {RIGHT_ENGINE}"), "--size 4x4 --timeout 2s")
        .success();
}

#[test]
fn a_flag_that_applies_to_no_engine_gets_a_warning() {
    life("verify --engine dense --size 4x4 --timeout 1s", "")
        .assert_stderr(0, "warning: --timeout");
    verify(&Folder::new(), RIGHT_ENGINE, "--size 4x4 --threads 1")
        .assert_stderr(0, "warning: --threads");
    let both =
        verify(&Folder::new(), RIGHT_ENGINE, "--size 4x4 --engine dense --threads 1 --timeout 1m");
    assert_eq!((both.status, both.stderr.as_str()), (0, ""));
}
