use std::fmt;
use std::str::FromStr;

use crate::{Error, Result, Rule};

/// What the cells of a board mean under a rule with B0, in which empty space comes alive.
///
/// It makes no difference under any other rule.
///
/// ```
/// use life_core::{B0, Board, Engine, Rect, Reference};
///
/// let empty = Board::blank(Rect::new(0, 0, 4, 4))?.with_rule("B0/S".parse()?);
/// for (meaning, population) in [(B0::Literal, 16), (B0::Golly, 0)] {
///     let mut sim = Reference::new().load(empty.clone().with_b0(meaning))?;
///     sim.advance(1)?;
///     assert_eq!(sim.population(), population);
/// }
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum B0 {
    /// The cells are the true ones. Only a finite board can be stepped like this.
    Literal,
    /// As in Golly, a cell is stored as alive if it differs from the
    /// [background](Self::background). Every reading of the board gives the stored cells.
    Golly,
    /// The board's file could have either meaning. It cannot be stepped until it is given one.
    Unknown,
}

/// Reads a meaning that a board can be stepped with: `literal` or `golly`, in any case.
impl FromStr for B0 {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        let known = Self::from_name(name).filter(|&b0| b0 != Self::Unknown);
        known.ok_or_else(|| Error::Unsupported("the meaning of B0 must be literal or golly".into()))
    }
}

impl B0 {
    /// The meaning that prints as `name`, in any case.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut all = [Self::Literal, Self::Golly, Self::Unknown].into_iter();
        all.find(|b0| b0.to_string().eq_ignore_ascii_case(name))
    }

    /// Whether a stored dead cell stands for a live one in this generation.
    ///
    /// Under Golly's meaning, that is so in every generation if a live cell with only live
    /// neighbours survives, and otherwise in the odd ones.
    pub fn background(self, rule: Rule, generation: u64) -> bool {
        self == Self::Golly
            && rule.has_b0()
            && (rule.next_from_3x3(0b111_111_111) || generation % 2 == 1)
    }

    /// Whether the background changes in every generation. The same stored cells then have another
    /// future in an odd generation than in an even one.
    pub fn alternates(self, rule: Rule) -> bool {
        self.background(rule, 0) != self.background(rule, 1)
    }

    /// Whether the background [alternates](Self::alternates) and this generation is odd. The cells
    /// then do not step as they would from generation 0.
    pub fn is_odd_phase(self, rule: Rule, generation: u64) -> bool {
        self.alternates(rule) && generation % 2 == 1
    }
}

/// Writes `literal`, `golly` or `unknown`.
impl fmt::Display for B0 {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Literal => "literal",
            Self::Golly => "golly",
            Self::Unknown => "unknown",
        })
    }
}
