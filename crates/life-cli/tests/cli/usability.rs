//! Help, suggestions, built-in patterns, `--quiet` and closed pipes.

use crate::common::{Folder, life, run};

#[test]
fn help_leads_with_examples() {
    for command in
        ["", "run ", "play ", "info ", "engines ", "verify ", "bench ", "completions ", "man "]
    {
        let help = life(&format!("{command}--help"), "").success();
        let (examples, usage) =
            (help.find("\n\nExamples:\n  life ").unwrap(), help.find("Usage:").unwrap());
        assert!(examples < usage && help[..examples].lines().count() == 1, "{help}");
    }
}

#[test]
fn a_typing_mistake_gets_a_suggestion() {
    for (args, words) in [
        ("run --engine sprase", "did you mean sparse?"),
        ("play --engine dense:protable", "did you mean dense:portable?"),
        ("run --to gfi", "did you mean gif?"),
        ("info --from jsno", "did you mean json?"),
        ("run --edges warp", "did you mean wrap?"),
        ("run --pattern gun", "did you mean gosper-gun?"),
        ("run --until stabel", "did you mean stable?"),
        ("run --pattern acorn -o a.pgn", "did you mean .png?"),
        ("run --generatons 5", "'--generations'"),
        ("paly", "'play'"),
    ] {
        life(args, "").assert_refused(2, words);
    }
    life("play acorn", "").assert_refused(1, "--pattern acorn");
    assert!(!run("--engine quicklife").stderr.contains("did you mean"));
}

#[test]
fn the_built_in_patterns_do_what_they_are_known_for() {
    let summary = |flags: String| run(&format!("--json --pattern {flags}")).summary();
    for (name, generations, population) in [
        ("acorn", 5206, 633),
        ("r-pentomino", 1103, 116),
        ("rabbits", 17_331, 1744),
        ("diehard", 130, 0),
        ("gosper-gun", 300, 36 + 10 * 5),
    ] {
        let summary = summary(format!("{name} -n {generations}"));
        assert_eq!([&summary["population"], &summary["generation"]], [population, generations]);
    }
    for (name, period) in [("pulsar", 3), ("pentadecathlon", 15)] {
        let summary = summary(format!("{name} --until stable"));
        assert!(summary["period"] == period && summary["stable_since"] == 0, "{name}");
    }
    for (name, place) in [("glider", [10, 10, 5]), ("lwss", [20, 0, 9])] {
        let summary = summary(format!("{name} -n 40"));
        assert_eq!(["x", "y", "population"].map(|key| summary[key].clone()), place, "{name}");
    }
    run("a.rle --pattern acorn").assert_refused(2, "--pattern");
}

#[test]
fn completions_and_the_man_page_know_the_flags_and_their_values() {
    for command in ["completions bash", "completions zsh", "completions fish", "man"] {
        let text = life(command, "").success().replace("\\-", "-");
        for words in ["frame-every", "gosper-gun", "life105", "paused", "boxed-acorn"] {
            assert!(text.contains(words), "{command} lacks {words}");
        }
    }
    assert!(life("man", "").success().contains("\n.SH \"LIFE PLAY\"\n"));
}

#[test]
fn the_internal_worker_is_hidden() {
    let scripts =
        ["bash", "zsh", "fish", "elvish", "powershell"].map(|s| format!("completions {s}"));
    for command in scripts.iter().map(String::as_str).chain(["man", "--help"]) {
        let text = life(command, "").success();
        assert!(text.contains("bench") && !text.contains("worker"), "{command}");
    }
}

#[test]
fn quiet_hides_the_summary_but_no_result() {
    let outcome = life("run - -q", "[[1,1,1]]");
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), ("[[0,1,0]]\n", ""));
    assert_eq!(life("run - --quiet --json", "[[1,1,1]]").summary()["population"], 1);
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_ends_any_command_quietly() {
    use crate::common::LIFE;
    use std::process::Command;
    let soup = "--soup 0.5 --size 2000x2000";
    for command in [
        format!("$LIFE run {soup} --to json"),
        format!("$LIFE run {soup} --to png"),
        format!("$LIFE run {soup} --to gif -n 1e15"),
        "$LIFE run --pattern glider -n 1e15 --stats - --every 1".into(),
        "yes '' | $LIFE play".into(),
    ] {
        let outcome = Folder::new()
            .shell(&format!("{{ {command}; echo status $? >&2; }} | head -c 1 >/dev/null"));
        assert_eq!(outcome.stderr, "status 0\n", "{command}");
    }
    for command in ["--help", "man", "completions bash", "engines", "run --pattern acorn --json"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = Command::new(LIFE).args(command.split(' ')).stdout(writer).output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{command}: {output:?}");
    }
}
