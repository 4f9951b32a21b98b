//! The lines of an RLE file before the cells.

use super::pasted::header_length;
use crate::shared::comments::Tagged;
use crate::shared::context::ReadContext;
use crate::shared::golly_grid::{GollyRule, middle};
use crate::shared::limits::LINE_BYTES;
use crate::shared::pasted::is_fence;
use crate::shared::scanner::{Head, Scanner, starts_with_nocase};
use crate::{Place, Result};

const CXRLE: &str = "#CXRLE";

#[derive(Default)]
pub(super) struct Header {
    /// The declared size, which is 0x0 if there is none.
    pub width: u64,
    pub height: u64,
    pub generation: Option<u64>,
    pub golly_rule: GollyRule,
    position: Option<(i64, i64)>,
    /// The rule of an `#r` line, which is used if the header has none.
    comment_rule: Option<(String, Place)>,
}

impl Header {
    /// Reads up to the first run.
    pub fn read(&mut self, scanner: &mut Scanner, context: &mut ReadContext) -> Result<()> {
        let (mut header_rule, mut at_top, mut has_size) = (None, true, false);
        loop {
            scanner.skip_whitespace()?;
            let (place, ahead) = (scanner.place(), scanner.ahead(LINE_BYTES + 1)?);
            at_top &= starts_with_nocase(ahead, CXRLE);
            if at_top {
                self.parse_cxrle(&String::from_utf8_lossy(scanner.short_line()?), place)?;
            } else if ahead.starts_with(b"#") {
                self.take_comment(context.comments.read_tagged(scanner)?, place, context);
            } else if !has_size && is_header_line(ahead) {
                has_size = true;
                let length = header_length(ahead);
                if length > LINE_BYTES {
                    return Err(place.line_too_long());
                }
                let line = String::from_utf8_lossy(ahead[..length].trim_ascii_end());
                header_rule = self.parse_size(&line, place)?.zip(Some(place));
                scanner.skip(length);
            } else {
                break;
            }
        }
        if let Some((text, place)) = header_rule.or(self.comment_rule.take()) {
            self.golly_rule = GollyRule::parse(&text, place)?;
        }
        Ok(())
    }

    /// Reads the `length` bytes of prose that were pasted above the pattern.
    pub fn read_prose(
        &mut self,
        scanner: &mut Scanner,
        length: usize,
        context: &mut ReadContext,
    ) -> Result<()> {
        context.leave_out_prose();
        let (place, head) = (scanner.place(), scanner.head()?);
        let prose = Head { bytes: &head.bytes[..length], is_whole: true };
        for line in prose.trimmed_lines().filter(|line| !is_fence(line)) {
            let cxrle = (0..line.len()).find(|&at| starts_with_nocase(&line[at..], CXRLE));
            let (words, cxrle) = line.split_at(cxrle.unwrap_or(line.len()));
            if !words.is_empty() {
                self.take_comment(Tagged::of_any(words), place, context);
            }
            self.parse_cxrle(&String::from_utf8_lossy(cxrle), place)?;
        }
        Ok(scanner.skip_text(length)?)
    }

    fn take_comment(&mut self, line: Tagged, place: Place, context: &mut ReadContext) {
        match line {
            Tagged { tag: Some('r'), text } => self.comment_rule = Some((text, place)),
            // Old programs put a position here.
            Tagged { tag: Some('P' | 'R'), text }
                if place.parse_position(text.as_bytes()).is_ok() =>
            {
                context.leave_out("the position in its #P or #R line");
            }
            line => context.comments.keep_tagged(line),
        }
    }

    /// Whether the file has both `Pos` and `Gen`, as ours do. Ours always end in `!`.
    pub fn looks_like_ours(&self) -> bool {
        self.position.is_some() && self.generation.is_some()
    }

    /// Where the top-left of the data goes.
    pub fn origin(&self) -> (i64, i64) {
        let Some((_, grid)) = self.golly_rule.grid else {
            return self.position.unwrap_or((0, 0));
        };
        let half = |side: u64| (side / 2) as i64;
        let fits_side = |length: u64, side: u64| length > 0 && (length <= side || side == 0);
        let fits = fits_side(self.width, grid.width) && fits_side(self.height, grid.height);
        let centred = fits.then(|| (-half(self.width), -half(self.height)));
        let (across, down) = middle(grid);
        let on_grid = |(x, y): (i64, i64)| (x.saturating_add(across), y.saturating_add(down));
        self.position.or(centred).map_or((0, 0), on_grid)
    }

    /// Parses `#CXRLE Pos=x,y Gen=n`.
    fn parse_cxrle(&mut self, line: &str, place: Place) -> Result<()> {
        // Remove the spaces around `=` and after `,`. The remaining spaces separate the fields.
        let squeezed = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let squeezed = squeezed.replace(" =", "=").replace("= ", "=").replace(", ", ",");
        for (key, value) in squeezed.split(' ').filter_map(|field| field.split_once('=')) {
            if key.eq_ignore_ascii_case("Pos") {
                let (x, y) = value.split_once(',').unwrap_or((value, ""));
                self.position =
                    Some((place.parse_number(x, "Pos")?, place.parse_number(y, "Pos")?));
            } else if key.eq_ignore_ascii_case("Gen") {
                self.generation = Some(place.parse_number(value, "Gen")?);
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
                self.width = place.parse_number(width, "x")?;
                self.height = place.parse_number(height, "y")?;
                Ok(rule.flatten().map(String::from))
            }
            _ => Err(place.expected("a header such as \"x = 3, y = 3, rule = B3/S23\"", line)),
        }
    }
}

/// `x` is also a live cell, so it begins a header only if `=` follows.
pub(super) fn is_header_line(line: &[u8]) -> bool {
    matches!(line, [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="))
}
