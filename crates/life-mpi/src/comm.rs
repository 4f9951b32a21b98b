//! All the calls to MPI.
//!
//! A rank that blocks inside MPI busy-waits, and takes a CPU from ranks that have work. So once a
//! job has started, each wait here polls, and a long wait sleeps between polls.

use std::fmt::Display;
use std::io::{self, Write};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use mpi::Threading;
use mpi::environment::Universe;
use mpi::request::multiple_scope;
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, CommunicatorCollectives, Destination, Equivalence};
use mpi::traits::{MatchedReceiveVec, Source};

/// This process's place in the job. There is one, and its calls take `&mut`, so no two overlap.
pub struct Comm {
    rank: usize,
    ranks: usize,
}

/// An end of a band. It is also the MPI tag of the rows that are sent from there, because on a torus
/// one rank can be the neighbour at both ends.
#[derive(Clone, Copy)]
pub enum Side {
    Top = 1,
    Bottom = 2,
}

const REQUEST_TAG: i32 = 0;

/// The rows that are exchanged with the neighbour at one end of a band.
pub struct HaloBuffers {
    pub side: Side,
    neighbor: usize,
    pub outgoing: Vec<u64>,
    pub incoming: Vec<u64>,
}

impl HaloBuffers {
    pub fn new(side: Side, neighbor: usize) -> Self {
        Self { side, neighbor, outgoing: Vec::new(), incoming: Vec::new() }
    }
}

impl Comm {
    /// Joins the job. Dropping the `Universe` finalises MPI, which waits for all the other ranks.
    pub fn connect() -> Result<(Universe, Self)> {
        let (universe, threading) =
            mpi::initialize_with_threading(Threading::Serialized).context("cannot start MPI")?;
        ensure!(
            threading >= Threading::Serialized,
            "{} lacks MPI_THREAD_SERIALIZED, which life-mpi needs",
            library()
        );
        // Unwinding would finalise MPI, and deadlock with the ranks that are waiting for this one.
        std::panic::set_hook(Box::new(|panic| abort(panic)));
        Ok((universe, Self { rank: world().rank() as usize, ranks: world().size() as usize }))
    }

    pub fn rank(&self) -> usize {
        self.rank
    }

    pub fn ranks(&self) -> usize {
        self.ranks
    }

    /// Each rank's `value`. All ranks call this together.
    pub fn gather(&mut self, value: u64) -> Vec<u64> {
        gather_in(&world(), value)
    }

    /// For each of `values`, those of the ranks on this machine. All ranks call this together.
    pub fn gather_on_machine<const N: usize>(&mut self, values: [u64; N]) -> [Vec<u64>; N] {
        let machine = world().split_shared(0);
        values.map(|value| gather_in(&machine, value))
    }

    pub fn send<T: Equivalence>(&mut self, to: usize, message: &[T]) {
        world().process_at_rank(to as i32).send_with_tag(message, REQUEST_TAG);
    }

    pub fn receive<T: Equivalence>(&mut self, from: usize) -> Vec<T> {
        let world = world();
        let from = world.process_at_rank(from as i32);
        wait_for(|| from.immediate_matched_probe_with_tag(REQUEST_TAG)).matched_receive_vec().0
    }

    /// Sends and receives every halo, and does `work` in the meantime.
    pub fn exchange_during<T>(&mut self, halos: &mut [HaloBuffers], work: impl FnOnce() -> T) -> T {
        /// A smaller exchange takes no longer than starting a thread.
        const WORDS_WORTH_A_THREAD: usize = 1 << 13;
        if halos.iter().all(|halo| halo.outgoing.len() < WORDS_WORTH_A_THREAD) {
            self.exchange(halos);
            return work();
        }
        // Many MPI libraries make progress on a long message only while they are being called.
        thread::scope(|scope| {
            scope.spawn(|| self.exchange(halos));
            work()
        })
    }

    fn exchange(&mut self, halos: &mut [HaloBuffers]) {
        let world = world();
        multiple_scope(2 * halos.len(), |scope, requests| {
            for HaloBuffers { side, neighbor, outgoing, incoming } in halos {
                let neighbor = world.process_at_rank(*neighbor as i32);
                let facing = if matches!(side, Side::Top) { Side::Bottom } else { Side::Top };
                incoming.resize(outgoing.len(), 0);
                let (outgoing, incoming) = (&outgoing[..], &mut incoming[..]);
                requests.add(neighbor.immediate_receive_into_with_tag(
                    scope,
                    incoming,
                    facing as i32,
                ));
                requests.add(neighbor.immediate_send_with_tag(scope, outgoing, *side as i32));
            }
            wait_for(|| requests.test_all(&mut Vec::new()).then_some(()));
        });
    }
}

/// Prints an error and kills the whole job, for when other ranks are waiting for this one.
pub fn abort(error: impl Display) -> ! {
    let line = format!("error: {}\n", life_run::escape_control(with_rank(error)));
    let _ = io::stderr().write_all(line.as_bytes());
    world().abort(1)
}

/// An error, with the rank and the machine that it happened on.
pub fn with_rank(error: impl Display) -> String {
    let machine = mpi::environment::processor_name().unwrap_or_default();
    format!("rank {} on {machine}: {error:#}", world().rank())
}

/// The MPI that this program was built for, such as `Open MPI v4.1.4`.
pub fn library() -> String {
    let version = mpi::environment::library_version().unwrap_or_default();
    let name = version.split([',', '\n', '\0']).next().unwrap_or_default();
    name.split_whitespace().collect::<Vec<_>>().join(" ")
}

fn world() -> SimpleCommunicator {
    SimpleCommunicator::world()
}

fn gather_in(ranks: &SimpleCommunicator, value: u64) -> Vec<u64> {
    let mut values = vec![0; ranks.size() as usize];
    ranks.all_gather_into(&value, &mut values[..]);
    values
}

/// Sleeping adds at most a sixteenth to a wait, and never more than a millisecond.
fn wait_for<T>(mut poll: impl FnMut() -> Option<T>) -> T {
    const SHORTEST_SLEEP: Duration = Duration::from_micros(50);
    const LONGEST_SLEEP: Duration = Duration::from_millis(1);
    let start = Instant::now();
    loop {
        if let Some(outcome) = poll() {
            return outcome;
        }
        match start.elapsed() / 16 {
            pause if pause < SHORTEST_SLEEP => thread::yield_now(),
            pause => thread::sleep(pause.min(LONGEST_SLEEP)),
        }
    }
}
