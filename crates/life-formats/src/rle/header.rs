//! The lines before the cells.

use crate::comments::{Comments, Tagged};
use crate::error::quoted;
use crate::limits::LINE_BYTES;
use crate::scanner::{Scanner, begins};
use crate::universe::{Universe, middle};
use crate::{Place, Result};

#[derive(Default)]
pub(super) struct Header {
    /// The declared size, which is 0x0 if there is none.
    pub width: u64,
    pub height: u64,
    pub generation: u64,
    pub universe: Universe,
    position: Option<(i64, i64)>,
}

impl Header {
    /// Reads up to the first run.
    pub fn read(scanner: &mut Scanner, comments: &mut Comments) -> Result<Self> {
        let mut header = Self::default();
        let (mut header_rule, mut comment_rule) = (None, None);
        let (mut at_top, mut has_size) = (true, false);
        loop {
            scanner.skip_whitespace()?;
            let (place, ahead) = (scanner.place(), scanner.ahead(LINE_BYTES)?);
            at_top &= begins(ahead, "#CXRLE");
            if at_top {
                header.parse_extras(&String::from_utf8_lossy(scanner.short_line()?), place)?;
            } else if ahead.starts_with(b"#") {
                match comments.read_tagged(scanner)? {
                    Tagged { tag: Some('r'), text } => comment_rule = Some((text, place)),
                    // Old programs put a position here.
                    Tagged { tag: Some('P' | 'R'), text }
                        if place.position(text.as_bytes()).is_ok() => {}
                    line => comments.keep_tagged(line),
                }
            } else if !has_size && is_header_line(ahead) {
                has_size = true;
                let line = String::from_utf8_lossy(scanner.short_line()?);
                header_rule = header.parse_size(&line, place)?.zip(Some(place));
            } else {
                break;
            }
        }
        if let Some((text, place)) = header_rule.or(comment_rule) {
            header.universe = Universe::parse(&text, place)?;
        }
        Ok(header)
    }

    /// Where the top-left of the data goes.
    pub fn origin(&self) -> (i64, i64) {
        let Some((_, grid)) = self.universe.grid else { return self.position.unwrap_or((0, 0)) };
        let half = |side: u64| (side / 2) as i64;
        let fits =
            (1..=grid.width).contains(&self.width) && (1..=grid.height).contains(&self.height);
        let centred = fits.then(|| (-half(self.width), -half(self.height)));
        let (across, down) = middle(grid);
        let on_grid = |(x, y): (i64, i64)| (x.saturating_add(across), y.saturating_add(down));
        self.position.or(centred).map_or((0, 0), on_grid)
    }

    /// Parses `#CXRLE Pos=x,y Gen=n`.
    fn parse_extras(&mut self, line: &str, place: Place) -> Result<()> {
        // Spaces round the punctuation mean nothing; those that are left part the fields.
        let squeezed = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let squeezed = squeezed.replace(" =", "=").replace("= ", "=").replace(", ", ",");
        for (key, value) in squeezed.split(' ').filter_map(|field| field.split_once('=')) {
            if key.eq_ignore_ascii_case("Pos") {
                let (x, y) = value.split_once(',').unwrap_or((value, ""));
                self.position = Some((place.number(x, "Pos")?, place.number(y, "Pos")?));
            } else if key.eq_ignore_ascii_case("Gen") {
                self.generation = place.number(value, "Gen")?;
            }
        }
        Ok(())
    }

    /// Parses `x = 3, y = 3, rule = B3/S23`, and returns the rule if there is one.
    fn parse_size(&mut self, line: &str, place: Place) -> Result<Option<String>> {
        let (size, rule) =
            line.split_at(line.to_ascii_lowercase().find("rule").unwrap_or(line.len()));
        let rule = rule.get("rule".len()..).map(|rest| rest.trim_start().strip_prefix('='));
        let words: Vec<_> =
            size.split([' ', '\t', ',', '=']).filter(|word| !word.is_empty()).collect();
        match (&words[..], rule) {
            (&["x" | "X", width, "y" | "Y", height], None | Some(Some(_))) => {
                self.width = place.number(width, "x")?;
                self.height = place.number(height, "y")?;
                Ok(rule.flatten().map(String::from))
            }
            _ => Err(place.invalid(format!(
                "expected a header such as \"x = 3, y = 3, rule = B3/S23\", but found {}",
                quoted(line)
            ))),
        }
    }
}

/// `x` is also a live cell, so it begins a header only if `=` follows.
pub(super) fn is_header_line(line: &[u8]) -> bool {
    matches!(line, [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="))
}
