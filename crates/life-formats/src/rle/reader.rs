//! The runs of cells.

use life_core::{Board, BoardBuilder, Edges, MemoryBudget, Rect, Run};

use super::header::{Header, is_header_line};
use crate::error::quoted;
use crate::scanner::{Head, Scanner};
use crate::{Place, Result};

pub(crate) fn recognizes(head: Head) -> bool {
    let lines = head.lines().map(<[u8]>::trim_ascii).filter(|line| !line.is_empty());
    let mut lines = lines.skip_while(|line| line.starts_with(b"#")).peekable();
    match lines.peek() {
        // The comments fill the head.
        None => !head.is_whole && head.bytes.contains(&b'#'),
        Some(line) if is_header_line(line) => true,
        // That begins a comment in a `.cells` file.
        Some(line) if line.starts_with(b"!") => false,
        Some(_) => {
            let mut has_rows = false;
            for byte in lines.flatten() {
                match byte {
                    b'!' => return true,
                    b'$' => has_rows = true,
                    b'0'..=b'9' | b'b' | b'o' | b' ' | b'\t' => {}
                    _ => return false,
                }
            }
            has_rows
        }
    }
}

enum Tag {
    Dead,
    Alive,
    NextRow,
    End,
}

pub(crate) fn read(scanner: &mut Scanner, memory: MemoryBudget) -> Result<Board> {
    let header = Header::read(scanner)?;
    let mut cells = BoardBuilder::new().with_memory(memory);
    let (left, top) = header.origin();
    let (mut x, mut y) = (0_u64, 0_u64);
    // The size grows past the header's if the live cells need it to.
    let (mut width, mut height) = (header.width, header.height);

    loop {
        let Some((place, count, tag)) = read_run(scanner, header.universe.has_history)? else {
            let rows_begun = y.saturating_add(x.min(1));
            if header.height > 0 && rows_begun >= header.height {
                break;
            }
            return Err(scanner.place().truncated("the pattern stops short of its \"!\""));
        };
        match tag {
            Tag::End => break,
            Tag::NextRow => (x, y) = (0, y.saturating_add(count)),
            Tag::Dead => x = x.saturating_add(count),
            Tag::Alive => {
                let (column, row) =
                    (left.saturating_add_unsigned(x), top.saturating_add_unsigned(y));
                let run = Run { x: column, y: row, length: count };
                if let Some((_, grid)) = header.universe.grid
                    && !grid.covers(run.area())
                {
                    let Rect { width, height, .. } = grid;
                    return Err(
                        place.invalid(format!("a live cell is outside the {width}x{height} grid"))
                    );
                }
                cells.add(run).map_err(|error| place.refused(error))?;
                x = x.saturating_add(count);
                (width, height) = (width.max(x), height.max(y.saturating_add(1)));
            }
        }
    }

    let (edges, bounds) =
        header.universe.grid.unwrap_or((Edges::Open, Rect::new(left, top, width, height)));
    let board = cells.finish()?.with_bounds(bounds)?.with_edges(edges);
    Ok(board.with_rule(header.universe.rule).with_generation(header.generation))
}

/// Reads `[count]tag`, unless the input has ended.
#[inline]
fn read_run(scanner: &mut Scanner, has_history: bool) -> Result<Option<(Place, u64, Tag)>> {
    let line = scanner.place().line;
    scanner.skip_whitespace()?;
    while scanner.peek()? == Some(b'#') && scanner.place().line > line {
        scanner.skip_line()?;
        scanner.skip_whitespace()?;
    }

    let place = scanner.place();
    let count = read_count(scanner)?;
    let Some(byte) = scanner.next()? else {
        return count.map_or(Ok(None), |_| Err(place.truncated("a count has no tag after it")));
    };
    let tag = match byte {
        b'b' | b'.' => Tag::Dead,
        b'o' | b'A' => Tag::Alive,
        b'$' => Tag::NextRow,
        b'!' => Tag::End,
        _ => read_rare_tag(scanner, byte, has_history, place)?,
    };
    match count {
        Some(0) => Err(place.invalid("a count is at least 1")),
        _ => Ok(Some((place, count.unwrap_or(1), tag))),
    }
}

#[inline]
fn read_count(scanner: &mut Scanner) -> Result<Option<u64>> {
    let place = scanner.place();
    let mut count = None;
    while let Some(digit) = scanner.next_if(|byte| byte.is_ascii_digit())? {
        let more = u64::checked_mul(count.unwrap_or(0), 10)
            .and_then(|n| n.checked_add((digit - b'0').into()));
        count = Some(more.ok_or_else(|| place.invalid("a count is too large"))?);

        // A line break may fall inside a count, but a space there would join two numbers.
        let after = scanner.place();
        scanner.skip_whitespace()?;
        let has_gap = scanner.place() != after && scanner.place().line == after.line;
        if has_gap && scanner.peek()?.is_some_and(|byte| byte.is_ascii_digit()) {
            return Err(after.invalid("a count has no tag after it"));
        }
    }
    Ok(count)
}

#[cold]
fn read_rare_tag(scanner: &mut Scanner, byte: u8, has_history: bool, place: Place) -> Result<Tag> {
    let is_state = |byte: u8| (b'A'..=b'X').contains(&byte);
    let second = if (b'p'..=b'y').contains(&byte) { scanner.next_if(is_state)? } else { None };
    let problem = match (byte, second) {
        (b'x' | b'y', None) => return Ok(Tag::Alive),
        (b'C' | b'E', _) if has_history => return Ok(Tag::Alive),
        (b'B' | b'D', _) if has_history => return Ok(Tag::Dead),
        (b'F', _) if has_history => {
            "LifeHistory's state 6, a cell that can never be born, is not supported".into()
        }
        _ if is_state(byte) || second.is_some() => {
            let name: Vec<u8> = [byte].into_iter().chain(second).collect();
            format!("{} is a cell state that the rule does not have", quoted(name))
        }
        _ => {
            let found = quoted(scanner.finish_char(byte)?.to_string());
            format!("expected b, o, $ or !, but found {found}")
        }
    };
    Err(place.invalid(problem))
}
