//! Compatibility: we read Golly's pattern collection, and Golly and netpbm read what we write.
//!
//! These need Debian's `golly` and `netpbm` packages: `cargo test -p life-cli -- --ignored peers::`.

use std::collections::BTreeMap;

use crate::common::Folder;

#[test]
#[ignore = "needs Golly"]
fn gollys_patterns_load_as_they_do_in_golly_or_are_refused_with_a_cause() {
    const MAX_CELLS_TO_LIST: u64 = 3_000_000;
    let folder = Folder::new();
    let mut counts = BTreeMap::new();
    let mut count = |outcome| *counts.entry(outcome).or_insert(0) += 1;
    for file in folder.shell("find /usr/share/golly/Patterns -type f").success().lines() {
        let outcome = folder.run(&format!("{file} -n 0 --json"));
        if outcome.status != 0 {
            let causes = ["cannot run the rule", "not a pattern"];
            let cause = causes.into_iter().find(|cause| outcome.stderr.contains(cause));
            let cause = cause.unwrap_or("a cause");
            outcome.assert_refused(1, cause);
            count(cause);
            continue;
        }
        // Golly counts LifeHistory's marked dead cells as population, so its count differs.
        if folder.shell(&format!("zgrep -q 'rule = LifeHistory' {file}")).status == 0 {
            count("LifeHistory, only loaded");
            continue;
        }
        let (ours, is_macrocell) = (outcome.summary(), file.contains(".mc"));
        let algorithm = if is_macrocell { "HashLife" } else { "QuickLife" };
        let printed = folder.shell(&format!("bgolly -a {algorithm} -m 0 {file}")).success();
        let population: u64 =
            printed.split_whitespace().last().unwrap().replace(',', "").parse().unwrap();
        assert_eq!(ours["population"], population, "{file}");

        // Through Golly's RLE, so that our macrocell reader is not compared with itself.
        if population <= MAX_CELLS_TO_LIST && ours["width"].as_u64() < Some(1 << 20) {
            folder.shell(&format!("bgolly -a {algorithm} -m 0 -o golly.rle {file}")).success();
            let shape = |file: &str| {
                let script = format!(
                    "$LIFE run {file} -n 0 --edges open --to mc | $LIFE run - -n 0 --at 0,0 --to life106"
                );
                folder.shell(&script).success()
            };
            assert!(shape(file) == shape("golly.rle"), "{file}");
            count("all cells compared");
        } else {
            count("too large, only the population compared");
        }
    }
    let expected = [
        ("all cells compared", 196),
        ("too large, only the population compared", 5),
        ("LifeHistory, only loaded", 5),
        ("cannot run the rule", 102),
        ("not a pattern", 45),
    ];
    assert_eq!(counts, BTreeMap::from(expected));
}

#[test]
#[ignore = "needs Golly"]
fn golly_continues_from_what_we_write() {
    let folder = Folder::new();
    let comments = format!("#N x = 1, y = 1\n#O #R B2/S\n#C {}\n", "3o$".repeat(20_000));
    for (board, flags) in [
        ("x = 3, y = 3\nb2o$2o$bo!", "--at -70,33"),
        ("x = 3, y = 3\nb2o$2o$bo!", "--size 31x20 --at 2,3"),
        ("x = 3, y = 3\nb2o$2o$bo!", "--size 20x33 --edges wrap"),
        ("x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!", "--size 17x16 --edges wrap"),
    ] {
        folder.write("start.rle", &format!("{comments}{board}"));
        folder.run(&format!("start.rle {flags} -n 100 -o end.rle")).success();
        for (file, generations) in
            [("saved.rle", 100), ("saved.rle.gz", 100), ("saved.mc", 100), ("saved.lif", 63)]
        {
            folder.run(&format!("start.rle {flags} -n 37 -o {file}")).success();
            // Macrocell is the one format in which Golly keeps the position.
            let golly = format!("bgolly -a HashLife -m {generations} -o golly.mc {file}");
            folder.shell(&format!("rm -f golly.mc; {golly}")).success();
            assert_eq!(folder.cells("golly.mc"), folder.cells("end.rle"), "{file} {flags}");
            for key in ["rule", "edges", "width", "height"] {
                assert_eq!(folder.info("golly.mc")[key], folder.info("end.rle")[key]);
            }
        }
    }
}

#[test]
#[ignore = "needs netpbm"]
fn netpbm_reads_our_bitmaps_and_we_read_its() {
    let folder = Folder::new();
    folder.run("--soup 0.5 --size 131x17 --edges wrap -n 3 -o soup.rle").success();
    folder.write("soup.rle", &folder.read("soup.rle").replacen("\nx", "\n#N 1 1\n#C 2 2\nx", 1));
    let digits = folder.run("soup.rle -n 0 --to csv").success().replace([',', '\n'], "");
    let digest = folder.info("soup.rle")["digest"].as_str().unwrap().to_owned();
    for kind in ["pbm", "p1"] {
        let ours = format!("$LIFE run soup.rle -n 0 --to {kind}");
        let plain = folder.shell(&format!("{ours} | pamtopnm -plain")).success();
        assert_eq!(plain.replace('\n', ""), format!("P1131 17{digits}"));
        folder
            .shell(&format!("{ours} | pamtopnm | sha256sum"))
            .assert_stdout(0, &format!("{digest}  -"));
        assert_eq!(folder.life("info - --json", &plain).summary()["digest"], digest);
    }
}
