//! The `life` comment, which holds the settings that a format has no syntax for.
//!
//! ```text
//! life rule=B3/S23 edges=wrap generation=37 x=0 y=0
//! ```

use std::fmt;

use life_core::{B0, Board, Edges, Rect, Rule, View};

use crate::shared::scanner::starts_with_nocase;
use crate::{Metadata, Place, Result};

/// Each key may be missing.
#[derive(Default)]
pub(crate) struct LifeComment {
    pub rule: Option<Rule>,
    pub edges: Option<Edges>,
    pub generation: Option<u64>,
    pub x: Option<i64>,
    pub y: Option<i64>,
    pub b0: Option<B0>,
}

impl LifeComment {
    /// The comment with every key. It has `b0` only if the rule has B0.
    pub fn of(board: View, Rect { x, y, .. }: Rect) -> Self {
        Self {
            rule: Some(board.rule()),
            edges: Some(board.edges()),
            generation: Some(board.generation()),
            x: Some(x),
            y: Some(y),
            b0: board.rule().has_b0().then(|| board.b0()),
        }
    }

    /// Whether a reader would mistake one of these comments for the `life` comment. If so, the real
    /// one must be written above it, since only the first counts.
    pub fn has_lookalike_in(metadata: &Metadata) -> bool {
        metadata.written_lines().any(|line| fields(&line).is_some())
    }

    /// `None` if `text` is an ordinary comment.
    pub fn parse(text: &str, place: Place) -> Result<Option<Self>> {
        let Some(fields) = fields(text) else { return Ok(None) };
        let refused = |error| place.board_error(error);
        let mut comment = Self::default();
        for (key, value) in fields.split_whitespace().filter_map(|word| word.split_once('=')) {
            match key.to_ascii_lowercase().as_str() {
                "rule" => comment.rule = Some(value.parse().map_err(refused)?),
                "edges" => comment.edges = Some(value.parse().map_err(refused)?),
                "generation" => {
                    comment.generation = Some(place.parse_number(value, "the generation")?)
                }
                "x" => comment.x = Some(place.parse_number(value, "x")?),
                "y" => comment.y = Some(place.parse_number(value, "y")?),
                "b0" => {
                    let unknown = || place.expected("b0=literal or b0=golly", value);
                    comment.b0 = Some(B0::from_name(value).ok_or_else(unknown)?);
                }
                _ => {}
            }
        }
        Ok(Some(comment))
    }

    /// Overrides the board's settings with those that the comment has.
    pub fn apply_to(self, board: Board) -> Result<Board> {
        let Rect { x, y, .. } = board.bounds();
        let (rule, edges, generation) = (board.rule(), board.edges(), board.generation());
        let board = board.with_position(self.x.unwrap_or(x), self.y.unwrap_or(y))?;
        let board = board.with_edges(self.edges.unwrap_or(edges));
        board.edges().check_bounds(board.bounds())?;
        let board = if let Some(b0) = self.b0 { board.with_b0(b0) } else { board };
        let board = board.with_rule(self.rule.unwrap_or(rule));
        Ok(board.with_generation(self.generation.unwrap_or(generation)))
    }
}

/// The text after `life`, with no spaces around each `=`, if it has a key that we know.
fn fields(text: &str) -> Option<String> {
    const KEYS: [&str; 6] = ["rule=", "edges=", "generation=", "x=", "y=", "b0="];
    let (first, rest) = text.trim_start().split_once(char::is_whitespace)?;
    if !first.eq_ignore_ascii_case("life") {
        return None;
    }
    let rest = rest.replace(" =", "=").replace("= ", "=");
    let is_known = |word: &str| KEYS.iter().any(|key| starts_with_nocase(word.as_bytes(), key));
    rest.split_whitespace().any(is_known).then_some(rest)
}

impl fmt::Display for LifeComment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("life")?;
        write_field(f, "rule", self.rule)?;
        write_field(f, "edges", self.edges)?;
        write_field(f, "generation", self.generation)?;
        write_field(f, "x", self.x)?;
        write_field(f, "y", self.y)?;
        write_field(f, "b0", self.b0)
    }
}

fn write_field(f: &mut fmt::Formatter, key: &str, value: Option<impl fmt::Display>) -> fmt::Result {
    value.map_or(Ok(()), |value| write!(f, " {key}={value}"))
}
