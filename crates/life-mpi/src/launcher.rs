//! What the program that started this process says of the job.

use anyhow::{Result, bail};

use crate::wire;

/// The variables for the number of ranks and for this one's rank. Slurm's come last, since a
/// launcher that runs under Slurm passes on those of its own helpers.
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
        let number = |variable| std::env::var(variable).ok()?.parse().ok();
        VARIABLES.into_iter().find_map(|(variable, rank)| {
            Some(Self { ranks: number(variable)?, rank: number(rank).unwrap_or(0), variable })
        })
    }

    /// Under another MPI's launcher, each process takes itself for a whole job of one rank.
    pub fn check(self, ranks_found: usize) -> Result<()> {
        let Self { ranks, variable, .. } = self;
        if ranks > 1 && ranks_found == 1 {
            bail!(
                "the launcher started {ranks} ranks ({variable}={ranks}), but each is alone: \
                 life-mpi was built for {}, so use that MPI's mpirun, or srun --mpi=pmix",
                wire::library()
            );
        }
        Ok(())
    }
}
