use anyhow::{Result, bail};
use life_core::Error;

/// What `-n` and `--until` ask for.
#[derive(Clone, Copy)]
pub enum Goal {
    Steps(u64),
    Generation(u64),
    /// Step until the board repeats, for at most `limit` generations.
    Stable {
        limit: Option<u64>,
    },
}

/// A [`Goal`] in absolute generations, which stay the same when a run is resumed.
#[derive(Clone, Copy)]
pub(crate) enum End {
    At(u64),
    Stable { cap: Option<u64> },
}

/// What the search of `--until stable` has found.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Stability {
    /// There is no search, or it has not ended.
    Unknown,
    /// The search has reached its cap.
    NoRepeat,
    Repeats {
        since: u64,
        period: u64,
    },
}

impl Goal {
    /// The end of a run that began at generation `first`.
    pub(crate) fn end(self, first: u64) -> Result<End> {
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
