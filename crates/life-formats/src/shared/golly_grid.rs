//! A rule with the grid that it runs on, as Golly writes them: `B3/S23:T64,48`.
//!
//! On a grid, Golly counts positions from the middle: its (0, 0) is column `W/2`, row `H/2`.

use std::str::FromStr;

use life_core::{Board, Edges, Error, Rect, Rule, View};

use crate::{Place, Result};

/// The rule of a file, such as `B3/S2-i34q`, `LifeHistory` or `B36/S23:K40*,30`.
///
/// ```
/// use life_core::{Edges, Rect, Rule};
///
/// let parsed: life_formats::GollyRule = "LifeHistory:T64,48".parse()?;
/// assert_eq!(parsed.rule, Rule::LIFE);
/// assert_eq!(parsed.grid, Some((Edges::Wrap, Rect::new(0, 0, 64, 48))));
/// # Ok::<(), life_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct GollyRule {
    /// The rule, without `History` or `Super`.
    pub rule: Rule,
    /// What [`Edges::parse_grid`] gives for the part after the colon, if there is one.
    pub grid: Option<(Edges, Rect)>,
    /// Under `History` and `Super`, the highest state. Those above 1 are marked cells.
    pub(crate) last_marked_state: Option<u64>,
}

impl FromStr for GollyRule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut parts = text.splitn(2, ':').map(str::trim);
        let (name, grid) = (parts.next().unwrap_or_default(), parts.next());
        let marked =
            [("history", 6), ("super", 25)].into_iter().find_map(|(suffix, last_state)| {
                let (base, end) = name.split_at_checked(name.len().checked_sub(suffix.len())?)?;
                Some((base_rule(base).filter(|_| end.eq_ignore_ascii_case(suffix))?, last_state))
            });
        Ok(Self {
            rule: marked.map_or_else(|| name.parse(), |(rule, _)| Ok(rule))?,
            grid: grid.map(Edges::parse_grid).transpose()?,
            last_marked_state: marked.map(|(_, last_state)| last_state),
        })
    }
}

/// The rule that the odd states follow under `History` or `Super`, if they follow one exactly.
fn base_rule(text: &str) -> Option<Rule> {
    let rule = text.parse::<Rule>().ok().filter(|rule| !rule.has_b0())?;
    let is_hexagonal_map = rule.to_string().strip_prefix("MAP").is_some_and(|map| map.len() == 22);
    // Golly takes the rows of such a MAP from the bottom up only when it has no suffix.
    let exchanged = |cells: u16| cells & 0b001_111_100 | cells >> 7 | (cells & 0b11) << 7;
    Some(if is_hexagonal_map {
        Rule::from_3x3_fn(|cells| rule.next_from_3x3(exchanged(cells)))
    } else {
        rule
    })
}

impl GollyRule {
    pub(crate) fn parse(text: &str, place: Place) -> Result<Self> {
        let parsed: Self = text.parse().map_err(|error| place.board_error(error))?;
        Ok(Self { grid: parsed.grid.filter(|&(edges, _)| edges != Edges::Open), ..parsed })
    }

    /// Whether a cell in this state is alive. If the rule has no such state, or the state has an
    /// effect on its neighbours, the error says so.
    pub(crate) fn is_alive(&self, state: u64) -> Result<bool, String> {
        match (state, self.last_marked_state) {
            (6, Some(_)) => Err(
                "state 6 of History and Super, a cell that kills its neighbours, is not supported"
                    .into(),
            ),
            (_, last) if state <= last.unwrap_or(1) => Ok(state % 2 == 1),
            _ => Err(format!("state {state} is a cell state that the rule does not have")),
        }
    }

    /// Gives this rule and grid to cells that are in Golly's coordinates.
    pub(crate) fn apply_to(&self, cells: Board) -> Result<Board> {
        let cells = cells.with_rule(self.rule);
        let Some((edges, grid)) = self.grid else { return Ok(cells) };
        let (x, y) = middle(grid);
        let bounds = edges.limit(Rect { x: -x, y: -y, ..grid }, cells.bounds());
        Ok(cells.with_bounds(bounds)?.with_position(bounds.x + x, bounds.y + y)?.with_edges(edges))
    }
}

/// The middle cell of a rectangle, rounded down.
pub(crate) fn middle(area: Rect) -> (i64, i64) {
    (area.x + (area.width / 2) as i64, area.y + (area.height / 2) as i64)
}

/// The cell that Golly calls (0, 0), on a board with these bounds.
pub(crate) fn origin(board: View, bounds: Rect) -> (i64, i64) {
    middle(board.edges().limit(bounds, Rect::EMPTY))
}

/// What follows the rule, such as `:P64,48`, `:T64,48` or nothing.
pub(crate) fn grid_suffix(board: View, Rect { width, height, .. }: Rect) -> String {
    match board.edges() {
        Edges::Dead => format!(":P{width},{height}"),
        Edges::Wrap => format!(":T{width},{height}"),
        Edges::Open => String::new(),
        surface => format!(":{surface}"),
    }
}
