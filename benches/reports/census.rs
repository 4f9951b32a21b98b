//! The speed and the memory of `life census`, and its counts beside Catagolue's.

use std::process::Command;

use life_census::SoupSearch;

use crate::programs::{Bench, MIB, peak_bytes, timed};

/// Catagolue's figures for B3/S23 and C1: the objects in a soup, and the commonest in percent.
const OBJECTS_PER_SOUP: f64 = 21.85;
#[rustfmt::skip]
const SHARES: [(&str, f64); 20] = [
    ("xs4_33", 30.888), ("xp2_7", 28.685), ("xs6_696", 16.369), ("xq4_153", 8.782),
    ("xs7_2596", 4.829), ("xs5_253", 4.465), ("xs6_356", 3.076), ("xs4_252", 0.972),
    ("xs8_6996", 0.946), ("xs7_25ac", 0.313), ("xp2_7e", 0.2189), ("xs12_g8o653z11", 0.1589),
    ("xp2_318c", 0.0684), ("xs6_25a4", 0.0658), ("xs14_g88m952z121", 0.0538), ("xs8_69ic", 0.0242),
    ("xs7_178c", 0.0156), ("xq4_6frc", 0.0128), ("xs8_25ak8", 0.0088), ("xs6_39c", 0.0076),
];

pub fn report(bench: &Bench) {
    compare_with_catagolue(bench.scaled(10_000, 50));
    let soups = bench.scaled(50_000, 500);
    let census = |threads| {
        bench.life(&format!("census --seed k_test --soups {soups} --threads {threads}")).1
    };
    let microseconds = |seconds: f64| seconds * 1e6 / soups as f64;
    println!(
        "\n| Soups | Compared with | µs a soup | The other | Times as fast |\n|---|---|--:|--:|--:|"
    );
    let row = |ours: &str, other: &str, [theirs, own, ratio]: [f64; 3]| {
        let (own, theirs) = (microseconds(own), microseconds(theirs));
        println!("| {ours} | {other} | {own:.0} | {theirs:.0} | {ratio:.2} |");
    };
    if let Some(apgluxe) = std::env::var_os("APGLUXE") {
        // It contacts Catagolue unless it has `-t 1 -v 0`, so it also gets no network at all.
        let flags = format!("--rule b3s23 --symmetry C1 -t 1 -v 0 -s k_test -n {soups}");
        let peer =
            || timed(Command::new("unshare").arg("-rn").arg(&apgluxe).args(flags.split(' '))).1;
        row("One thread", "apgluxe", bench.medians(5, || (peer(), census(1))));
    }
    row("Two threads", "One thread", bench.medians(5, || (census(1), census(2))));

    for soups in [100_000, 1_000_000].map(|soups| bench.scaled(soups, 1000)) {
        let arguments = format!("census --seed k_test --soups {soups} --threads 2 --quiet");
        let bytes = peak_bytes(Command::new(&bench.life).args(arguments.split(' ')), |id| vec![id]);
        println!("Peak memory for {soups} soups: {:.1} MiB", bytes / MIB);
    }
    std::fs::write("lidka.rle", "10b3o$10bo$10bo3bo$11bo2bo$12b3o2$bo$obo$bo!").unwrap();
    let (lidka, seconds) = bench.life("identify lidka.rle");
    assert_eq!(lidka["lifespan"], 29_053);
    println!("Identifying Lidka: {seconds:.3} s");
}

/// The objects of one soup are not independent, so the sampling error is measured between batches.
fn compare_with_catagolue(batch: u64) {
    const BATCHES: u64 = 100;
    let search = SoupSearch::new("k_test");
    let batches: Vec<_> =
        (0..BATCHES).map(|index| search.run(index * batch..(index + 1) * batch).unwrap()).collect();
    let totals = batches.iter().map(|census| census.objects.values().sum::<u64>() as f64);

    println!(
        "\n| In {} soups | Found | Catagolue | Standard errors apart |\n|---|--:|--:|--:|",
        BATCHES * batch
    );
    // Each batch gives a numerator and a denominator.
    let compare = |name: &str, expected: f64, ratios: Vec<(f64, f64)>| {
        let (above, below) = ratios.iter().fold((0.0, 0.0), |sum, (a, b)| (sum.0 + a, sum.1 + b));
        let found = above / below;
        let squares: f64 = ratios.iter().map(|(a, b)| (a - found * b).powi(2)).sum();
        let errors = (found - expected) / (squares.sqrt() / below);
        println!("| {name} | {found:.4} | {expected} | {errors:.1} |");
        assert!(errors.abs() < 4.0, "{name} is too far from Catagolue's figure");
    };
    compare(
        "Objects a soup",
        OBJECTS_PER_SOUP,
        totals.clone().map(|all| (all, batch as f64)).collect(),
    );
    for (code, share) in SHARES {
        let counts = batches.iter().map(|census| *census.objects.get(code).unwrap_or(&0) as f64);
        compare(
            &format!("{code}, %"),
            share,
            counts.map(|count| 100.0 * count).zip(totals.clone()).collect(),
        );
    }
}
