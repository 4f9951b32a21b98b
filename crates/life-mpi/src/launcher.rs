//! What the program that started this process says of the job.

use anyhow::{Result, bail};

use crate::comm;

/// The environment variables for the number of ranks and for this process's rank. Slurm's come last,
/// because under `mpirun` in a Slurm job they describe the launcher's daemons, and not the ranks.
const VARIABLES: [(&str, &str); 4] = [
    ("OMPI_COMM_WORLD_SIZE", "OMPI_COMM_WORLD_RANK"),
    ("MV2_COMM_WORLD_SIZE", "MV2_COMM_WORLD_RANK"),
    ("PMI_SIZE", "PMI_RANK"),
    ("SLURM_STEP_NUM_TASKS", "SLURM_PROCID"),
];

#[derive(Clone, Copy)]
pub struct Launcher {
    pub rank: usize,
    ranks: usize,
    variable: &'static str,
}

impl Launcher {
    pub fn of_this_process() -> Option<Self> {
        VARIABLES.into_iter().find_map(|(variable, rank)| {
            Some(Self { ranks: number(variable)?, rank: number(rank).unwrap_or(0), variable })
        })
    }
}

/// What in the environment shows that the job has more ranks than one, if anything does.
pub fn signs_of_other_ranks(launcher: Option<Launcher>) -> Option<String> {
    /// Some launchers tell a process its rank, and not the number of ranks.
    const RANK_VARIABLES: [&str; 4] = ["PALS_RANKID", "PMIX_RANK", "PMI_ID", "PMI_RANK"];
    match launcher {
        Some(Launcher { ranks: ranks @ 2.., variable, .. }) => {
            Some(format!("{ranks} ranks ({variable}={ranks})"))
        }
        _ => RANK_VARIABLES.into_iter().find_map(|variable| {
            let rank = number(variable).filter(|&rank| rank > 0)?;
            Some(format!("several ranks ({variable}={rank})"))
        }),
    }
}

/// Refuses the launcher of a different MPI library, under which each process runs as a job of one rank.
pub fn check(signs_of_other_ranks: Option<String>, ranks_found: usize) -> Result<()> {
    match signs_of_other_ranks {
        Some(started) if ranks_found == 1 => bail!(
            "the launcher started {started}, but each is alone: life-mpi was built for {}, so use \
             that MPI's mpirun, or srun --mpi=pmix",
            comm::library()
        ),
        _ => Ok(()),
    }
}

fn number(variable: &str) -> Option<usize> {
    std::env::var(variable).ok()?.parse().ok()
}
