use std::fmt;
use std::str::FromStr;

use crate::{Error, Result};

/// What lies beyond the sides of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside the board are dead and stay dead.
    #[default]
    Dead,
    /// Opposite sides meet, making a torus. On a torus less than three cells wide or high, one cell
    /// can be a neighbour in several directions, and counts once for each.
    Wrap,
    /// There are no sides: the pattern spreads over the unbounded plane.
    Open,
}

/// Writes `dead`, `wrap` or `open`.
impl fmt::Display for Edges {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Dead => "dead",
            Self::Wrap => "wrap",
            Self::Open => "open",
        })
    }
}

/// Reads `dead`, `wrap` or `open`, in any case.
impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        const MAX_QUOTED_CHARS: usize = 40;
        let mut all = [Self::Dead, Self::Wrap, Self::Open].into_iter();
        all.find(|edges| edges.to_string().eq_ignore_ascii_case(text))
            .ok_or_else(|| Error::InvalidEdges(text.chars().take(MAX_QUOTED_CHARS).collect()))
    }
}
