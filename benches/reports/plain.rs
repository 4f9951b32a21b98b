//! A simple bit-parallel stepper: the oracle for runs that would take the reference engine days.
//!
//! It shares no code with `life-fast` or `life_formats::digest`. It keeps two boards of packed rows,
//! and makes one generation at a time. The `digests` report checks it against the reference.

use life_core::{Board, Edges, View};
use sha2::{Digest, Sha256};

/// The digest of a board with dead or wrapped edges after this many generations.
pub fn digest_after(board: &Board, generations: u64) -> String {
    let bounds = board.bounds();
    let window = View::from(board).window(bounds).unwrap();
    let mut cells: Vec<u64> = bounds.rows().flat_map(|y| window.row(y)).copied().collect();
    drop(window);

    let mut next = cells.clone();
    let mut stepper = Stepper::new(board);
    for _ in 0..generations {
        stepper.step(&cells, &mut next);
        std::mem::swap(&mut cells, &mut next);
    }

    // The digest is the SHA-256 of a binary PBM file, which packs the highest bit first.
    let mut sha = Sha256::new_with_prefix(format!("P4\n{} {}\n", bounds.width, bounds.height));
    for row in cells.chunks(stepper.words) {
        let bytes: Vec<_> = row.iter().flat_map(|word| word.reverse_bits().to_be_bytes()).collect();
        sha.update(&bytes[..bounds.width.div_ceil(8) as usize]);
    }
    format!("{:x}", sha.finalize())
}

struct Stepper {
    words: usize,
    /// The bit of a row's last word that is its last cell.
    last_bit: u32,
    wrap: bool,
    /// For each count of neighbours, the next state of a dead cell and of a live one, in all 64 bits.
    next_states: [[u64; 2]; 9],
    /// Each cell's neighbour to the left, and to the right.
    left: Vec<u64>,
    right: Vec<u64>,
}

impl Stepper {
    fn new(board: &Board) -> Self {
        let (width, rule) = (board.bounds().width, board.rule());
        let next = |alive, count| if rule.next_state(alive, count as u8) { u64::MAX } else { 0 };
        Self {
            words: width.div_ceil(64) as usize,
            last_bit: (width - 1) as u32 % 64,
            wrap: board.edges() == Edges::Wrap,
            next_states: std::array::from_fn(|count| [next(false, count), next(true, count)]),
            left: Vec::new(),
            right: Vec::new(),
        }
    }

    fn step(&mut self, cells: &[u64], next: &mut [u64]) {
        const WORDS_AT_ONCE: usize = 4096;
        let (words, height) = (self.words, cells.len() / self.words);
        let rows_at_once = WORDS_AT_ONCE.div_ceil(words).max(8);
        let mut middle = Vec::new();
        for (next, top) in next.chunks_mut(rows_at_once * words).zip((0..).step_by(rows_at_once)) {
            // These rows, with the one above and the one below.
            let end = top + next.len() / words;
            let outer = |y: usize, inside: bool| {
                let keep = if inside || self.wrap { u64::MAX } else { 0 };
                cells[y % height * words..][..words].iter().map(move |word| word & keep)
            };
            middle.clear();
            middle.extend(outer(top + height - 1, top > 0));
            middle.extend(&cells[top * words..end * words]);
            middle.extend(outer(end, end < height));
            self.shift(&middle);
            self.apply_rule(&middle, next);
            next.chunks_mut(words)
                .for_each(|row| row[words - 1] &= u64::MAX >> (63 - self.last_bit));
        }
    }

    /// Fills `left` and `right` from `rows`.
    fn shift(&mut self, rows: &[u64]) {
        let Self { words, last_bit, wrap, ref mut left, ref mut right, .. } = *self;
        left.resize(rows.len(), 0);
        right.resize(rows.len(), 0);
        for (i, pair) in rows.windows(2).enumerate() {
            (left[i + 1], right[i]) = (pair[1] << 1 | pair[0] >> 63, pair[0] >> 1 | pair[1] << 63);
        }
        for (first, last) in (0..rows.len()).step_by(words).map(|first| (first, first + words - 1))
        {
            left[first] = rows[first] << 1 | rows[last] >> last_bit & u64::from(wrap);
            right[last] = rows[last] >> 1 | (rows[first] & u64::from(wrap)) << last_bit;
        }
    }

    /// Counts each cell's neighbours in four binary digits, and looks up its next state.
    fn apply_rule(&self, middle: &[u64], next: &mut [u64]) {
        let [above, level, below] = [0, 1, 2].map(|y| {
            [&self.left, middle, &self.right].map(|rows| &rows[y * self.words..][..next.len()])
        });
        let neighbors =
            [above[0], above[1], above[2], level[0], level[2], below[0], below[1], below[2]];
        for (i, (next, &alive)) in next.iter_mut().zip(level[1]).enumerate() {
            let mut digits = [0; 4];
            for neighbor in neighbors {
                let mut carry = neighbor[i];
                for digit in &mut digits {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
            }
            *next = 0;
            for (count, [if_dead, if_alive]) in self.next_states.into_iter().enumerate() {
                let matches = |power: usize| {
                    if count >> power & 1 == 1 { digits[power] } else { !digits[power] }
                };
                let has_count = matches(0) & matches(1) & matches(2) & matches(3);
                *next |= has_count & (alive & if_alive | !alive & if_dead);
            }
        }
    }
}
