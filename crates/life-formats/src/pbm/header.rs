use life_core::{Board, Edges, Rect, Rule};

use crate::comments::Comments;
use crate::error::quoted;
use crate::scanner::{Scanner, begins};
use crate::{Place, Result, limits};

#[derive(Default)]
pub(super) struct Header {
    pub is_plain: bool,
    pub width: u64,
    pub height: u64,
    /// `None` until our comment has come.
    facts: Option<Facts>,
}

/// What our comment says.
#[derive(Default)]
struct Facts {
    rule: Rule,
    edges: Edges,
    generation: u64,
    x: i64,
    y: i64,
}

impl Header {
    /// Reads up to the whitespace that follows the height.
    pub fn read(scanner: &mut Scanner, comments: &mut Comments) -> Result<Self> {
        scanner.skip_whitespace()?;
        let place = scanner.place();
        let is_plain = match scanner.ahead(2)? {
            [b'P' | b'p', kind @ (b'1' | b'4')] => *kind == b'1',
            other => {
                return Err(
                    place.invalid(format!("expected P1 or P4, but found {}", quoted(other)))
                );
            }
        };
        scanner.skip(2);

        let mut header = Self { is_plain, ..Self::default() };
        header.width = header.read_side(scanner, comments, "the width")?;
        header.height = header.read_side(scanner, comments, "the height")?;
        let (place, Self { width, height, .. }) = (scanner.place(), &header);
        Rect::new(0, 0, *width, *height).check_sides().map_err(|error| place.refused(error))?;
        if width * height > limits::PBM_CELLS {
            let most = limits::PBM_CELLS.ilog2();
            return Err(place.too_large(format!("{width}x{height} is over 2^{most} cells")));
        }
        if scanner.peek()? == Some(b'#') {
            header.read_comment(scanner, comments)?;
        }
        Ok(header)
    }

    pub fn row_bytes(&self) -> u64 {
        self.width.div_ceil(8)
    }

    /// Gives a board at (0, 0) what our comment says.
    pub fn apply_to(self, board: Board) -> Result<Board> {
        let Facts { rule, edges, generation, x, y } = self.facts.unwrap_or_default();
        Ok(board.with_position(x, y)?.with_rule(rule).with_edges(edges).with_generation(generation))
    }

    /// Takes whitespace and comments.
    pub fn skip_blanks(&mut self, scanner: &mut Scanner, comments: &mut Comments) -> Result<()> {
        loop {
            scanner.skip_whitespace()?;
            if scanner.peek()? != Some(b'#') {
                return Ok(());
            }
            self.read_comment(scanner, comments)?;
        }
    }

    fn read_side(
        &mut self,
        scanner: &mut Scanner,
        comments: &mut Comments,
        name: &str,
    ) -> Result<u64> {
        const LONGEST: usize = 64;
        self.skip_blanks(scanner, comments)?;
        let (place, ahead) = (scanner.place(), scanner.ahead(LONGEST)?);
        let end = ahead.iter().position(|&byte| byte.is_ascii_whitespace() || byte == b'#');
        let length = match end {
            None if ahead.is_empty() => return Err(place.truncated(format!("{name} is missing"))),
            end => end.unwrap_or(ahead.len()),
        };
        let side = place.number(&ahead[..length], name)?;
        scanner.skip(length);
        Ok(side)
    }

    /// Only the first comment that looks like ours is. Any other came from a pattern's comments.
    fn read_comment(&mut self, scanner: &mut Scanner, comments: &mut Comments) -> Result<()> {
        let (place, text) = (scanner.place(), comments.read(scanner)?);
        let squeezed = text.replace(" =", "=").replace("= ", "=");
        let mut words = squeezed.split_whitespace();
        let is_key = |word: &str| {
            ["rule=", "edges=", "generation=", "x=", "y="]
                .iter()
                .any(|key| begins(word.as_bytes(), key))
        };
        let is_ours = words.next().is_some_and(|word| word.eq_ignore_ascii_case("life"))
            && words.clone().any(is_key);
        if is_ours && self.facts.is_none() {
            self.facts = Some(Facts::parse(words, place)?);
        } else {
            comments.keep_labelled(text);
        }
        Ok(())
    }
}

impl Facts {
    fn parse<'a>(words: impl Iterator<Item = &'a str>, place: Place) -> Result<Self> {
        let mut facts = Self::default();
        for (key, value) in words.filter_map(|word| word.split_once('=')) {
            match key.to_ascii_lowercase().as_str() {
                "rule" => facts.rule = value.parse().map_err(|error| place.refused(error))?,
                "edges" => facts.edges = value.parse().map_err(|error| place.refused(error))?,
                "generation" => facts.generation = place.number(value, "the generation")?,
                "x" => facts.x = place.number(value, "x")?,
                "y" => facts.y = place.number(value, "y")?,
                _ => {}
            }
        }
        Ok(facts)
    }
}
