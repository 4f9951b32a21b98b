//! A rule with the grid that it runs on, as Golly writes them: `B3/S23:T64,48`.
//!
//! On a grid, Golly counts positions from the middle: its (0, 0) is column `W/2`, row `H/2`.

use life_core::{Board, Edges, Rect, Rule, View};

use crate::error::quoted;
use crate::{Place, Result};

#[derive(Default)]
pub(crate) struct GollyRule {
    pub rule: Rule,
    /// Whether the cells are in LifeHistory's states.
    pub has_history: bool,
    pub grid: Option<(Edges, Rect)>,
}

impl GollyRule {
    pub fn parse(text: &str, place: Place) -> Result<Self> {
        let mut parts = text.splitn(2, ':').map(str::trim);
        let (name, grid) = (parts.next().unwrap_or_default(), parts.next());
        let has_history = name.eq_ignore_ascii_case("LifeHistory");
        let rule = if has_history { Ok(Rule::LIFE) } else { name.parse() };
        Ok(Self {
            rule: rule.map_err(|error| place.board_error(error))?,
            has_history,
            grid: grid.map(|grid| parse_grid(grid, place)).transpose()?,
        })
    }

    /// Gives this rule and grid to cells that are in Golly's coordinates.
    pub fn apply_to(&self, cells: Board) -> Result<Board> {
        let cells = cells.with_rule(self.rule);
        let Some((edges, grid)) = self.grid else { return Ok(cells) };
        let (x, y) = middle(grid);
        Ok(cells.with_bounds(Rect { x: -x, y: -y, ..grid })?.with_position(0, 0)?.with_edges(edges))
    }
}

/// The middle cell of a rectangle, rounded down.
pub(crate) fn middle(area: Rect) -> (i64, i64) {
    (area.x + (area.width / 2) as i64, area.y + (area.height / 2) as i64)
}

/// The cell that Golly calls (0, 0), on a board with these bounds.
pub(crate) fn origin(board: View, bounds: Rect) -> (i64, i64) {
    if board.edges() == Edges::Open { (0, 0) } else { middle(bounds) }
}

/// What follows the rule: `:P64,48`, `:T64,48` or nothing.
pub(crate) fn grid_suffix(board: View, Rect { width, height, .. }: Rect) -> String {
    match board.edges() {
        Edges::Dead => format!(":P{width},{height}"),
        Edges::Wrap => format!(":T{width},{height}"),
        _ => String::new(),
    }
}

/// Parses `P64,48`, `T64,48` or `T64`.
fn parse_grid(text: &str, place: Place) -> Result<(Edges, Rect)> {
    let refuse = |why| place.invalid(format!("cannot run the grid {}: {why}", quoted(text)));
    let mut size = text.chars();
    let edges = match size.next().map(|kind| kind.to_ascii_uppercase()) {
        Some('P') => Edges::Dead,
        Some('T') if text.contains(['+', '-']) => {
            return Err(refuse("a torus with a shift is not supported"));
        }
        Some('T') => Edges::Wrap,
        Some('K') => return Err(refuse("a Klein bottle is not supported")),
        Some('C') => return Err(refuse("a cross-surface is not supported")),
        Some('S') => return Err(refuse("a sphere is not supported")),
        _ => return Err(refuse("expected one such as P64,48 or T64,48")),
    };
    let size = size.as_str();
    let (width, height) = size.split_once(',').unwrap_or((size, size));
    let side = |text: &str| place.parse_number::<u64>(text.trim(), "a side of the grid");
    let grid = Rect::new(0, 0, side(width)?, side(height)?);
    if grid.is_empty() {
        return Err(refuse("a side of 0 is infinite, which is not supported"));
    }
    grid.check_sides().map_err(|error| place.board_error(error))?;
    Ok((edges, grid))
}
