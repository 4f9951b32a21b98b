//! Prints the figures of `docs/measurements.md` for files: `cargo bench -p life-benches --bench files`.
//!
//! It needs Debian's `golly` package, 2 GiB of disk and about two minutes. Whole boards are
//! compared before any time counts.

#[path = "../table/digest.rs"]
mod digest;
mod machine;
mod plain;
mod programs;

use std::fs;
use std::process::Command;

use life_core::Board;
use life_formats::Format;
use programs::{Bench, bgolly, cells_in, medians, scratch, timed};

/// Boards on the open plane that make about 10 MB of RLE: the density, the side, the generations.
const PATTERNS: [(&str, &str, u64, u64); 3] =
    [("soup", "0.5", 3650, 0), ("ash", "0.35", 10_500, 3000), ("dust", "0.001", 43_500, 0)];

fn main() {
    println!("{}", machine::description());
    let bench = Bench::new(7, 20);
    bench.print_bitmap();
    bench.print_rle();
    bench.print_scaling();
}

impl Bench {
    fn print_bitmap(&self) {
        let side = 65_536 / self.shrink;
        let start = self.soup("start.pbm", "0.5", side, &["-n", "0"]);
        let end = scratch("end.pbm");
        let peak = self.life.peak_bytes(&[&start, "-o", &end]);
        let expected = plain::digest_after(&Board::soup(side, side, 0.5, 0).unwrap(), 1);
        assert_eq!(digest_of(&end), expected, "the bitmap is wrong, so it gets no time");

        let with_a_clean_disk = |time: &dyn Fn(&str) -> f64| {
            let end = scratch("end.pbm");
            timed(&mut Command::new("sync"));
            time(&end)
        };
        let copy =
            |end: &str| timed(Command::new("sh").args(["-c", "cp $0 $1 && sync", &start, end])).1;
        let step = |end: &str| self.life.run_on_all_threads(&[&start, "-o", end]).seconds;
        let [ours, copy, ratio] =
            medians(self.rounds, || (with_a_clean_disk(&step), with_a_clean_disk(&copy)));
        let boards = peak / (side * side / 8) as f64;
        println!(
            "\n| PBM | `cp` and `sync`, s | `life`, s | Ratio | Peak memory, boards |\n|---|--:|--:|--:|--:|"
        );
        println!("| {side}x{side} | {copy:.2} | {ours:.2} | {ratio:.2} | {boards:.2} |");
        // Asking for the names again deletes the files.
        let _ = ["start.pbm", "end.pbm"].map(scratch);
    }

    fn print_rle(&self) {
        println!("\n| RLE | MB | `bgolly`, s | `life`, s | Ratio |\n|---|--:|--:|--:|--:|");
        for (name, density, side, generations) in PATTERNS {
            let finite = self.soup(
                "finite.pbm",
                density,
                side / self.shrink,
                &["-n", &generations.to_string()],
            );
            let (start, theirs, ours) =
                (scratch("start.rle"), scratch("theirs.rle"), scratch("ours.rle"));
            self.life.run(&[&finite, "-n", "0", "--edges", "open", "-o", &start]);
            let [rival, life, ratio] = medians(self.rounds, || {
                let rival = bgolly(&start, 0, &["-o", &theirs]);
                let life = self.life.run_on_all_threads(&[&start, "-n", "0", "-o", &ours]);
                assert_eq!(rival.population, life.population);
                (rival.seconds, life.seconds)
            });
            assert!(cells_in(&ours) == cells_in(&theirs), "{name} is wrong, so it gets no time");
            println!("| {name} | {:.1} | {rival:.2} | {life:.3} | {ratio:.1} |", megabytes(&start));
        }
    }

    /// Converts a soup to its own format, and one of ten times the cells.
    fn print_scaling(&self) {
        println!("\n| Format | MB | s | Ten times the cells, s | Ratio |\n|---|--:|--:|--:|--:|");
        for &format in Format::ALL {
            let side = match format {
                Format::Pbm => 10_000,
                Format::Life106 => 1500,
                _ => 3000,
            } / self.shrink;
            let flags = ["-n", "0", "--edges", "open", "--to", format.name()];
            let small = self.soup("small", "0.5", side, &flags);
            let large = self.soup("large", "0.5", (10 * side * side).isqrt(), &flags);
            let convert = |file: &str| {
                let again = scratch("again");
                let seconds =
                    self.life.run_on_all_threads(&[file, "-n", "0", "-o", &again]).seconds;
                assert_eq!(digest_of(&again), digest_of(file));
                seconds
            };
            let [slow, quick, ratio] =
                medians(self.rounds.min(3), || (convert(&large), convert(&small)));
            println!(
                "| {format} | {:.0} | {quick:.3} | {slow:.2} | {ratio:.1} |",
                megabytes(&small)
            );
        }
    }

    /// Saves a square soup, and returns its path.
    fn soup(&self, name: &str, density: &str, side: u64, flags: &[&str]) -> String {
        let (file, size) = (scratch(name), format!("{side}x{side}"));
        self.life.run_on_all_threads(
            &[&["--soup", density, "--size", &size, "-o", &file], flags].concat(),
        );
        file
    }
}

fn digest_of(file: &str) -> String {
    life_formats::digest(&life_formats::open(file).unwrap().board).unwrap()
}

fn megabytes(file: &str) -> f64 {
    fs::metadata(file).unwrap().len() as f64 / 1e6
}
