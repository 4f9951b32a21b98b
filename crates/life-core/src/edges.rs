use std::fmt;

/// What lies beyond the sides of a board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Edges {
    /// Cells outside the board are dead and stay dead.
    #[default]
    Dead,
    /// Opposite sides meet, making a torus. On one under three cells wide or high, a neighbour
    /// counts once for each direction that it is seen in.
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
