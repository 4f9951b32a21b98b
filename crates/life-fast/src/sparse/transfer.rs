//! Copying cells into and out of the tiles.

use life_core::{Board, Rect, Result, Run, View, Window};

use super::cells::{HALO, HEIGHT, Phase, Touched, columns, word_of};
use super::rounds::{SparseSim, TILE_BYTES};
use super::tiles::Id;

impl SparseSim {
    /// Adds the cells of a board that fills much of its extent.
    pub(super) fn add_windows(&mut self, board: &Board) -> Result<()> {
        cache_chunks(board.extent())
            .try_for_each(|area| self.write(&View::from(board).window(area)?))
    }

    /// Adds the cells of a board, in time that depends on their number and not on their spread.
    pub(super) fn add_runs(&mut self, board: &Board) -> Result<()> {
        let (tiling, lanes) = (self.tiles.tiling, self.setup.backend.lanes());
        for run in board.runs() {
            let run = run?.area();
            let new_tiles = tiling.count_under(run).saturating_sub(self.tiles.len() as u64);
            self.check_room_for(new_tiles.saturating_mul(TILE_BYTES))?;
            for coord in tiling.coords_under(run) {
                let (id, area) = (self.wake_at(coord)?, tiling.area(coord));
                let part = run.intersection(area);
                let row = (part.y - area.y) as usize;
                let added = columns(part.width as usize) << (part.x - area.x);
                let phase = self.phase();
                self.tiles.phases_mut(id)[phase].0[word_of(row, HEIGHT, lanes)] |= added;
                self.mark_edited(id, area, |y| if y == row { added } else { 0 }, added);
            }
        }
        Ok(())
    }

    /// Adds the tiles that `window` has live cells in, so that writing it cannot fail halfway.
    pub(super) fn make_room_for(&mut self, window: &Window) -> Result<()> {
        for coord in self.tiles.tiling.coords_under(window.area()) {
            let area = self.tiles.tiling.area(coord);
            if self.tiles.find(coord).is_none()
                && overwritten([0; HEIGHT], window, area) != [0; HEIGHT]
            {
                self.wake_at(coord)?;
            }
        }
        Ok(())
    }

    /// Overwrites the cells that `window` covers, and wakes the tiles that it changes.
    pub(super) fn write(&mut self, window: &Window) -> Result<()> {
        let (tiling, lanes) = (self.tiles.tiling, self.setup.backend.lanes());
        for coord in tiling.coords_under(window.area()) {
            let old = self.tiles.find(coord).map_or([0; HEIGHT], |id| self.cells(id).rows(lanes));
            let area = tiling.area(coord);
            let new = overwritten(old, window, area);
            let changed = |y: usize| (old[y] ^ new[y]) << HALO;
            let changed_anywhere = (0..HEIGHT).fold(0, |any, y| any | changed(y));
            if changed_anywhere != 0 {
                let (id, phase) = (self.wake_at(coord)?, self.phase());
                self.tiles.phases_mut(id)[phase] = Phase::from_rows(&new, lanes);
                self.mark_edited(id, area, changed, changed_anywhere);
            }
        }
        Ok(())
    }

    pub(super) fn read(&self, window: &mut Window) {
        window.clear();
        let lanes = self.setup.backend.lanes();
        for id in self.tiles_under(window.area()) {
            let (area, rows) = (self.tiles.area(id), self.cells(id).rows(lanes));
            window.write_block(area.x, area.y, &rows[..area.height as usize], area.width);
        }
    }

    /// The runs of live cells, in reading order.
    pub(super) fn runs_in_order(&self) -> impl Iterator<Item = Run> {
        let lanes = self.setup.backend.lanes();
        let mut ids: Vec<Id> = self.tiles.ids().collect();
        ids.sort_unstable_by_key(|&id| self.tiles[id].coord);
        let mut ids = ids.into_iter().peekable();
        let bands = std::iter::from_fn(move || {
            let down = self.tiles[*ids.peek()?].coord.down;
            let band = std::iter::from_fn(|| ids.next_if(|&id| self.tiles[id].coord.down == down));
            Some(band.map(|id| (self.tiles.area(id), self.cells(id))).collect::<Vec<_>>())
        });
        bands.flat_map(move |band| (0..HEIGHT).flat_map(move |row| runs_of_row(&band, row, lanes)))
    }

    /// The tiles that overlap `area`, found by trying each coordinate or each tile, whichever are
    /// fewer.
    fn tiles_under(&self, area: Rect) -> Box<dyn Iterator<Item = Id> + '_> {
        let tiles = &self.tiles;
        if tiles.tiling.count_under(area) <= tiles.len() as u64 {
            Box::new(tiles.tiling.coords_under(area).filter_map(|coord| tiles.find(coord)))
        } else {
            Box::new(tiles.ids().filter(move |&id| !tiles.area(id).intersection(area).is_empty()))
        }
    }

    /// Records an edit of an awake tile that lies at `area`. `changed` gives the bits that it may
    /// have changed in a row, and `anywhere` has those of all the rows.
    fn mark_edited(&mut self, id: Id, area: Rect, changed: impl Fn(usize) -> u64, anywhere: u64) {
        let sides = [changed(0), anywhere, changed(area.height as usize - 1)];
        let tile = &mut self.tiles[id];
        tile.changes = tile.changes | Touched::by(sides, area.width as usize);
        tile.is_edited = true;
    }
}

/// Cuts an area into chunks that fit in cache. They are whole tiles high, because each chunk looks
/// up every tile that it overlaps.
pub(crate) fn cache_chunks(area: Rect) -> impl Iterator<Item = Rect> {
    const CELLS_PER_ROW: u64 = (1 << 21) / HEIGHT as u64;
    let width = area.width.clamp(1, CELLS_PER_ROW);
    area.chunks(width, CELLS_PER_ROW / width.next_multiple_of(64) * HEIGHT as u64)
}

/// The rows of a tile at `area`, with the cells that `window` covers taken from there.
fn overwritten(mut rows: [u64; HEIGHT], window: &Window, area: Rect) -> [u64; HEIGHT] {
    window.read_block(area.x, area.y, &mut rows[..area.height as usize]);
    rows.iter_mut().for_each(|row| *row &= columns(area.width as usize) >> HALO);
    rows
}

/// The runs in one row of tiles that lie side by side.
fn runs_of_row(band: &[(Rect, &Phase)], row: usize, lanes: usize) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for (area, cells) in band {
        let (mut x, y, mut word) = (area.x, area.y + row as i64, cells.row(row, lanes));
        while word != 0 {
            let dead = word.trailing_zeros();
            let live = (word >> dead).trailing_ones();
            let run = Run { x: x + i64::from(dead), y, length: live.into() };
            match runs.last_mut() {
                Some(last) if last.end() == run.x => last.length += run.length,
                _ => runs.push(run),
            }
            (x, word) = (run.end(), word >> (dead + live));
        }
    }
    runs
}
