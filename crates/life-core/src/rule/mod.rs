mod families;
mod parse;

use std::fmt;

/// A Life-like rule: the neighbour counts at which a cell is born, and those at which it survives.
///
/// ```
/// use life_core::Rule;
///
/// let high_life: Rule = "B36/S23".parse()?;
/// assert!(high_life.next_state(false, 6));
///
/// for spelling in ["b36/s23", "B36S23", "S23/B36", "23/36"] {
///     assert_eq!(spelling.parse::<Rule>()?, high_life);
/// }
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    // Bit n is set if n neighbours are among the counts.
    births: u16,
    survivals: u16,
}

impl Rule {
    /// Conway's rule, B3/S23. The default.
    pub const LIFE: Self = Self { births: 1 << 3, survivals: 1 << 2 | 1 << 3 };

    /// The rule that does what `next_state(alive, neighbors)` says, for 0 to 8 neighbours.
    ///
    /// ```
    /// let seeds = life_core::Rule::from_fn(|alive, neighbors| !alive && neighbors == 2);
    /// assert_eq!(seeds.to_string(), "B2/S");
    /// ```
    pub fn from_fn(mut next_state: impl FnMut(bool, u8) -> bool) -> Self {
        let mut counts = |alive| (0..=8).map(|n| u16::from(next_state(alive, n)) << n).sum();
        Self { births: counts(false), survivals: counts(true) }
    }

    /// Whether a cell with this many live neighbours is alive in the next generation.
    pub const fn next_state(self, alive: bool, neighbors: u8) -> bool {
        let counts = if alive { self.survivals } else { self.births };
        neighbors <= 8 && counts >> neighbors & 1 == 1
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// Writes the rule as `B36/S23`: capitals, digits ascending.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = |alive| -> String {
            (0..=8).filter(|&n| self.next_state(alive, n)).map(|n| char::from(b'0' + n)).collect()
        };
        f.pad(&format!("B{}/S{}", digits(false), digits(true)))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
