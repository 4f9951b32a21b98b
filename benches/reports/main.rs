//! Prints the tables of `docs/speed.md` that compare whole programs, and recomputes the workloads'
//! digests: `cargo bench -p life-benches --bench reports -- [REPORT...]`.
//!
//! The reports are `files`, `hashlife`, `rules`, `census`, `mpi` and `digests`. Whole boards are compared
//! before any time counts. `cargo test` runs every report once on smaller boards, for the sake of
//! those checks.

mod census;
mod digests;
mod files;
mod hashlife;
mod mpi;
mod plain;
mod programs;
mod rules;

use programs::Bench;

fn main() {
    let reports: [(_, fn(&Bench)); 6] = [
        ("files", files::report),
        ("hashlife", hashlife::report),
        ("rules", rules::report),
        ("census", census::report),
        ("mpi", mpi::report),
        ("digests", digests::report),
    ];
    let (flags, names): (Vec<_>, Vec<_>) =
        std::env::args().skip(1).partition(|a| a.starts_with('-'));
    let life = life_testing::built("life-cli", "life");
    let bench = Bench { is_timing: flags.contains(&"--bench".into()), life };

    // The reports keep their files in the working directory.
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    std::env::set_current_dir(&folder).unwrap();
    let (cpu, cpus) = (life_run::cpu_name(), life_run::cpu_count());
    println!("CPU: {cpu}, {cpus} available, {}", life_fast::Backend::widest().name());
    for (name, report) in reports {
        if names.is_empty() || names.contains(&name.into()) {
            report(&bench);
        }
    }
}
