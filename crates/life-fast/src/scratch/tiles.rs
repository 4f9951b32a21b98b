//! The tiles that exist, the links between them, and which of them are awake.

use std::hint::select_unpredictable;

use foldhash::HashMap;

use super::rows::{Changes, Rows};

/// The tile that stands for every tile that does not exist. Its cells stay dead.
pub(super) const ABSENT: u32 = 0;
/// A tile that is never used. Its flag is set in place of that of a tile which should stay asleep.
const UNUSED: u32 = 1;
const FIRST: usize = 2;

/// The flags are read in groups of this many.
pub(super) const GROUP: usize = 64;

/// The column and the row of a tile, counted in tiles.
pub(super) type Position = (i64, i64);

/// The 3×3 tiles around a tile, in reading order. The middle one is the tile itself.
pub(super) type Around = [u32; 9];

/// Each vector has an entry for each tile, and the flags are padded to whole groups.
#[derive(Default)]
pub(super) struct Tiles {
    pub cells: Vec<Rows>,
    /// The cells as they were before the latest round, with the nearest columns of the tiles on
    /// either side. For a tile that is asleep, these are also the present cells.
    pub widened: Vec<Rows>,
    pub around: Vec<Around>,
    pub positions: Vec<Position>,
    /// Not 0 for each tile that the next round must visit.
    pub awake: Vec<u8>,
    /// A bit for each tile whose cells may have changed since its summary was made.
    pub stale: Vec<u64>,
    index: HashMap<Position, u32>,
}

impl Tiles {
    /// An upper bound on the memory for a tile, with the spare capacity of the vectors.
    pub const BYTES_EACH: u64 = 1024;

    pub fn clear(&mut self) {
        self.index.clear();
        self.resize(0);
        self.resize(FIRST);
    }

    fn resize(&mut self, count: usize) {
        self.cells.resize(count, Rows::DEAD);
        self.widened.resize(count, Rows::DEAD);
        self.around.resize(count, [ABSENT; 9]);
        self.positions.resize(count, (0, 0));
        self.awake.resize(count.next_multiple_of(GROUP), 0);
        self.stale.resize(count.div_ceil(GROUP), 0);
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn find(&self, position: Position) -> Option<usize> {
        // Cells are mostly set one after another in a new tile, and this is quicker than hashing.
        let newest = self.len() - 1;
        match newest >= FIRST && self.positions[newest] == position {
            true => Some(newest),
            false => self.index.get(&position).map(|&tile| tile as usize),
        }
    }

    pub fn add(&mut self, position: Position) -> usize {
        let tile = self.len();
        self.resize(tile + 1);
        self.positions[tile] = position;
        self.index.insert(position, tile as u32);
        for direction in 0..9 {
            if let Some(&other) = self.index.get(&beside(position, direction)) {
                self.around[tile][direction] = other;
                self.around[other as usize][8 - direction] = tile as u32;
            }
        }
        self.stale[tile / GROUP] |= 1 << (tile % GROUP);
        tile
    }

    /// Wakes each tile that these changes reach, and makes those that do not exist.
    #[inline]
    pub fn wake(&mut self, tile: usize, changes: Changes) {
        wake_existing(&mut self.awake, &self.around[tile], changes);
        if take_absent(&mut self.awake) {
            for direction in 0..9 {
                if changes.show_in(direction) && self.around[tile][direction] == ABSENT {
                    let other = self.add(beside(self.positions[tile], direction));
                    self.awake[other] = 1;
                }
            }
        }
    }

    /// Wakes each tile whose square has a live cell.
    pub fn wake_near_live_cells(&mut self, lanes: usize) {
        for tile in FIRST..self.len() {
            let rows = &self.cells[tile];
            let columns = rows.columns();
            if columns != 0 {
                self.wake(tile, Changes::of(rows, columns, lanes));
            }
        }
    }

    pub fn is_any_awake(&self) -> bool {
        self.awake.iter().fold(0, |any, flag| any | flag) != 0
    }

    /// Drops the tiles that are empty and asleep, such as those that a ship has left behind.
    pub fn drop_empty(&mut self) {
        let old = std::mem::take(self);
        self.clear();
        for tile in FIRST..old.len() {
            if old.awake[tile] != 0 || old.widened[tile] != Rows::DEAD {
                let new = self.add(old.positions[tile]);
                (self.cells[new], self.widened[new]) = (old.cells[tile], old.widened[tile]);
                self.awake[new] = old.awake[tile];
            }
        }
    }
}

/// Wakes each tile that these changes reach. [`take_absent`] must follow, once or after several.
///
/// Which tiles they reach is unpredictable, so this has no branch.
#[inline(always)]
pub(super) fn wake_existing(awake: &mut [u8], around: &Around, changes: Changes) {
    for (direction, &tile) in around.iter().enumerate() {
        awake[select_unpredictable(changes.show_in(direction), tile, UNUSED) as usize] = 1;
    }
}

/// Clears the flags of [`ABSENT`] and [`UNUSED`]. Returns whether a change has reached an absent tile.
#[inline(always)]
pub(super) fn take_absent(awake: &mut [u8]) -> bool {
    awake[UNUSED as usize] = 0;
    std::mem::take(&mut awake[ABSENT as usize]) != 0
}

/// The tiles whose bits are set, in a mask for each group.
#[inline(always)]
pub(super) fn tiles_in(masks: &[u64]) -> impl Iterator<Item = usize> {
    let (mut groups, mut first, mut mask) = (masks.iter().enumerate(), 0, 0_u64);
    std::iter::from_fn(move || {
        while mask == 0 {
            (first, mask) = groups.next().map(|(group, &mask)| (group * GROUP, mask))?;
        }
        let tile = first + mask.trailing_zeros() as usize;
        mask &= mask - 1;
        Some(tile)
    })
}

fn beside((x, y): Position, direction: usize) -> Position {
    (x + direction as i64 % 3 - 1, y + direction as i64 / 3 - 1)
}
