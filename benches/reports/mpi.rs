//! Prints the figures of `docs/measurements.md` for `life-mpi`:
//! `cargo bench -p life-benches --bench cluster`. It needs Open MPI, ten minutes,
//! 5 GiB of memory and 8 GiB of disk.

mod machine;
mod programs;

use std::fs;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Duration;

use life_testing::mpi::{MPIRUN, off_the_network};
use programs::{Bench, built, medians, scratch, timed};
use serde_json::Value;

const MIB: f64 = (1 << 20) as f64;

struct Cluster {
    bench: Bench,
    life_mpi: PathBuf,
}

fn main() {
    println!("{}", machine::description());
    let cluster = Cluster { bench: Bench::new(21, 16), life_mpi: built("life-mpi", "life-mpi") };
    cluster.print_rates();
    cluster.print_memory();
}

/// Billions of cell updates a second, by the run's own summary.
fn rate(command: &mut Command) -> f64 {
    let summary: Value = serde_json::from_str(&timed(command).0).unwrap();
    summary["cell_updates_per_second"].as_f64().unwrap() / 1e9
}

impl Cluster {
    fn soup(&self, width: u64, height: u64) -> String {
        format!("--soup 0.5 --size {}x{}", width / self.bench.shrink, height / self.bench.shrink)
    }

    fn life(&self, flags: &str) -> Command {
        let mut life = Command::new(self.bench.life.path());
        life.args(["run", "--json", "--threads", "2"]).args(flags.split(' '));
        life
    }

    /// Ranks of one thread, each of which `wrapper` starts.
    fn job(&self, ranks: u64, wrapper: &str, flags: &str) -> Command {
        let mut job = off_the_network(&format!(
            "{MPIRUN} -n {ranks} {wrapper} \"$LIFE_MPI\" run --json --threads 1 {flags}"
        ));
        job.env("LIFE_MPI", &self.life_mpi);
        job
    }

    fn print_rates(&self) {
        println!("\n| Soup | Generations | `life run`, 2 threads | 2 ranks of 1 thread | Ratio |");
        println!("|---|--:|--:|--:|--:|");
        let Bench { rounds, shrink, .. } = self.bench;
        for (width, height, edges, generations, rounds) in [
            (32_768, 32_768, "dead", 256, rounds),
            (32_768, 32_768, "wrap", 256, rounds),
            (4096, 4096, "wrap", 2000, rounds),
            (4_000_000, 8192, "wrap", 128, rounds.min(3)),
        ] {
            let flags = format!("{} --edges {edges} -n {generations}", self.soup(width, height));
            let [ours, theirs] = ["ranks.pbm", "threads.pbm"].map(scratch);
            timed(&mut self.job(2, "", &format!("{flags} -o {ours}")));
            timed(self.life(&flags).args(["-o", &theirs]));
            timed(Command::new("cmp").args([&ours, &theirs]));
            [ours, theirs].iter().for_each(|file| fs::remove_file(file).unwrap());

            let [ranks, threads, ratio] = medians(rounds, || {
                (rate(&mut self.job(2, "", &flags)), rate(&mut self.life(&flags)))
            });
            let soup = format!("{}×{}, {edges}", width / shrink, height / shrink);
            println!("| {soup} | {generations} | {threads:.0} | {ranks:.0} | {ratio:.2} |");
        }
    }

    /// Each rank reads its rows of a bitmap, steps them and writes them.
    fn print_memory(&self) {
        const SIDE: u64 = 65_536;
        println!(
            "\n| Ranks | A rank's share, MiB | The highest peak of any rank, MiB |\n|--:|--:|--:|"
        );
        let (board, pids) = (scratch("board.pbm"), scratch("pids"));
        timed(self.life(&self.soup(SIDE, SIDE)).args(["-o", &board]));
        for ranks in [1, 2, 3, 4, 8] {
            fs::write(&pids, "").unwrap();
            let telling = format!("sh -c 'echo $$ >> {pids}; exec \"$@\"' sh");
            let mut job = self.job(ranks, &telling, &format!("{board} -n 100 -o {board}"));
            let (mut job, mut peak) = (job.stdout(Stdio::null()).spawn().unwrap(), 0.0);
            while job.try_wait().unwrap().is_none() {
                let pids = fs::read_to_string(&pids).unwrap();
                let peaks =
                    pids.lines().filter_map(|pid| machine::peak_bytes_of(pid.parse().ok()?));
                peak = peaks.fold(peak, f64::max);
                std::thread::sleep(Duration::from_millis(1));
            }
            assert!(job.wait().unwrap().success());
            let share = ((SIDE / self.bench.shrink).pow(2) / 8 / ranks) as f64;
            println!("| {ranks} | {:.0} | {:.0} |", share / MIB, peak / MIB);
        }
        fs::remove_file(board).unwrap();
    }
}
