//! Every file of Golly's collection that we can open.

use std::path::{Path, PathBuf};

use life_core::Engine;
use life_fast::Auto;
use life_formats::{Format, Pattern};

use crate::bgolly::{PATTERNS, assert_golly_reaches, save};

fn files_under(path: &Path) -> Vec<PathBuf> {
    match path.read_dir() {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
#[ignore = "needs Golly"]
fn each_ends_as_in_golly_which_also_goes_on_from_what_we_save() {
    const MAX_CELLS_IN_RLE: u64 = 1 << 20;
    let mut opened = 0;
    for file in files_under(Path::new(PATTERNS)) {
        let Ok(Pattern { board, has_dropped_marks, .. }) = life_formats::open(&file) else {
            continue;
        };
        opened += 1;
        let mut sim = Auto::new().load(board).unwrap();
        // The number is odd, since Golly's B0 depends on that.
        sim.advance(13).unwrap();
        let middle = sim.snapshot().unwrap();
        sim.advance(20).unwrap();
        let (end, case) = (sim.snapshot().unwrap(), file.display().to_string());

        let algorithm = if has_dropped_marks { "RuleLoader" } else { "HashLife" };
        assert_golly_reaches(algorithm, &file, &end, &case);
        if !end.b0().alternates(end.rule()) {
            assert_golly_reaches("HashLife", &save(&middle, Format::Macrocell), &end, &case);
        }
        if middle.population().unwrap() <= MAX_CELLS_IN_RLE {
            assert_golly_reaches("HashLife", &save(&middle, Format::Rle), &end, &case);
        }
    }
    assert_eq!(opened, 206);
}
