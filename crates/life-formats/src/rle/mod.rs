//! Run-length encoded patterns, as LifeWiki and Golly write them.
//!
//! ```text
//! #CXRLE Pos=-4,-3 Gen=12             where the data goes, and its generation
//! #C Other lines like this are comments
//! x = 3, y = 3, rule = B3/S23:T8,6    its size, its rule, and here an 8x6 torus
//! bo$2bo$3o!                          b dead, o alive, $ next row, ! end
//! ```

mod header;
mod pasted;
mod token;
mod writer;

use std::ops::Range;

use header::{Header, is_header_line};
use life_core::{Board, BoardBuilder, Edges, Rect, Run};
pub(crate) use pasted::find_header;
use pasted::{begins_with_size, has_joined_header};
use token::Tag;
pub(crate) use writer::write;

use crate::shared::b0_mark::{self, Writer};
use crate::shared::comments::Tagged;
use crate::shared::context::ReadContext;
use crate::shared::golly_grid::GollyRule;
use crate::shared::pasted::is_fence;
use crate::shared::scanner::{Head, Scanner};
use crate::{Place, Result};

pub(crate) fn recognizes(head: Head) -> bool {
    let mut lines = head.trimmed_lines().skip_while(is_comment).peekable();
    match lines.peek() {
        // The comments fill the head.
        None => !head.is_whole && head.bytes.contains(&b'#'),
        Some(line) if begins_with_size(line) => true,
        Some(_) if head.trimmed_lines().take_while(is_comment).any(has_joined_header) => false,
        Some(_) => {
            // A first row may be longer than the head. Tags on two lines rule out a matrix
            // with a title.
            let has_tags = |line: &[u8]| line.iter().any(|byte| b"bo".contains(byte));
            let mut has_rows = false;
            for byte in lines.clone().flatten() {
                match byte {
                    b'!' => return true,
                    b'$' => has_rows = true,
                    b'0'..=b'9' | b'b' | b'o' | b'B' | b'O' | b' ' | b'\t' => {}
                    _ => return false,
                }
            }
            has_rows || !head.is_whole && lines.take(2).all(has_tags)
        }
    }
}

fn is_comment(line: &&[u8]) -> bool {
    line.starts_with(b"#")
}

/// Whether the first line below the comments begins with `x =`. Source code may too, as
/// in `X = np.array(`, so call this only after no array has been found.
pub(crate) fn has_damaged_header(head: Head) -> bool {
    head.trimmed_lines().find(|line| !is_comment(line)).is_some_and(is_header_line)
}

pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<Board> {
    let (head, mut header) = (scanner.head()?, Header::default());
    if !recognizes(head)
        && let Some(start @ 1..) = find_header(head)
    {
        header.read_prose(scanner, start, context)?;
    }
    header.read(scanner, context)?;
    let golly_rule @ GollyRule { rule, grid, .. } = header.golly_rule;
    context.drop_marks_of(&golly_rule);
    let (left, top) = header.origin();
    let (edges, size) = grid.unwrap_or((Edges::Open, Rect::EMPTY));
    let room = edges.limit(size, Rect::PLANE);
    let mut cells = BoardBuilder::new().with_memory(context.memory);
    let mut cursor = Cursor { left, x: left, y: top, columns: room.columns(), rows: room.rows() };
    let refuse = |place: Place, error| match (error, grid) {
        (life_core::Error::BeyondPlane, Some((Edges::Surface(surface), _))) => {
            place.invalid(format!("a live cell is outside the grid {surface}"))
        }
        (life_core::Error::BeyondPlane, Some((_, Rect { width, height, .. }))) => {
            place.invalid(format!("a live cell is outside the {width}x{height} grid"))
        }
        (error, _) => place.board_error(error),
    };

    loop {
        cursor.draw_fast(scanner, &mut cells).map_err(|error| refuse(scanner.place(), error))?;
        match token::read(scanner, context, &golly_rule)? {
            Some((_, _, Tag::End)) => break,
            Some((place, count, tag)) => {
                cursor.draw(count, tag, &mut cells).map_err(|error| refuse(place, error))?;
                if matches!(tag, Tag::Alive) {
                    scanner.mark_progress();
                }
            }
            None => {
                let rows_begun = cursor.y.abs_diff(top).saturating_add((cursor.x > left).into());
                if header.height > 0 && rows_begun >= header.height && !header.looks_like_ours() {
                    break;
                }
                return Err(scanner.place().truncated("the closing \"!\" is missing"));
            }
        }
    }

    read_trailing_comments(scanner, context)?;

    let cells = cells.finish()?;
    // The size grows past the header's if the live cells need it to.
    let mut declared = Rect::new(left, top, header.width, header.height);
    if !cells.bounds().is_empty() {
        declared.width = declared.width.max(cells.bounds().columns().end.abs_diff(left));
        declared.height = declared.height.max(cells.bounds().rows().end.abs_diff(top));
    }
    let board = cells.with_bounds(edges.limit(size, declared))?.with_edges(edges).with_rule(rule);
    let writer = if header.looks_like_ours() { Writer::PossiblyOurs } else { Writer::Other };
    let board = b0_mark::apply(board, &mut context.comments.metadata, writer);
    Ok(board.with_generation(header.generation.unwrap_or(0)))
}

/// Keeps the text after the `!` as comments, unless it is too long to fit in the head.
fn read_trailing_comments(scanner: &mut Scanner, context: &mut ReadContext) -> Result<()> {
    scanner.mark_progress();
    let (place, rest) = (scanner.place(), scanner.head()?);
    if context.is_in_prose && find_header(rest).is_some() {
        return Err(
            place.invalid("there is more than one pattern; keep only the one that you want")
        );
    } else if !rest.is_whole {
        context.leave_out("the long text after its \"!\"");
        return Ok(());
    }
    // Old systems pad a file with NUL or Ctrl-Z.
    let is_text = |line: &&[u8]| !line.iter().all(u8::is_ascii_control) && !is_fence(line);
    for line in rest.trimmed_lines().filter(is_text) {
        context.comments.keep_tagged(Tagged::of_any(line));
    }
    Ok(())
}

/// Where the next run goes.
#[derive(Clone)]
struct Cursor {
    /// Where a row begins.
    left: i64,
    x: i64,
    y: i64,
    /// Where a cell may be alive.
    columns: Range<i64>,
    rows: Range<i64>,
}

impl Cursor {
    #[inline(always)]
    fn draw(&mut self, count: u64, tag: Tag, cells: &mut BoardBuilder) -> life_core::Result<()> {
        let Self { x, y, .. } = *self;
        match tag {
            Tag::End => {}
            Tag::NextRow => (self.x, self.y) = (self.left, y.saturating_add_unsigned(count)),
            Tag::Dead => self.x = x.saturating_add_unsigned(count),
            Tag::Alive => {
                self.x = x.saturating_add_unsigned(count);
                if x < self.columns.start || self.x > self.columns.end || !self.rows.contains(&y) {
                    return Err(life_core::Error::BeyondPlane);
                }
                cells.add(Run { x, y, length: count })?;
            }
        }
        Ok(())
    }

    /// The fast path: draws `b`, `o` and `$` runs up to any other byte, such as a line end.
    fn draw_fast(
        &mut self,
        scanner: &mut Scanner,
        cells: &mut BoardBuilder,
    ) -> life_core::Result<()> {
        // A copy can stay in registers.
        let (mut cursor, bytes) = (self.clone(), scanner.buffered());
        let (mut taken, mut has_cells, mut outcome) = (0, false, Ok(()));
        while let Some(&next) = bytes[taken..].first_chunk()
            && let Some((count, tag, length)) = token::split_count(next)
        {
            let drawn = if tag == b'o' {
                has_cells = true;
                cursor.draw(count, Tag::Alive, cells)
            } else if tag == b'b' {
                cursor.draw(count, Tag::Dead, cells)
            } else if tag == b'$' {
                cursor.draw(count, Tag::NextRow, cells)
            } else {
                break;
            };
            if drawn.is_err() {
                outcome = drawn;
                break;
            }
            taken += length;
        }
        *self = cursor;
        scanner.skip(taken);
        if has_cells {
            scanner.mark_progress();
        }
        outcome
    }
}
