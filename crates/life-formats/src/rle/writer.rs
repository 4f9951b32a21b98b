use std::io::{self, Write};

use life_core::Rect;

use crate::Result;
use crate::shared::context::{Output, WriteContext};
use crate::shared::metadata::Labels;
use crate::shared::{b0_mark, golly_grid};

/// The longest line that other readers are sure to accept.
const LINE_LENGTH: usize = 70;

pub(crate) fn write(out: &mut Output, context: WriteContext) -> Result<()> {
    let WriteContext { board, bounds, metadata, .. } = context;
    let (Rect { width, height, .. }, origin) = (bounds, golly_grid::origin(board, bounds));
    let (x, y) = (bounds.x - origin.0, bounds.y - origin.1);
    writeln!(out, "#CXRLE Pos={x},{y} Gen={}", board.generation())?;
    b0_mark::write(out, board, metadata)?;
    Labels::TAGS.write(out, metadata)?;
    let (rule, grid) = (board.rule(), golly_grid::grid_suffix(board, bounds));
    writeln!(out, "x = {width}, y = {height}, rule = {rule}{grid}")?;

    let mut line = Line { out, bytes: [0; _], length: 0 };
    let (mut x, mut y) = (bounds.x, bounds.y);
    for run in board.runs() {
        let run = run?;
        if run.y > y {
            line.put(run.y.abs_diff(y), b'$')?;
            x = bounds.x;
        }
        line.put(run.x.abs_diff(x), b'b')?;
        line.put(run.length, b'o')?;
        (x, y) = (run.x + run.length as i64, run.y);
    }
    line.put(1, b'!')?;
    Ok(line.end()?)
}

/// The line that is being filled, and where it goes when it is full.
struct Line<'a, 'b> {
    out: &'a mut Output<'b>,
    /// Longer than a line, so that a short count can be stored as a whole word.
    bytes: [u8; LINE_LENGTH + 8],
    length: usize,
}

/// For each small count, its digits and their number. A count of 1 has none.
static SHORT_COUNTS: [([u8; 4], u8); 10_000] = {
    let mut table = [([0; 4], 0); 10_000];
    let mut count = 2_usize;
    while count < table.len() {
        let (length, mut rest) = (count.ilog10() as usize + 1, count);
        let mut place = length;
        while place > 0 {
            place -= 1;
            table[count].0[place] = b'0' + (rest % 10) as u8;
            rest /= 10;
        }
        table[count].1 = length as u8;
        count += 1;
    }
    table
};

impl Line<'_, '_> {
    /// Adds `count` times `tag`, on a new line if it would not fit on this one.
    #[inline(always)]
    fn put(&mut self, count: u64, tag: u8) -> io::Result<()> {
        if count == 0 {
            Ok(())
        } else if count < SHORT_COUNTS.len() as u64 {
            let (digits, length) = &SHORT_COUNTS[count as usize];
            self.append(digits, (*length).into(), tag)
        } else {
            let mut buffer = itoa::Buffer::new();
            let digits = buffer.format(count).as_bytes();
            self.append(digits, digits.len(), tag)
        }
    }

    /// Adds the first `length` of `digits`, and `tag`.
    #[inline(always)]
    fn append(&mut self, digits: &[u8], length: usize, tag: u8) -> io::Result<()> {
        if self.length + length >= LINE_LENGTH {
            self.end()?;
        }
        self.bytes[self.length..][..digits.len()].copy_from_slice(digits);
        self.bytes[self.length + length] = tag;
        self.length += length + 1;
        Ok(())
    }

    #[inline]
    fn end(&mut self) -> io::Result<()> {
        self.bytes[self.length] = b'\n';
        self.out.write_all(&self.bytes[..=std::mem::take(&mut self.length)])
    }
}
