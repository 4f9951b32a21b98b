//! How far a run goes.

use anyhow::{Result, bail};
use life_core::Error;

use crate::args::entry::bad_usage;
use crate::args::flags::RunArgs;
use crate::args::values::Until;

/// What `-n` and `--until` ask for.
#[derive(Clone, Copy)]
pub(crate) enum Goal {
    Steps(u64),
    Generation(u64),
    Stable { limit: Option<u64> },
}

/// The same in generations, which stay as they are when a run is resumed.
#[derive(Clone, Copy)]
pub(crate) enum End {
    At(u64),
    Stable { cap: Option<u64> },
}

impl Goal {
    pub fn of(args: &RunArgs) -> Result<Self> {
        match (args.until, args.generations) {
            (None, steps) => Ok(Self::Steps(steps.unwrap_or(1))),
            (Some(Until::Stable), limit) => Ok(Self::Stable { limit }),
            (Some(Until::Generation(generation)), None) => Ok(Self::Generation(generation)),
            (Some(Until::Generation(_)), Some(_)) => {
                Err(bad_usage("-n and --until GEN both say where to stop; give one of them"))
            }
        }
    }

    /// Where a run ends that began at generation `first`.
    pub fn end(self, first: u64) -> Result<End> {
        Ok(match self {
            Self::Steps(steps) => {
                End::At(first.checked_add(steps).ok_or(Error::GenerationOverflow)?)
            }
            Self::Generation(wanted) if wanted < first => {
                bail!("--until {wanted} has already passed: the board is at generation {first}")
            }
            Self::Generation(wanted) => End::At(wanted),
            Self::Stable { limit } => {
                End::Stable { cap: limit.map(|limit| first.saturating_add(limit)) }
            }
        })
    }
}

impl End {
    /// The latest generation that the run can end on.
    pub fn latest(self) -> u64 {
        match self {
            Self::At(generation) => generation,
            Self::Stable { cap } => cap.unwrap_or(u64::MAX),
        }
    }
}
