use std::io::Read;

use crate::common::{Folder, GLIDER, LIFE, life};
use serde_json::json;

/// From `sha256sum` of a glider's P4 file.
const GLIDER_DIGEST: &str = "28eadaffc71faccda6da8b271b100dfed981ab4d44e885395be7a822c8d11e1e";

#[test]
fn the_fields_of_a_file_are_printed_as_text_and_as_json() {
    let file = "#CXRLE Pos=-9,4 Gen=12\n#N Glider\x1b[2J\u{9b}\n#C Small\nx = 7, y = 7, rule = B36/S23\n$bo$2bo$3o!";
    assert_eq!(
        life("info -", file).success(),
        format!(
            "name        Glider\\u{{1b}}[2J\\u{{9b}}\nformat      rle\nsize        3x3\nposition    -9,5\n\
             population  5\nrule        B36/S23\nedges       open\ngeneration  12\n\
             digest      {GLIDER_DIGEST}\n"
        )
    );
    assert!(!life("info - --json", file).success().trim_end().contains(char::is_control));
    let summary = life("info - --json", file).summary();
    for (key, value) in [
        ("format", json!("rle")),
        ("digest", json!(GLIDER_DIGEST)),
        ("name", json!("Glider\x1b[2J\u{9b}")),
        ("comments", json!(["Small"])),
        ("population", json!(5)),
        ("y", json!(5)),
    ] {
        assert_eq!(summary[key], value, "{key}");
    }
}

#[test]
fn every_format_is_detected_by_its_content_and_has_the_same_digest() {
    let folder = Folder::new();
    for format in ["rle", "cells", "life105", "life106", "mc", "pbm", "json", "csv", "text"] {
        folder.life(&format!("run - -n 0 --to {format} -o misnamed.json.gz"), GLIDER).success();
        let summary = folder.info("misnamed.json.gz");
        assert_eq!([&summary["format"], &summary["digest"]], [format, GLIDER_DIGEST]);
    }
}

#[test]
fn a_box_too_large_to_hash_has_no_digest() {
    for (file, population) in [
        ("o999999$999999bo!", 2),
        ("o2000000000$o!", 2),
        ("1000000000000o!", 1_000_000_000_000_u64),
        ("x = 1, y = 1, rule = B3/S23:T1000000\no!", 1),
    ] {
        let summary = life("info - --json", file).summary();
        assert!(summary["digest"].is_null() && summary["population"] == population, "{summary}");
    }
}

#[test]
fn a_bad_file_is_refused() {
    life("info -", "x = 3, y = 9\nbo$2bo").assert_refused(1, "standard input: line 2, column 7");
    life("info missing.rle", "").assert_refused(1, "missing.rle");
}

#[test]
fn the_digest_comes_last_and_can_be_skipped() {
    assert_eq!(life("info - --no-digest --json", GLIDER).summary()["digest"], json!(null));
    assert!(life("info - --no-digest", GLIDER).success().ends_with("generation  0\n"));

    // This bounding box takes many seconds to hash, so the first read ends long before the digest.
    let folder = Folder::with("vast.rle", "o130000$130000bo!");
    let (mut info, mut start) = (folder.spawn(&[LIFE], "info vast.rle"), [0; 4096]);
    let length = info.0.stdout.as_mut().unwrap().read(&mut start).unwrap();
    let start = String::from_utf8_lossy(&start[..length]);
    assert!(start.contains("130001x130001") && !start.contains("digest"), "{start}");
}
