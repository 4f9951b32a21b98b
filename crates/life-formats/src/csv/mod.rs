//! Matrices of 0 and 1, as spreadsheets, numpy, pandas and R write them.
//!
//! ```text
//! Starting board      titles
//! ,0,1,2              a header, whose empty first field marks an index column
//! 0,0,1,0             rows
//! 1,"1",1.0,TRUE
//! ```
//!
//! A CSV library would hold a whole row as text, and cannot split on runs of spaces.

mod fields;
mod layout;
mod marks;

use fields::ends_field;
use layout::Layout;
pub(crate) use layout::{could_be_plaintext, has_index, is_bare, recognizes};
use life_core::{Board, Rect};
pub(crate) use marks::MarkSheet;

use crate::shared::context::{Output, ReadContext, WriteContext};
use crate::shared::raster::{MAX_VALUE_BYTES, Raster, not_a_cell, unquoted};
use crate::shared::scanner::{Scanner, is_line_end, until};
use crate::shared::text_rows::TextRows;
use crate::{Place, Result};

pub(crate) fn read(scanner: &mut Scanner, context: &mut ReadContext) -> Result<Board> {
    let head = scanner.head()?;
    if let Some(MarkSheet::Of(separator)) = MarkSheet::find(head) {
        return marks::read(scanner, separator, context);
    }
    let layout = Layout::of(head).unwrap_or_default();
    context.style.separator = layout.separator;
    if layout.has_header || !head.bytes[..layout.start].trim_ascii().is_empty() {
        context.leave_out("the title or header above the rows");
    }
    scanner.skip_text(layout.start)?;
    if layout.has_header {
        scanner.skip_line()?;
    }

    let (mut raster, mut empty_row) = (Raster::new(context.memory), None);
    while scanner.peek()?.is_some() {
        scanner.skip_while(|byte| byte == b' ')?;
        let place = scanner.place();
        if layout::is_comment(scanner.ahead(2)?) {
            context.leave_out("the comments");
            scanner.skip_line()?;
        } else if read_row(scanner, &layout, &mut raster)? {
            if let Some(columns) = layout.header_width.filter(|&columns| columns != raster.x) {
                let (row, length) = (raster.y + 1, raster.x);
                let problem =
                    format!("row {row} has length {length}, but the header has {columns}");
                return Err(place.invalid(problem));
            }
            raster.end_rectangular_row(scanner, place)?;
        } else if scanner.place() != place {
            empty_row = empty_row.or(Some(place));
        }
        scanner.next()?;
    }
    let board = raster.finish()?;
    let Rect { width, height, .. } = board.bounds();
    match empty_row {
        _ if height == 0 => Err(scanner.place().truncated("it has no rows")),
        Some(place) if board.population()? == width * height => Err(place
            .invalid("with no 0 anywhere, it is ambiguous whether this empty row is dead cells")),
        _ => Ok(board),
    }
}

/// Reads up to the end of the line, and returns whether the line had a cell or a row label.
fn read_row(scanner: &mut Scanner, layout: &Layout, raster: &mut Raster) -> Result<bool> {
    let separator = layout.separator.byte();
    let mut is_index = layout.has_index;
    let mut has_label = false;
    // Spreadsheets pad rows with empty fields, so one is an error only if a cell follows it.
    let mut gap: Option<Place> = None;
    loop {
        if gap.is_none() && !is_index {
            raster.push_fast(scanner, u64::MAX, |bytes| match *bytes {
                [digit @ (b'0' | b'1'), next, ..] if next == separator => Some((digit == b'1', 2)),
                _ => None,
            })?;
        }
        scanner.skip_while(|byte| layout.is_padding(byte))?;
        let (place, ahead) = (scanner.place(), scanner.ahead(MAX_VALUE_BYTES)?);
        let length = until(ahead, |b| ends_field(layout.separator, b) || is_line_end(b)).len();
        let (field, row) = (unquoted(&ahead[..length]), raster.y + 1);

        if field.is_empty() {
            gap = gap.or(Some(place));
        } else if let Some(gap) = gap {
            let problem = format!("in row {row}, a cell is 0 or 1, but this one is empty");
            return Err(gap.invalid(problem));
        } else if is_index && length < MAX_VALUE_BYTES {
            has_label = true;
        } else {
            let cell =
                fields::value(field, layout.separator).cell().filter(|_| length < MAX_VALUE_BYTES);
            let refuse = || place.invalid(format!("in row {row}, {}", not_a_cell(field)));
            let alive = cell.ok_or_else(refuse)?;
            raster.push(scanner, alive)?;
        }
        is_index = false;
        scanner.skip(length);
        if scanner.next_if(|byte| byte != b'\n')?.is_none() {
            return Ok(has_label || raster.x > 0);
        }
    }
}

pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    let between_cells = context.style.separator.as_str();
    TextRows { between_cells, ..TextRows::lines("0", "1") }.write(out, context, "\n")
}
