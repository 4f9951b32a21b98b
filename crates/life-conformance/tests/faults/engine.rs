//! A typical bit-packed engine, and the faults that can be planted in it.

use std::collections::HashSet;

use life_conformance::{Answer, Case};
use life_core::{Edges, Grid};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    None,
    OtherEdges,
    InPlace,
    StepTooMany,
    StepTooFew,
    /// Two buffers are swapped, and the second is always returned.
    WrongBuffer,
    Transposed,
    /// The adder has no third bit.
    CountOverflows,
    /// No bit is carried across a multiple of this many cells.
    CarryLost(usize),
    /// The mask for the last word is `(1 << width % 64) - 1`.
    FullWordMasked,
    SpareBitsKept,
    /// Bands of this many rows do not see the row above them.
    BandBoundary(usize),
    /// From this generation of a call on, the row above the middle one is a stale copy.
    StaleAfter(u64),
    /// A tile of 64x64 cells sleeps while it is empty, and live cells that arrive with this
    /// heading do not wake it.
    TileNotWoken(isize, isize),
    /// The width is read from the first row, even if there is none.
    NeedsARow,
    /// The last word of each row is read, even if there is none.
    NeedsAColumn,
}

type Row = Vec<u64>;

pub struct Packed {
    fault: Fault,
    width: usize,
    wraps: bool,
    rows: Vec<Row>,
}

impl Packed {
    pub fn answer(fault: Fault, case: &Case) -> Answer {
        let (width, height) = (case.grid().width(), case.grid().height());
        let mut rows = vec![vec![0; width.div_ceil(64)]; height];
        case.grid().live_cells().for_each(|(x, y)| rows[y][x / 64] |= 1 << (x % 64));
        assert!(fault != Fault::NeedsARow || height > 0, "no first row");
        assert!(fault != Fault::NeedsAColumn || rows.iter().all(|row| !row.is_empty()), "no word");

        let wraps = (case.edges() == Edges::Wrap) != (fault == Fault::OtherEdges);
        let mut engine = Self { fault, width, wraps, rows };
        engine.advance(match (fault, case.generations()) {
            (Fault::StepTooMany, asked) => asked + 1,
            (Fault::StepTooFew, asked) => asked.saturating_sub(1),
            (Fault::WrongBuffer, asked) if asked % 2 == 0 => asked.saturating_sub(1),
            (_, asked) => asked,
        });
        let cell = |x: usize, y: usize| engine.rows[y][x / 64] >> (x % 64) & 1 == 1;
        let rows: Vec<Vec<bool>> = match fault {
            Fault::Transposed => {
                (0..width).map(|x| (0..height).map(|y| cell(x, y)).collect()).collect()
            }
            _ => (0..height).map(|y| (0..width).map(|x| cell(x, y)).collect()).collect(),
        };
        Ok(Grid::from_rows(&rows)?)
    }

    fn advance(&mut self, generations: u64) {
        let (height, blank) = (self.rows.len(), vec![0; self.width.div_ceil(64)]);
        let mut stale = None;
        for generation in 1..=generations {
            let old = self.rows.clone();
            for y in 0..height {
                let beyond = |y: usize| if self.wraps { &old[y] } else { &blank };
                let above = match self.fault {
                    _ if y == 0 => beyond(height - 1),
                    Fault::InPlace => &self.rows[y - 1],
                    Fault::BandBoundary(band) if y % band == 0 => &blank,
                    Fault::StaleAfter(first) if generation >= first && y == height / 2 => {
                        stale.get_or_insert_with(|| old[y - 1].clone())
                    }
                    _ => &old[y - 1],
                };
                self.rows[y] = self.next_row([above, &old[y], old.get(y + 1).unwrap_or(beyond(0))]);
            }
            if let Fault::TileNotWoken(across, down) = self.fault
                && generation > 2
            {
                self.leave_asleep(&old, (across, down));
            }
        }
    }

    fn leave_asleep(&mut self, old: &[Row], (across, down): (isize, isize)) {
        let tiles = old.iter().enumerate().flat_map(|(y, row)| {
            (0..row.len()).filter(|&x| row[x] != 0).map(move |x| (x as isize, y as isize / 64))
        });
        let alive: HashSet<_> = tiles.collect();
        for (y, row) in self.rows.iter_mut().enumerate() {
            for (x, word) in row.iter_mut().enumerate() {
                let (x, y) = (x as isize, y as isize / 64);
                if !alive.contains(&(x, y)) && alive.contains(&(x - across, y - down)) {
                    *word = 0;
                }
            }
        }
    }

    fn next_row(&self, [above, row, below]: [&Row; 3]) -> Row {
        let next_word = |index: usize| {
            let sides = [above, row, below].map(|row| self.shifted(row, index));
            let (mut ones, mut twos, mut more) = (0, 0, 0);
            for word in sides.into_iter().flatten().chain([above[index], below[index]]) {
                let carry = ones & word;
                (ones, twos, more) = (ones ^ word, twos ^ carry, more | twos & carry);
            }
            let too_many = if self.fault == Fault::CountOverflows { 0 } else { more };
            twos & !too_many & (ones | row[index])
        };
        let mut next: Row = (0..row.len()).map(next_word).collect();
        let is_masked = match self.fault {
            Fault::SpareBitsKept => false,
            fault => fault == Fault::FullWordMasked || !self.width.is_multiple_of(64),
        };
        if let Some(last) = next.last_mut().filter(|_| is_masked) {
            *last &= (1 << (self.width % 64)) - 1;
        }
        next
    }

    /// The left and the right neighbours of a word's cells.
    fn shifted(&self, row: &Row, index: usize) -> [u64; 2] {
        let is_lost = |index: usize| matches!(self.fault, Fault::CarryLost(cells) if (index * 64).is_multiple_of(cells));
        let (last, last_bit) = (row.len() - 1, (self.width - 1) % 64);
        let from_left = match index {
            0 => u64::from(self.wraps) & row[last] >> last_bit,
            _ if is_lost(index) => 0,
            _ => row[index - 1] >> 63,
        };
        let from_right = match index {
            _ if index == last => (u64::from(self.wraps) & row[0]) << last_bit,
            _ if is_lost(index + 1) => 0,
            _ => row[index + 1] << 63,
        };
        [row[index] << 1 | from_left, row[index] >> 1 | from_right]
    }
}
