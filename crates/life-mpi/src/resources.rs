use life_core::MemoryBudget;
use life_run::{EngineOptions, cpu_count, free_memory, warn};

use crate::comm::Comm;

/// What one rank may use.
pub struct Resources {
    pub threads: usize,
    /// The fewest threads of any rank in the job.
    pub fewest_threads: usize,
    pub memory: MemoryBudget,
    /// If CPU binding leaves CPUs unused that this rank wants: how many the machine's ranks are
    /// bound to, and how many the launcher has.
    binding: Option<(u64, u64)>,
}

/// The CPUs that a process may run on. Launchers give two ranks the same set or none in common.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cpus {
    first: u64,
    count: u64,
}

impl Resources {
    /// All ranks call this together, before any has taken memory.
    pub fn agree(comm: &mut Comm, options: &EngineOptions) -> Self {
        let threads_asked = options.threads;
        let (own, launcher) = affinities();
        let [firsts, counts, rooms] =
            comm.gather_on_machine([own.first, own.count, free_memory().limit()]);
        let mut sets: Vec<_> =
            firsts.into_iter().zip(counts).map(|(first, count)| Cpus { first, count }).collect();
        let sharers = sets.iter().filter(|&&set| set == own).count();
        let threads = threads_asked.unwrap_or((cpu_count() / sharers).max(1));
        let room = MemoryBudget::bytes(rooms.iter().copied().min().unwrap_or(0));
        let share = room.divided_by(rooms.len() as u64);

        sets.sort();
        sets.dedup();
        let bound = sets.iter().map(|set| set.count).sum();
        let wants_more = threads_asked.is_none_or(|asked| asked as u64 > own.count);
        Self {
            threads,
            fewest_threads: comm.gather(threads as u64).into_iter().min().unwrap_or(1) as usize,
            memory: if options.memory_limit.is_some() { options.memory() } else { share },
            binding: (wants_more && bound < launcher.count).then_some((bound, launcher.count)),
        }
    }

    pub fn warn_if_bound(&self) {
        if let Some((bound, offered)) = self.binding {
            warn(&format_args!(
                "this machine's ranks are bound to {bound} of its {offered} CPUs; \
                 mpirun --bind-to none, or srun --cpus-per-task, gives them the rest"
            ));
        }
    }
}

/// The CPUs of this process, and those of its parent, the launcher.
#[cfg(target_os = "linux")]
fn affinities() -> (Cpus, Cpus) {
    use rustix::thread::{CpuSet, sched_getaffinity};
    let of = |process| {
        let set = sched_getaffinity(process).ok()?;
        let first = (0..CpuSet::MAX_CPU).find(|&cpu| set.is_set(cpu))?;
        Some(Cpus { first: first as u64, count: set.count().into() })
    };
    (of(None).unwrap_or_default(), of(rustix::process::getppid()).unwrap_or_default())
}

#[cfg(not(target_os = "linux"))]
fn affinities() -> (Cpus, Cpus) {
    Default::default()
}
