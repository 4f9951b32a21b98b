//! Life 1.05: blocks of rows, each at a position.
//!
//! ```text
//! #Life 1.05
//! #D A comment
//! #R 23/36        the rule, survival first; #N is Conway's
//! #P -1 -1        the top-left of a block
//! .*
//! ..*
//! ***
//! ```

use std::io::Write;

use life_core::{Board, BoardBuilder, Rule, Run};

use crate::shared::b0_mark::{Writer, with_unmarked_meaning};
use crate::shared::blocks;
use crate::shared::comments::Tagged;
use crate::shared::context::{Output, ReadContext, WriteContext};
use crate::shared::golly_grid::{self, GollyRule};
use crate::shared::life_comment::LifeComment;
use crate::shared::metadata::Labels;
use crate::shared::scanner::{Scanner, starts_with_nocase};
use crate::{Format, Result};

/// The state set by the `#` lines so far. Life 1.06 has the same `#` lines.
#[derive(Default)]
pub(crate) struct Directives {
    pub golly_rule: GollyRule,
    /// Where the next row of a block begins.
    pub next_row: (i64, i64),
    pub is_life106: bool,
    /// Whether the rule is spelled as we write it.
    pub has_rule_digits: bool,
}

impl Directives {
    /// Reads up to the next line of cells, and returns whether there is one.
    pub fn read(&mut self, scanner: &mut Scanner, context: &mut ReadContext) -> Result<bool> {
        loop {
            scanner.skip_whitespace()?;
            let place = scanner.place();
            match scanner.peek()? {
                Some(b'#') if version(scanner.ahead(16)?).is_some() => scanner.skip_line()?,
                // A file may have millions of these, so they must not count as comments.
                Some(b'#') if is_position(scanner.ahead(3)?) => {
                    let text = &scanner.short_line()?[2..];
                    self.next_row =
                        if text.is_empty() { (0, 0) } else { place.parse_position(text)? };
                }
                Some(b'#') => match context.comments.read_tagged(scanner)? {
                    Tagged { tag: Some('R' | 'r'), text } => {
                        self.golly_rule = GollyRule::parse(&text, place)?;
                        self.has_rule_digits =
                            text.trim_start().starts_with(|c: char| c == '/' || c.is_ascii_digit());
                    }
                    // A bare `#N` means B3/S23, which is the default. It does not override `#R`.
                    Tagged { tag: Some('N' | 'n'), text } if text.is_empty() => {}
                    Tagged { tag: Some('D' | 'd'), text } if self.is_life106 => {
                        context.comments.keep_labelled(text);
                    }
                    Tagged { tag: Some('D' | 'd'), text } => {
                        context.comments.keep_life_or_labelled(text, place)?;
                    }
                    line => context.comments.keep_tagged(line),
                },
                byte => return Ok(byte.is_some()),
            }
        }
    }
}

/// The format that a line such as `#Life 1.05` names.
pub(crate) fn version(line: &[u8]) -> Option<Format> {
    let rest = line.strip_prefix(b"#")?.trim_ascii_start();
    match starts_with_nocase(rest, "Life").then(|| rest["Life".len()..].trim_ascii_start())? {
        [b'1', b'.', b'0', b'5', ..] => Some(Format::Life105),
        [b'1', b'.', b'0', b'6', ..] => Some(Format::Life106),
        _ => None,
    }
}

fn is_position(line: &[u8]) -> bool {
    starts_with_nocase(line, "#P") && !line.get(2).is_some_and(u8::is_ascii_alphabetic)
}

pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<Board> {
    let mut cells = BoardBuilder::new().with_memory(context.memory);
    let mut directives = Directives::default();
    while directives.read(scanner, context)? {
        let (mut x, y) = directives.next_row;
        while let Some(symbol) = scanner.next_if(|byte| b".*Oo".contains(&byte))? {
            if symbol != b'.' {
                cells.add(Run { x, y, length: 1 }).map_err(|e| scanner.place().board_error(e))?;
                scanner.mark_progress();
            }
            x = x.saturating_add(1);
        }
        let (place, rest) = (scanner.place(), scanner.short_line()?);
        if !rest.is_empty() {
            return Err(place.expected(". or *", rest));
        }
        directives.next_row.1 = y.saturating_add(1);
    }
    context.drop_marks_of(&directives.golly_rule);
    let writer = match (context.comments.has_life_comment(), directives.has_rule_digits) {
        (true, _) => Writer::Ours,
        (false, true) => Writer::PossiblyOurs,
        (false, false) => Writer::Other,
    };
    let board = with_unmarked_meaning(directives.golly_rule.apply_to(cells.finish()?)?, writer);
    context.comments.apply_life_comment(board)
}

pub(crate) const LABELS: Labels =
    Labels { name: "#D Name: ", author: "#D Author: ", comment: "#D " };

/// A rule as `#R` gives it: `23/36`, with survival first. Any that is not Life-like is as in RLE.
pub(crate) fn rule_text(rule: Rule) -> String {
    if !rule.is_life_like() {
        return rule.to_string();
    }
    let digits = |alive| -> String {
        (0..=8).filter(|&n| rule.next_state(alive, n)).map(|n| char::from(b'0' + n)).collect()
    };
    format!("{}/{}", digits(true), digits(false))
}

pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    /// Old readers accept lines of up to 80 characters.
    const SIDE: u64 = 64;
    let WriteContext { board, bounds, metadata, .. } = context;
    writeln!(out, "#Life 1.05")?;
    // The `life` comment holds only what `#R` and `#P` cannot express.
    let LifeComment { generation, x, y, b0, .. } = LifeComment::of(board, bounds);
    let [has_width, has_height] = board.edges().is_bounded();
    let is_moved = has_width && bounds.x != 0 || has_height && bounds.y != 0;
    if board.generation() > 0 || is_moved || b0.is_some() || LifeComment::has_lookalike_in(metadata)
    {
        let (x, y) = (x.filter(|_| is_moved && has_width), y.filter(|_| is_moved && has_height));
        writeln!(out, "#D {}", LifeComment { generation, x, y, b0, ..LifeComment::default() })?;
    }
    LABELS.write(out, metadata)?;
    let (rule, grid) = (board.rule(), golly_grid::grid_suffix(board, bounds));
    if rule == Rule::LIFE && grid.is_empty() {
        writeln!(out, "#N")?;
    } else {
        writeln!(out, "#R {}{grid}", rule_text(rule))?;
    }

    let (origin, mut text) = (golly_grid::origin(board, bounds), Vec::new());
    blocks::for_each_band::<SIDE>(board, (bounds.x, bounds.y), Format::Life105, |band, rows| {
        for block in blocks::by_block(rows) {
            let mut next_row = block[0].row;
            let x = (bounds.x - origin.0).wrapping_add_unsigned(block[0].block * SIDE);
            let y = (bounds.y - origin.1).wrapping_add_unsigned(band * SIDE + next_row);
            text.clear();
            writeln!(text, "#P {x} {y}")?;
            for block_row in block {
                (next_row..block_row.row).for_each(|_| text.extend(b".\n"));
                text.extend(blocks::row_text(block_row.cells).chain([b'\n']));
                next_row = block_row.row + 1;
            }
            out.write_all(&text)?;
        }
        Ok(())
    })
}
