use std::io::{self, Write};

use life_core::{Edges, Rect, View};

use crate::{Error, Format, Output, Result};

/// The longest line that other readers are sure to take.
const LINE_LENGTH: usize = 70;

pub(crate) fn write(out: &mut Output, board: View) -> Result<()> {
    let bounds = board.bounds();
    write_header(out, board, bounds)?;

    let mut runs = Runs { out, line_length: 0 };
    let (mut x, mut y) = (bounds.x, bounds.y);
    for run in board.runs() {
        let run = run?;
        if run.y > y {
            runs.put(run.y.abs_diff(y), b'$')?;
            x = bounds.x;
        }
        runs.put(run.x.abs_diff(x), b'b')?;
        runs.put(run.length, b'o')?;
        (x, y) = (run.end(), run.y);
    }
    runs.put(1, b'!')?;
    Ok(out.write_all(b"\n")?)
}

fn write_header(out: &mut Output, board: View, bounds: Rect) -> Result<()> {
    let Rect { width, height, .. } = bounds;
    let from_middle = (-((width / 2) as i64), -((height / 2) as i64));
    let ((x, y), grid) = match board.edges() {
        Edges::Open => ((bounds.x, bounds.y), String::new()),
        // A grid with a side of 0 is an infinite one.
        _ if bounds.is_empty() => return Err(Error::side_of_zero(Format::Rle)),
        Edges::Dead => (from_middle, format!(":P{width},{height}")),
        Edges::Wrap => (from_middle, format!(":T{width},{height}")),
        edges => {
            let problem = format!("it has {edges} edges");
            return Err(Error::Unwritable { format: Format::Rle, problem });
        }
    };
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", board.generation())?;
    Ok(writeln!(out, "x = {width}, y = {height}, rule = {}{grid}", board.rule())?)
}

struct Runs<'a, 'b> {
    out: &'a mut Output<'b>,
    line_length: usize,
}

impl Runs<'_, '_> {
    /// Writes `count` times `tag`, on a new line if it would not fit on this one.
    fn put(&mut self, count: u64, tag: u8) -> io::Result<()> {
        let mut buffer = itoa::Buffer::new();
        let digits = match count {
            0 => return Ok(()),
            1 => "",
            _ => buffer.format(count),
        };
        if self.line_length + digits.len() >= LINE_LENGTH {
            self.out.write_all(b"\n")?;
            self.line_length = 0;
        }
        self.line_length += digits.len() + 1;
        self.out.write_all(digits.as_bytes())?;
        self.out.write_all(&[tag])
    }
}
