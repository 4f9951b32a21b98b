use std::ops::BitOr;

use crate::{B0, Board, Edges, Error, Result};

/// Kinds of board that an [`Engine`](crate::Engine) has to be written for. Join them with `|`.
///
/// An engine that knows only [`Rule::next_state`](crate::Rule::next_state) and the three plain
/// [`Edges`] would step such a board wrongly. So [`Board::validate`] refuses them all, and an
/// engine that takes some says so with [`Board::validate_for`].
///
/// ```
/// use life_core::{Board, Features};
///
/// let board = Board::soup(8, 8, 0.5, 1)?.with_rule("B2/S34H".parse()?);
/// assert!(board.validate().is_err());
/// assert!(board.validate_for(Features::TWO_STATE_RULES).is_ok());
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Features(u8);

impl Features {
    /// Only Life-like rules with literal B0, and dead, wrapped or open edges.
    pub const NONE: Self = Self(0);

    /// Any rule that [`Rule::next_from_3x3`](crate::Rule::next_from_3x3) describes.
    pub const TWO_STATE_RULES: Self = Self(1);

    /// Rules with B0 under [Golly's meaning](B0::Golly).
    pub const GOLLY_B0: Self = Self(2);

    /// Any [`Surface`](crate::Surface).
    pub const SURFACES: Self = Self(4);

    /// Whether it has every one of `others`.
    pub const fn contains(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Board {
    /// Checks that the board can be stepped by an engine that has no [`Features`].
    ///
    /// # Errors
    /// Those of [`validate_for`](Self::validate_for).
    pub fn validate(&self) -> Result<()> {
        self.validate_for(Features::NONE)
    }

    /// Checks that the board can be stepped by an engine that has these features.
    ///
    /// # Errors
    /// [`Error::Unsupported`], which names what the engine lacks; [`Error::B0OnOpenPlane`] or
    /// [`Error::AmbiguousB0`]; and those of [`Edges::check_bounds`].
    pub fn validate_for(&self, offered: Features) -> Result<()> {
        let (rule, edges) = (self.rule(), self.edges());
        let b0 = rule.has_b0().then(|| self.b0());
        let lacks = |feature| !offered.contains(feature);
        let unsupported = if matches!(edges, Edges::Surface(_)) && lacks(Features::SURFACES) {
            format!("the grid {edges}")
        } else if !rule.is_life_like() && lacks(Features::TWO_STATE_RULES) {
            format!("{rule}, which is not a Life-like rule")
        } else if b0.is_some_and(|b0| b0 != B0::Golly || lacks(Features::GOLLY_B0))
            && !edges.is_finite()
        {
            return Err(Error::B0OnOpenPlane(rule));
        } else if b0 == Some(B0::Golly) && lacks(Features::GOLLY_B0) {
            format!("{rule} with Golly's meaning of B0")
        } else if b0 == Some(B0::Unknown) {
            return Err(Error::AmbiguousB0(rule));
        } else {
            return edges.check_bounds(self.bounds());
        };
        Err(Error::Unsupported(format!("this engine does not take {unsupported}")))
    }
}
