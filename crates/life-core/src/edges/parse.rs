//! Parsing edges, by their name or in Golly's notation for a grid.

use std::str::FromStr;

use super::Edges;
use super::surface::{Axis, Kind, Surface};
use crate::{Error, Rect, Result};

const MAX_QUOTED_CHARS: usize = 40;

const EXPECTED: &str = "expected one such as P64,48, T64,48, K64*,48, C64,48 or S64";

/// Reads `dead`, `wrap`, `open` or a [`Surface`], in any case.
impl FromStr for Edges {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut named = [Self::Dead, Self::Wrap, Self::Open].into_iter();
        if let Some(edges) = named.find(|edges| edges.to_string().eq_ignore_ascii_case(text)) {
            return Ok(edges);
        }
        match Self::parse_grid(text) {
            Ok((edges @ Self::Surface(_), _)) => Ok(edges),
            Err(error) if text.contains(|c: char| c.is_ascii_digit()) => Err(error),
            _ => Err(Error::InvalidEdges(text.chars().take(MAX_QUOTED_CHARS).collect())),
        }
    }
}

impl Edges {
    /// Reads what follows the colon of a rule in Golly. Returns the edges, and a rectangle at
    /// (0, 0) of the grid's size, in which an axis with no end has a length of 0.
    ///
    /// ```
    /// use life_core::{Edges, Rect};
    ///
    /// assert_eq!(Edges::parse_grid("T64,48")?, (Edges::Wrap, Rect::new(0, 0, 64, 48)));
    /// assert_eq!(Edges::parse_grid("k8,6")?.0.to_string(), "K8,6*");
    /// # Ok::<(), life_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Error::InvalidGrid`] or [`Error::SideTooLong`].
    pub fn parse_grid(text: &str) -> Result<(Self, Rect)> {
        let invalid = |reason| {
            let grid = text.chars().take(MAX_QUOTED_CHARS).collect();
            Error::InvalidGrid { grid, reason }
        };
        let mut rest = text.trim().chars();
        let letter = rest.next().unwrap_or('T').to_ascii_uppercase();
        if rest.as_str().is_empty() && "PTKCS".contains(letter) {
            return Ok((Self::Open, Rect::EMPTY));
        }
        let (across, down) = rest.as_str().split_once(',').unwrap_or((rest.as_str(), ""));
        if letter == 'S' && !down.is_empty() {
            return Err(invalid("a sphere is square, and is written with one side, such as S64"));
        }
        let across = Side::parse(across).ok_or_else(|| invalid(EXPECTED))?;
        let down = match down {
            "" => Side { length: across.length, ..Side::default() },
            text => Side::parse(text).ok_or_else(|| invalid(EXPECTED))?,
        };
        let size = Rect::new(0, 0, across.length, down.length);
        size.check_sides()?;
        Ok((edges_of(letter, across, down).map_err(invalid)?, size))
    }
}

/// A length, then perhaps a star, then perhaps a shift: `40*+1`.
#[derive(Clone, Copy, Default)]
struct Side {
    length: u64,
    is_twisted: bool,
    shift: Option<i32>,
}

impl Side {
    fn parse(text: &str) -> Option<Self> {
        let text = text.trim();
        let (text, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let shift = if shift.is_empty() { None } else { Some(shift.parse().ok()?) };
        let shift = shift.filter(|&shift| shift != 0);
        let length = text.strip_suffix('*').unwrap_or(text).parse().ok()?;
        Some(Self { length, is_twisted: text.ends_with('*'), shift })
    }
}

fn edges_of(letter: char, across: Side, down: Side) -> Result<Edges, &'static str> {
    let (width, height) = (across.length, down.length);
    let shift = match (across.shift, down.shift) {
        (Some(_), Some(_)) => return Err("only one side may have a shift"),
        (_, Some(shift)) => Some((Axis::Y, shift)),
        (shift, None) => shift.map(|shift| (Axis::X, shift)),
    };
    let twist = match (across.is_twisted, down.is_twisted) {
        (false, false) => None,
        _ if letter != 'K' => return Err("only a Klein bottle, K, has a star"),
        (true, true) => return Err("only one side may have a star"),
        (is_across, _) => Some(if is_across { Axis::X } else { Axis::Y }),
    };
    let kind = match (letter, shift) {
        ('P' | 'T', None) if width == 0 && height == 0 => return Ok(Edges::Open),
        ('P', None) if width == 0 || height == 0 => Kind::Strip,
        ('T', None) if width == 0 || height == 0 => Kind::Tube,
        ('P', None) => return Ok(Edges::Dead),
        ('T', None) => return Ok(Edges::Wrap),
        ('T', Some((axis, shift))) => Kind::ShiftedTorus(axis, shift),
        ('K', None) => Kind::KleinBottle(twist.unwrap_or(Axis::Y), 0),
        ('K', Some((axis, shift))) if twist == Some(axis) => Kind::KleinBottle(axis, shift),
        ('K', Some(_)) => return Err("the shift of a Klein bottle goes on the side with the star"),
        ('C', None) => Kind::CrossSurface,
        ('S', None) => Kind::Sphere,
        ('P' | 'C' | 'S', Some(_)) => return Err("only a torus or a Klein bottle has a shift"),
        _ => return Err(EXPECTED),
    };
    Surface::edges(kind, width, height)
        .ok_or("a side of 0 has no end, and is only for P, or for T without a shift")
}
