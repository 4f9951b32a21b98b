//! Long runs of Golly's patterns on the default engine, compared with Golly's HashLife.
//!
//! It needs Debian's `golly` package.

use std::process::Command;

use life_fast::Backend;

use crate::programs::{Bench, MIB, PATTERNS, geometric_mean, peak_bytes, timed};

/// Each file, with the power of two that it is stepped for.
const FILES: [(&str, u32); 11] = [
    ("Life/Guns/golly-ticker.rle", 18),
    ("Life/Guns/infinite-Corderships-gun.rle.gz", 28),
    ("Life/Breeders/pi-blink-breeder2.rle", 40),
    ("HashLife/metacatacryst.mc", 28),
    ("HashLife/metapixel-p216-gun.mc.gz", 16),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 17),
    ("HashLife/linear-propagator-p237228340.mc.gz", 22),
    ("Life/Miscellaneous/twinprimes.rle", 18),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 16),
    ("Life/Methuselahs/ark2.rle", 19),
    ("HashLife/unlimited-novelty.mc", 15),
];

const ROUNDS: usize = 5;

pub fn report(bench: &Bench) {
    bench.life("run --soup 0.5 --size 512x512 --edges open -n 0 -o soup.rle");
    let files = FILES.map(|(file, power)| (format!("{PATTERNS}/{file}"), power));
    let mut files: Vec<_> = files.into_iter().chain([("soup.rle".into(), 15)]).collect();
    files.truncate(if bench.is_timing { usize::MAX } else { 1 });

    println!(
        "\n| Pattern | Generations | `bgolly`, s | `life`, s | Times as fast | With AVX2 | \
         Gain of 2 threads | `bgolly`, MiB | `life`, MiB | Time with half of that | Its peak, MiB |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    let ratios: Vec<_> = files.iter().map(|(file, power)| row(bench, file, *power)).collect();
    let [fast, avx2, threads, memory, halved] =
        std::array::from_fn(|column| geometric_mean(ratios.iter().map(|row| row[column])));
    println!(
        "| Geometric mean | | | | {fast:.1} | {avx2:.1} | {threads:.2} | 1 | {memory:.2} | {halved:.1} | |"
    );
}

/// Prints a row of the table, and returns its ratios.
fn row(bench: &Bench, file: &str, power: u32) -> [f64; 5] {
    let generations = bench.scaled(1 << power, 64);
    let command = |program: &std::ffi::OsStr, arguments: String| {
        let mut command = Command::new(program);
        command.args(arguments.split_whitespace());
        command
    };
    let golly = |flags: &str| {
        let steps = format!("-m {generations} -i {generations}");
        command("bgolly".as_ref(), format!("-a HashLife -q -q -M 3500 {steps} {flags} {file}"))
    };
    let life = |flags: &str| {
        command(bench.life.as_ref(), format!("run {file} -n {generations} --json {flags}"))
    };
    let peak = |mut command: Command| peak_bytes(&mut command, |id| vec![id]) / MIB;

    let one = "--threads 1";
    let (golly_peak, life_peak) = (peak(golly("")), peak(life(one)));
    let halved = format!("{one} --memory {}M", (life_peak / 2.0).max(1.0));
    let has_avx2 = Backend::available().any(|backend| backend.name() == "avx2");
    let avx2 = format!("{one} --engine hashlife{}", if has_avx2 { ":avx2" } else { "" });

    timed(&mut golly("-o golly.mc"));
    for flags in [one, "--threads 2", &avx2, &halved] {
        timed(&mut life(&format!("{flags} -o life.mc")));
        assert_eq!(digest_of("life.mc"), digest_of("golly.mc"), "{file} {flags}");
    }

    let compare = |first: &dyn Fn() -> Command, second: &str| {
        bench.medians(ROUNDS, || (timed(&mut first()).1, timed(&mut life(second)).1))
    };
    let [golly_time, life_time, fast] = compare(&|| golly(""), one);
    let avx2 = compare(&|| golly(""), &avx2)[2];
    let threads = compare(&|| life(one), "--threads 2")[2];
    let (slower, halved_peak) = (compare(&|| life(&halved), one)[2], peak(life(&halved)));
    let name = file.rsplit('/').next().and_then(|name| name.split('.').next()).unwrap_or(file);
    println!(
        "| `{name}` | 2^{power} | {golly_time:.2} | {life_time:.2} | {fast:.1} | {avx2:.1} | {threads:.2} | \
         {golly_peak:.0} | {life_peak:.0} | {slower:.1} | {halved_peak:.0} |"
    );
    [fast, avx2, threads, life_peak / golly_peak, slower]
}

fn digest_of(file: &str) -> String {
    life_formats::tree_digest(&life_formats::open(file).unwrap().board).unwrap()
}
