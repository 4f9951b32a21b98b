//! The checked-in answers, against the reference and against published facts.

use life_conformance::{Suite, named_cases, workloads};
use life_core::{Edges, Engine, Reference};

#[test]
fn the_reference_gives_every_named_answer() {
    let report = Suite::of_cases(named_cases()).check_engine(&Reference::new()).unwrap();
    assert_eq!(report.passed(), named_cases().len() as u64);
}

#[test]
fn of_the_512_neighborhoods_140_leave_the_middle_alive() {
    let cases = named_cases().into_iter().filter(|case| case.kind() == "neighborhoods");
    let fates: std::collections::HashMap<_, _> =
        cases.map(|case| (case.grid().clone(), case.expected().get(1, 1))).collect();
    assert_eq!((fates.len(), fates.values().filter(|&&alive| alive).count()), (512, 140));
}

#[test]
fn lifespans_are_as_published() {
    let cases = named_cases();
    for (name, generations, population) in
        [("century settles", 103, 15), ("diehard vanishes", 130, 0), ("pi-heptomino", 173, 55)]
    {
        let case = cases.iter().find(|case| case.name().starts_with(name)).unwrap();
        assert_eq!((case.generations(), case.expected().population()), (generations, population));
    }
}

/// The later ones are checked by `cargo bench -p life-benches --bench reports -- digests`.
#[test]
fn the_reference_reaches_the_early_stops_of_the_workloads() {
    let mut checked = 0;
    for workload in workloads() {
        assert!(workload.stops.is_sorted_by(|one, next| one.generations < next.generations));
        let (bounds, is_open) = (workload.board.bounds(), workload.board.edges() == Edges::Open);
        let affordable = (1 << if is_open { 19 } else { 23 }) / (bounds.width * bounds.height);
        for stop in workload.stops.iter().filter(|stop| stop.generations <= affordable.min(1024)) {
            let mut sim = Reference::new().load(workload.board.clone()).unwrap();
            sim.advance(stop.generations).unwrap();
            assert_eq!(life_formats::digest(&sim).unwrap(), stop.digest, "{}", workload.name);
            checked += 1;
        }
    }
    assert_eq!(checked, 14);
}
