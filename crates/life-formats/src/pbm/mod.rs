//! Netpbm bitmaps, in which 1, or black, is alive.
//!
//! ```text
//! P4
//! # life rule=B3/S23 edges=wrap generation=37 x=0 y=0
//! 640 480
//! ```
//!
//! In P4, one whitespace byte follows the height, and then the rows, each padded to whole bytes,
//! high bit first. In P1 the cells are the digits 0 and 1.

mod bits;
mod header;
#[cfg(unix)]
mod on_disk;
mod writer;

use std::fs::File;

use bits::unpack;
use header::{Header, skip_blanks};
use life_core::{Board, BoardBuilder, Edges, MemoryBudget, Rect};
pub use writer::digest;
pub(crate) use writer::{write, write_header, write_rows};

use crate::error::quoted;
use crate::shared::context::ReadContext;
use crate::shared::raster::Raster;
use crate::shared::scanner::Scanner;
use crate::{Place, Result};

/// `file` is the scanner's input, if that is a file that needs no decompressing or decoding.
pub(crate) fn read(
    scanner: &mut Scanner,
    file: Option<&File>,
    context: &mut ReadContext,
) -> Result<Board> {
    let header = Header::read(scanner, &mut context.comments)?;
    context.style.plain_pbm = header.is_plain;
    let board = if header.is_plain {
        read_digits(scanner, &header, context)?
    } else {
        read_bytes(scanner, file, &header, context.memory)?
    };
    context.comments.apply_life_comment(board.with_edges(Edges::Dead))
}

fn read_digits(scanner: &mut Scanner, header: &Header, context: &mut ReadContext) -> Result<Board> {
    let (width, height, mut raster) = (header.width, header.height, Raster::new(context.memory));
    while width > 0 && raster.y < height {
        raster.push_fast(scanner, width - raster.x, |bytes| match *bytes {
            [digit @ (b'0' | b'1'), next, ..] => {
                Some((digit == b'1', 1 + usize::from(next == b' ')))
            }
            _ => None,
        })?;
        if raster.x == width {
            raster.end_row(scanner)?;
            continue;
        }
        skip_blanks(scanner, &mut context.comments)?;
        let place = scanner.place();
        match scanner.next()? {
            Some(digit @ (b'0' | b'1')) => raster.push(scanner, digit == b'1')?,
            Some(byte) => {
                let found = quoted(scanner.finish_char(byte)?.to_string());
                return Err(place.invalid(format!("a cell is 0 or 1, not {found}")));
            }
            None => return Err(header.too_few_rows(place, raster.y)),
        }
    }
    skip_blanks(scanner, &mut context.comments)?;
    if scanner.peek()?.is_some() {
        return Err(header.too_much_data(scanner.place()));
    }
    // If one side is 0, no row has shown the other.
    Ok(raster.finish()?.with_bounds(Rect::new(0, 0, width, height))?)
}

fn read_bytes(
    scanner: &mut Scanner,
    file: Option<&File>,
    header: &Header,
    memory: MemoryBudget,
) -> Result<Board> {
    let place = scanner.place();
    let may_have_crlf = scanner.ahead(2)? == b"\r\n";
    scanner.read_binary(&mut [0])?;
    #[cfg(unix)]
    if let Some(file) = file
        && let Some(board) = on_disk::open(file, scanner.offset(), header, !may_have_crlf, place)?
    {
        return Ok(board);
    }
    #[cfg(not(unix))]
    let _ = file;

    memory.check(header.row_bytes() * header.height).map_err(|error| place.board_error(error))?;
    let board = read_rows(scanner, header, memory, place)?;
    // If a transfer converted LF to CR LF, the rows are shifted and bytes are left over. Those may
    // be whitespace, so trailing whitespace is then an error too.
    if !may_have_crlf {
        scanner.skip_whitespace()?;
    }
    if scanner.peek()?.is_some() { Err(header.too_much_data(place)) } else { Ok(board) }
}

fn read_rows(
    scanner: &mut Scanner,
    header: &Header,
    memory: MemoryBudget,
    place: Place,
) -> Result<Board> {
    const BYTES_AT_ONCE: u64 = 1 << 18;
    let (width, height, row_bytes) = (header.width, header.height, header.row_bytes());
    let mut cells = BoardBuilder::new().with_memory(memory);
    let (mut bytes, mut words) = (Vec::new(), Vec::new());
    let (mut done, all) = (0, row_bytes * height);
    while done < all {
        bytes.resize((all - done).min(BYTES_AT_ONCE) as usize, 0);
        let count = scanner.read_binary(&mut bytes)?;
        if count < bytes.len() {
            return Err(header.too_few_rows(place, (done + count as u64) / row_bytes));
        }
        let mut rest = &bytes[..];
        while !rest.is_empty() {
            let (x, y) = (done % row_bytes * 8, done / row_bytes);
            let part = &rest[..(row_bytes - x / 8).min(rest.len() as u64) as usize];
            unpack(part, &mut words);
            // The padding may hold anything.
            if let Some(last) = words.get_mut(((width - x) / 64) as usize) {
                *last &= (1 << ((width - x) % 64)) - 1;
            }
            cells.add_row(x as i64, y as i64, &words).map_err(|error| place.board_error(error))?;
            (rest, done) = (&rest[part.len()..], done + part.len() as u64);
        }
    }
    Ok(cells.finish()?.with_bounds(Rect::new(0, 0, width, height))?)
}
