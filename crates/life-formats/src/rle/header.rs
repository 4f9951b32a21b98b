//! The lines before the cells.

use std::num::IntErrorKind::{NegOverflow, PosOverflow};
use std::num::ParseIntError;
use std::str::FromStr;

use life_core::{Edges, Rect, Rule};

use crate::error::quoted;
use crate::scanner::Scanner;
use crate::{Place, Result};

/// The longest line that is parsed. Comments may be of any length.
const LONGEST_LINE: usize = 4096;

#[derive(Default)]
pub(super) struct Header {
    /// The declared size, which is 0x0 if there is none.
    pub width: u64,
    pub height: u64,
    pub generation: u64,
    pub universe: Universe,
    position: Option<(i64, i64)>,
}

/// What the `rule` field says.
#[derive(Default)]
pub(super) struct Universe {
    pub rule: Rule,
    /// Whether the cells are in LifeHistory's states.
    pub has_history: bool,
    pub grid: Option<(Edges, Rect)>,
}

impl Header {
    /// Reads up to the first run.
    pub fn read(scanner: &mut Scanner) -> Result<Self> {
        let mut header = Self::default();
        let (mut header_rule, mut comment_rule) = (None, None);
        let (mut at_top, mut has_size) = (true, false);
        loop {
            scanner.skip_whitespace()?;
            let (place, ahead) = (scanner.place(), scanner.ahead(LONGEST_LINE)?);
            at_top &= ahead.starts_with(b"#CXRLE");
            if at_top {
                header.parse_extras(&read_line(scanner)?, place)?;
            } else if is_rule_line(ahead) {
                comment_rule = Some((read_line(scanner)?.split_off("#r".len()), place));
            } else if ahead.starts_with(b"#") {
                scanner.skip_line()?;
            } else if !has_size && is_header_line(ahead) {
                has_size = true;
                header_rule = header.parse_size(&read_line(scanner)?, place)?.zip(Some(place));
            } else {
                break;
            }
        }
        if let Some((text, place)) = header_rule.or(comment_rule) {
            header.universe = Universe::parse(text.trim(), place)?;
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
        self.position.or(centred).map_or((0, 0), |(x, y)| {
            (x.saturating_add(half(grid.width)), y.saturating_add(half(grid.height)))
        })
    }

    /// Parses `#CXRLE Pos=x,y Gen=n`.
    fn parse_extras(&mut self, line: &str, place: Place) -> Result<()> {
        // Spaces round the punctuation mean nothing; those that are left part the fields.
        let squeezed = line.split_whitespace().collect::<Vec<_>>().join(" ");
        let squeezed = squeezed.replace(" =", "=").replace("= ", "=").replace(", ", ",");
        for (key, value) in squeezed.split(' ').filter_map(|field| field.split_once('=')) {
            if key.eq_ignore_ascii_case("Pos") {
                let (x, y) = value.split_once(',').unwrap_or((value, ""));
                self.position = Some((number(x, "Pos", place)?, number(y, "Pos", place)?));
            } else if key.eq_ignore_ascii_case("Gen") {
                self.generation = number(value, "Gen", place)?;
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
                self.width = number(width, "x", place)?;
                self.height = number(height, "y", place)?;
                Ok(rule.flatten().map(String::from))
            }
            _ => Err(place.invalid(format!(
                "expected a header such as \"x = 3, y = 3, rule = B3/S23\", but found {}",
                quoted(line)
            ))),
        }
    }
}

impl Universe {
    fn parse(text: &str, place: Place) -> Result<Self> {
        let (name, grid) =
            text.split_once(':').map_or((text, None), |(a, b)| (a.trim(), Some(b.trim())));
        let has_history = name.eq_ignore_ascii_case("LifeHistory");
        let rule = if has_history { Ok(Rule::LIFE) } else { name.parse() };
        Ok(Self {
            rule: rule.map_err(|error| place.refused(error))?,
            has_history,
            grid: grid.map(|grid| parse_grid(grid, place)).transpose()?,
        })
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
    let side = |text: &str| number::<u64>(text.trim(), "a side of the grid", place);
    let grid = Rect::new(0, 0, side(width)?, side(height)?);
    if grid.is_empty() {
        return Err(refuse("a side of 0 is infinite, which is not supported"));
    }
    grid.check_sides().map_err(|error| place.refused(error))?;
    Ok((edges, grid))
}

/// `x` is also a live cell, so it begins a header only if `=` follows.
pub(super) fn is_header_line(line: &[u8]) -> bool {
    matches!(line, [b'x' | b'X', rest @ ..] if rest.trim_ascii_start().starts_with(b"="))
}

/// `#r 23/36` and `#rB36/S23` are rules; `#remark` is a comment.
fn is_rule_line(line: &[u8]) -> bool {
    match line {
        [b'#', b'r', b'b' | b's', next, ..] => next.is_ascii_digit() || *next == b'/',
        [b'#', b'r', next, ..] => !next.is_ascii_lowercase(),
        _ => false,
    }
}

fn read_line(scanner: &mut Scanner) -> Result<String> {
    let (place, mut line) = (scanner.place(), Vec::new());
    while let Some(byte) = scanner.next_if(|byte| byte != b'\n')? {
        if line.len() == LONGEST_LINE {
            return Err(
                place.invalid(format!("a header line is at most {LONGEST_LINE} bytes long"))
            );
        }
        line.push(byte);
    }
    Ok(String::from_utf8_lossy(&line).into_owned())
}

fn number<T: FromStr<Err = ParseIntError>>(word: &str, name: &str, place: Place) -> Result<T> {
    word.parse().map_err(|error: ParseIntError| match error.kind() {
        PosOverflow | NegOverflow => {
            place.invalid(format!("{name} is too large: {}", quoted(word)))
        }
        _ => place.invalid(format!("{name} should be a whole number, not {}", quoted(word))),
    })
}
