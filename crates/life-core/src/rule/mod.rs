//! Two-state rules of range 1. Each is held as the next state of all 512 neighbourhoods.

mod conditions;
mod families;
mod hensel;
mod map;
mod names;
mod neighborhood;
mod parse;

use std::fmt;

use neighborhood::{CENTRE, Neighborhood};

/// A rule: the next state of a cell, for each state of the 3×3 cells around it.
///
/// | Family | Example |
/// |---|---|
/// | Life-like, which counts all eight neighbours | `B36/S23` |
/// | Hexagonal and von Neumann, which count six and four | `B2/S34H`, `B2/S013V` |
/// | Isotropic non-totalistic, in Hensel's notation | `B3/S2-i34q` |
/// | Any truth table, in base64 | `MAPAAD//w` |
/// | Wolfram's, which draws a generation in each row | `W110` |
///
/// ```
/// use life_core::Rule;
///
/// let high_life: Rule = "B36/S23".parse()?;
/// assert!(high_life.next_state(false, 6));
///
/// for spelling in ["b36/s23", "B36S23", "S23/B36", "23/36", "HighLife"] {
///     assert_eq!(spelling.parse::<Rule>()?, high_life);
/// }
/// # Ok::<(), life_core::Error>(())
/// ```
///
/// Two rules are equal if they print alike. As in Golly, a MAP always prints as a MAP.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Rule {
    /// A bit for each argument of [`Rule::next_from_3x3`].
    table: [u64; 8],
    notation: Notation,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Notation {
    Totalistic(Neighborhood),
    Hensel,
    /// The last digit has four bits after the end of the table, which print as they were given.
    Map {
        neighborhood: Neighborhood,
        spare_bits: u8,
    },
    Wolfram(u8),
}

const LIFE_LIKE: Notation = Notation::Totalistic(Neighborhood::Moore);

impl Rule {
    /// Conway's rule, B3/S23. The default.
    pub const LIFE: Self = {
        let (mut table, mut cells) = ([0; 8], 0_u16);
        while cells < 512 {
            let (is_alive, neighbors) = (cells & CENTRE != 0, (cells & !CENTRE).count_ones());
            let lives = neighbors == 3 || is_alive && neighbors == 2;
            table[cells as usize / 64] |= (lives as u64) << (cells % 64);
            cells += 1;
        }
        Self { table, notation: LIFE_LIKE }
    };

    /// The Life-like rule that does what `next_state(alive, neighbors)` says, for 0 to 8
    /// neighbours.
    ///
    /// ```
    /// let seeds = life_core::Rule::from_fn(|alive, neighbors| !alive && neighbors == 2);
    /// assert_eq!(seeds.to_string(), "B2/S");
    /// ```
    pub fn from_fn(mut next_state: impl FnMut(bool, u8) -> bool) -> Self {
        let by_count: [[bool; 9]; 2] =
            [false, true].map(|alive| std::array::from_fn(|n| next_state(alive, n as u8)));
        Self::new(LIFE_LIKE, |cells| {
            by_count[usize::from(cells & CENTRE != 0)][Neighborhood::Moore.count(cells)]
        })
    }

    /// The rule that does what `next_state` says for each argument of
    /// [`next_from_3x3`](Self::next_from_3x3). It prints in the simplest notation that holds it.
    ///
    /// ```
    /// let parity = life_core::Rule::from_3x3_fn(|cells| (cells & 0b010_101_010).count_ones() % 2 == 1);
    /// assert_eq!(parity.to_string(), "B13/S13V");
    /// ```
    pub fn from_3x3_fn(next_state: impl FnMut(u16) -> bool) -> Self {
        let map = Notation::Map { neighborhood: Neighborhood::Moore, spare_bits: 0 };
        let rule = Self::new(map, next_state);
        let mut simpler =
            Neighborhood::ALL.map(Notation::Totalistic).into_iter().chain([Notation::Hensel]);
        let notation = simpler.find(|&notation| conditions::can_express(notation, rule));
        Self { notation: notation.unwrap_or(map), ..rule }
    }

    fn new(notation: Notation, mut next_state: impl FnMut(u16) -> bool) -> Self {
        let mut table = [0; 8];
        for cells in 0..512 {
            table[usize::from(cells / 64)] |= u64::from(next_state(cells)) << (cells % 64);
        }
        Self { table, notation }
    }

    /// Whether the middle one of 3×3 cells is alive in the next generation. The cells are nine bits
    /// in reading order, so that a binary literal draws them. Higher bits are ignored.
    ///
    /// ```
    /// let tlife: life_core::Rule = "B3/S2-i34q".parse()?;
    /// assert!(tlife.next_from_3x3(0b100_010_010));
    /// assert!(!tlife.next_from_3x3(0b010_010_010));
    /// # Ok::<(), life_core::Error>(())
    /// ```
    #[inline]
    pub const fn next_from_3x3(self, cells: u16) -> bool {
        self.table[cells as usize / 64 % 8] >> (cells % 64) & 1 == 1
    }

    /// Whether a cell with this many live neighbours is alive in the next generation.
    ///
    /// This describes only a rule that [is Life-like](Self::is_life_like). Under any other, it
    /// matters which neighbours are alive, and the answer is for one arrangement of them.
    #[inline]
    pub const fn next_state(self, alive: bool, neighbors: u8) -> bool {
        const ARRANGEMENTS: [u16; 9] = [0, 0o1, 0o3, 0o7, 0o17, 0o57, 0o157, 0o357, 0o757];
        let centre = if alive { CENTRE } else { 0 };
        neighbors <= 8 && self.next_from_3x3(ARRANGEMENTS[neighbors as usize] | centre)
    }

    /// Whether the rule is written as counts of all eight neighbours, as `B36/S23` is.
    pub const fn is_life_like(self) -> bool {
        matches!(self.notation, LIFE_LIKE)
    }

    /// Whether a dead cell with no live neighbours is born. See [`B0`](crate::B0).
    pub const fn has_b0(self) -> bool {
        self.next_from_3x3(0)
    }
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}

/// Writes the rule as Golly does, such as `B36/S23`, `B3/S2-i34q` or `B2/S34H`.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self.notation {
            Notation::Totalistic(neighborhood) => conditions::write(*self, neighborhood),
            Notation::Hensel => conditions::write(*self, Neighborhood::Moore),
            Notation::Map { neighborhood, spare_bits } => {
                map::write(*self, neighborhood, spare_bits)
            }
            Notation::Wolfram(number) => format!("W{number}"),
        })
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
