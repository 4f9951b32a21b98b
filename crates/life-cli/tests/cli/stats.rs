use crate::common::{DIEHARD, Folder, GLIDER, life, reference_at, run};
use life_core::{Board, Edges};

const SOUP: &str = "--soup 0.4 --size 40x30 --seed 3";

fn soup() -> Board {
    Board::soup(40, 30, 0.4, 3).unwrap()
}

/// The table with a row for each of these generations, by the reference.
fn table(board: Board, generations: impl IntoIterator<Item = u64>) -> String {
    let mut sim = reference_at(&board, 0);
    let row = |generation| {
        sim.advance(generation - sim.generation()).unwrap();
        format!("{generation},{}\n", sim.population())
    };
    "generation,population\n".to_owned() + &generations.into_iter().map(row).collect::<String>()
}

#[test]
fn the_rows_are_the_first_the_multiples_and_the_last() {
    let stats = |flags: &str| run(&format!("{SOUP} --stats - {flags}")).success();
    assert_eq!(stats("-n 25 --every 10"), table(soup(), [0, 10, 20, 25]));
    assert_eq!(stats("-n 20 --every 10"), table(soup(), [0, 10, 20]));
    assert_eq!(stats("-n 0"), table(soup(), [0]));
    let default = (0..1000).chain((1000..10_000).step_by(10)).chain([10_000, 10_100, 10_111]);
    assert_eq!(stats("-n 10111"), table(soup(), default));
}

#[test]
fn multiples_count_from_generation_0_up_to_u64_max() {
    let rows = |generation: u64, flags: &str| {
        let glider = format!("#CXRLE Gen={generation}\n{GLIDER}");
        let table = life(&format!("run - --stats - {flags}"), &glider).success();
        let generation_of = |row: &str| row.strip_suffix(",5").unwrap().parse().unwrap();
        table.lines().skip(1).map(generation_of).collect::<Vec<u64>>()
    };
    assert_eq!(rows(37, "-n 20 --every 10"), [37, 40, 50, 57]);
    assert_eq!(rows(37, "-n 0"), [37]);
    assert_eq!(rows(u64::MAX - 2, "-n 2 --every 1"), [u64::MAX - 2, u64::MAX - 1, u64::MAX]);
}

#[test]
fn a_search_leaves_no_row_past_its_end() {
    let folder = Folder::new();
    let diehard = life_formats::read(DIEHARD.as_bytes()).unwrap().board;
    for (flags, every, last) in
        [("", 1, 131), (" --every 50", 50, 131), (" -n 70 --every 20", 20, 70)]
    {
        let expected = table(diehard.clone(), (0..last).step_by(every).chain([last]));
        let command = format!("--pattern diehard --until stable{flags} --stats");
        assert_eq!(folder.run(&format!("{command} -")).success(), expected);
        assert_eq!(folder.run(&format!("{command} a.csv")).success(), "");
        assert_eq!(folder.read("a.csv"), expected);
    }
}

#[test]
fn resuming_ends_with_the_table_of_the_uninterrupted_run() {
    let flags = "--stats a.csv --every 10 --checkpoint c.rle --resume";
    let whole = table(soup(), [0, 10, 20, 30, 40, 50, 55]);
    // What a run that was killed may have written after its last checkpoint.
    for (saved_at, surplus) in
        [(25, ""), (30, ""), (25, "30,1\n40,2\n"), (30, "40,2\n5"), (25, "\0\0\0")]
    {
        let folder = Folder::new();
        folder.run(&format!("{SOUP} -n {saved_at} {flags}")).success();
        folder.write("a.csv", &(folder.read("a.csv") + surplus));
        for _again in 0..2 {
            let outcome = folder.run(&format!("{SOUP} -n 55 {flags}"));
            assert!(outcome.status == 0 && !outcome.stderr.contains("warning"), "{outcome:?}");
            assert_eq!(folder.read("a.csv"), whole, "{saved_at} {surplus:?}");
        }
    }
}

#[test]
fn a_resumed_search_that_ends_before_its_checkpoint_removes_the_later_rows() {
    let (folder, flags) = (Folder::new(), "--stats a.csv --checkpoint c.rle --resume");
    folder.run(&format!("--pattern diehard -n 200 {flags}")).success();
    folder.run(&format!("--pattern diehard --until stable {flags}")).success();
    assert_eq!(folder.read("a.csv").lines().count(), 1 + 132);
    assert!(folder.read("a.csv").ends_with("\n129,2\n130,0\n131,0\n"));
}

#[test]
fn resuming_warns_of_missing_rows_and_leaves_an_unrelated_file_alone() {
    let folder = Folder::new();
    let command = format!("{SOUP} -n 45 --every 10 --checkpoint c.rle --resume --stats a.csv");
    folder.run(&format!("{SOUP} -n 25 --checkpoint c.rle")).success();
    for (text, words) in
        [("precious\n", "does not begin"), ("generation,population\n0,1\nnotes\n", "line 3")]
    {
        folder.write("a.csv", text);
        folder.run(&command).assert_stderr(1, words);
        assert_eq!(folder.read("a.csv"), text);
    }
    folder.write("a.csv", "");
    assert!(folder.run(&command).stderr.contains("no rows from generation 0 up to 25"));
    assert_eq!(folder.read("a.csv"), table(soup(), [30, 40, 45]));
}

#[cfg(unix)]
#[test]
fn the_board_is_saved_even_if_the_rows_cannot_be_written() {
    let (folder, run) = (Folder::new(), "$LIFE run --pattern glider --every 1");
    let generation = |file| folder.info(file)["generation"].clone();

    let outcome =
        folder.shell(&format!("ulimit -f 20; {run} -n 1e15 --stats a.csv --checkpoint full.rle"));
    outcome.assert_refused(1, "cannot write a.csv");
    assert!(generation("full.rle").as_u64() > Some(1000));

    for (flag, file) in [("--checkpoint", "saved.rle"), ("-o", "wanted.rle")] {
        let outcome = folder.shell(&format!("{run} -n 1e6 --stats - {flag} {file} | head -3"));
        assert!(outcome.stderr.contains("goes on without statistics"), "{outcome:?}");
        assert_eq!(generation(file), 1_000_000);
    }
    let script =
        format!("mkfifo rows; head -2 rows > /dev/null & {run} -n 1e6 --stats rows --json");
    assert_eq!(folder.shell(&script).summary()["generation"], 1_000_000);
}

#[cfg(unix)]
#[test]
fn rows_that_a_full_disk_kept_out_are_written_on_resuming() {
    // With 1300 generations, only the last write of the run fails.
    for end in [4000, 1300] {
        let folder = Folder::new();
        let flags = format!("{SOUP} -n {end} --every 1 --stats a.csv --checkpoint c.rle --resume");
        assert_eq!(folder.shell(&format!("ulimit -f 18; $LIFE run {flags}")).status, 1);
        assert!(folder.state("c.rle")["generation"].as_u64() > Some(1200));
        let outcome = folder.run(&flags);
        assert!(outcome.status == 0 && !outcome.stderr.contains("warning"), "{outcome:?}");
        assert_eq!(folder.read("a.csv"), table(soup(), 0..=end));
        assert!(!folder.read("c.rle").contains("life row"));
    }
}

#[test]
fn a_hard_link_is_the_same_file() {
    let folder = Folder::with("a.rle", GLIDER);
    std::fs::hard_link(folder.path("a.rle"), folder.path("link")).unwrap();
    for flags in
        ["a.rle", "--pattern acorn -o a.rle", "--pattern acorn --checkpoint a.rle --resume"]
    {
        folder.run(&format!("{flags} --stats link")).assert_refused(2, "--stats link");
        assert_eq!(folder.read("a.rle"), GLIDER);
    }
}

#[test]
fn a_gif_that_takes_two_passes_gives_each_row_once() {
    let command = format!("{SOUP} --edges open -n 20 --stats - -o a.gif");
    assert_eq!(run(&command).success(), table(soup().with_edges(Edges::Open), 0..=20));
}

#[test]
fn a_run_that_cannot_start_leaves_the_file_alone() {
    let folder = Folder::with("a.rle", GLIDER);
    folder.write("a.csv", "precious");
    for (flags, status, words) in [
        ("--stats a.csv --rule B0/S --b0 literal", 1, "B0"),
        ("--stats a.csv -o ./a.csv", 2, "-o names the same file"),
        ("--stats a.rle", 2, "overwrite the input"),
        ("--stats c.rle --checkpoint c.rle", 2, "--checkpoint names the same file"),
        ("--stats - --json", 2, "--json wants standard output"),
        ("--stats - --to rle", 2, "the board wants standard output"),
        ("--stats pop.png", 2, "plain CSV"),
        ("--stats s.csv.gz", 2, "plain CSV"),
        ("--stats s.json", 2, "plain CSV"),
        ("--stats a.csv --every 0", 2, "at least 1"),
        ("--every 5", 2, "--stats"),
        ("--stats missing/a.csv", 1, "cannot write missing/a.csv"),
    ] {
        folder.run(&format!("a.rle {flags}")).assert_refused(status, words);
        assert_eq!([folder.read("a.rle"), folder.read("a.csv")], [GLIDER, "precious"]);
    }
}
