//! The tiles that exist, found by their coordinates or from a neighbour.

use std::collections::TryReserveError;
use std::mem;
use std::ops::{Index, IndexMut};

use foldhash::HashMap;
use life_core::Rect;

use super::cells::{Phase, Phases, Touched, WIDTH, opposite};
use super::interner::{DEAD, Interner, Tag, UNTAGGED};
use super::tiling::{Shape, TileCoord, Tiling};

/// A tile's index. Removing any tile may change it.
pub(super) type Id = u32;

/// Stands for every tile that does not exist. It is dead, and is never visited.
pub(super) const NO_TILE: Id = 0;

const MAX_SPARE: usize = 512;

#[derive(Clone, Copy, Default)]
pub(super) struct Tile {
    pub coord: TileCoord,
    /// Itself and its neighbours, by [`Direction`](super::cells::Direction).
    pub around: [Id; 9],
    /// Whether its shape is [`Shape::WHOLE`].
    pub is_whole: bool,
    /// The changes in the present generation.
    pub changes: Touched,
    pub is_awake: bool,
    /// Whether its cells were overwritten since its last visit.
    pub is_edited: bool,
    /// Whether it is on the simulation's `maybe_empty` list.
    pub is_listed: bool,
}

#[expect(clippy::vec_box, reason = "phases are swapped without being copied")]
pub(super) struct Tiles {
    pub tiling: Tiling,
    tiles: Vec<Tile>,
    /// A tile's cells are in the interner if it has a tag, and otherwise in its own `phases`. Both
    /// vectors are separate from `tiles`, so that reading a neighbour touches few cache lines.
    tags: Vec<Tag>,
    phases: Vec<Box<Phases>>,
    pub interner: Interner,
    ids: HashMap<TileCoord, Id>,
    /// The memory of removed tiles, which is cheaper to reuse than to allocate.
    spare: Vec<Box<Phases>>,
    /// Whether any tile has come close to the edge of [`Rect::PLANE`].
    pub near_plane_edge: bool,
}

impl Tiles {
    pub fn new(tiling: Tiling) -> Self {
        Self {
            tiling,
            tiles: vec![Tile::default()],
            phases: vec![Box::new([Phase::DEAD; 2])],
            tags: vec![DEAD],
            interner: Interner::new(),
            ids: HashMap::default(),
            spare: Vec::new(),
            near_plane_edge: false,
        }
    }

    pub fn len(&self) -> usize {
        self.tiles.len() - 1
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> + use<> {
        1..self.tiles.len() as Id
    }

    pub fn find(&self, coord: TileCoord) -> Option<Id> {
        self.ids.get(&coord).copied()
    }

    #[inline(always)]
    pub fn phases(&self, id: Id) -> &Phases {
        self.interner.get_or(self.tag(id), &self.phases[id as usize])
    }

    /// The phases, copied out of the interner first if they are there.
    pub fn phases_mut(&mut self, id: Id) -> &mut Phases {
        if self.tag(id) != UNTAGGED {
            *self.phases[id as usize] = *self.phases(id);
            self.tags[id as usize] = UNTAGGED;
        }
        &mut self.phases[id as usize]
    }

    /// Gives a tile the cells of `tag` or, if that is [`UNTAGGED`], the cells of `phases`.
    #[inline(always)]
    pub fn replace(&mut self, id: Id, tag: Tag, phases: &mut Box<Phases>) {
        self.tags[id as usize] = tag;
        mem::swap(&mut self.phases[id as usize], phases);
    }

    /// Gives a tile a tag. `None` if there is no room.
    pub fn intern(&mut self, id: Id) -> Option<()> {
        if self.tag(id) == UNTAGGED {
            self.tags[id as usize] = self.interner.intern(&self.phases[id as usize])?;
        }
        Some(())
    }

    pub fn clear_interner(&mut self) {
        for id in self.ids() {
            self.phases_mut(id);
        }
        self.interner.clear();
    }

    #[inline(always)]
    pub fn tag(&self, id: Id) -> Tag {
        self.tags[id as usize]
    }

    pub fn area(&self, id: Id) -> Rect {
        self.tiling.area(self[id].coord)
    }

    /// Adds a dead tile where there is none.
    pub fn add(&mut self, coord: TileCoord) -> Result<Id, TryReserveError> {
        let phases = self.spare.pop().map_or_else(dead_phases, Ok)?;
        self.tiles.try_reserve(1)?;
        self.phases.try_reserve(1)?;
        self.tags.try_reserve(1)?;
        self.ids.try_reserve(1)?;

        let id = self.tiles.len() as Id;
        let is_whole = self.tiling.shape(coord) == Shape::WHOLE;
        self.tiles.push(Tile { coord, is_whole, ..Tile::default() });
        self.phases.push(phases);
        self.tags.push(DEAD);
        self.ids.insert(coord, id);
        for direction in 0..9 {
            let neighbor =
                self.tiling.neighbor(coord, direction).and_then(|coord| self.find(coord));
            self[id].around[direction] = neighbor.unwrap_or(NO_TILE);
        }
        self.relink(id, id);

        let Rect { x, y, .. } = self.area(id);
        self.near_plane_edge |= x.abs().max(y.abs()) > Rect::PLANE.columns().end - 2 * WIDTH as i64;
        Ok(id)
    }

    /// Removes a tile. The last one takes its number.
    pub fn remove(&mut self, id: Id) {
        self.relink(id, NO_TILE);
        self.ids.remove(&self.tiles[id as usize].coord);
        let last = self.len() as Id;
        if id != last {
            self.relink(last, id);
            self.ids.insert(self[last].coord, id);
        }
        self.tiles.swap_remove(id as usize);
        self.tags.swap_remove(id as usize);
        let phases = self.phases.swap_remove(id as usize);
        if self.spare.len() < MAX_SPARE {
            self.spare.push(phases);
        }
    }

    /// Releases spare capacity, after many tiles have been removed.
    pub fn shrink(&mut self) {
        let room = 2 * self.tiles.len();
        if self.tiles.capacity() > 2 * room {
            self.tiles.shrink_to(room);
            self.phases.shrink_to(room);
            self.tags.shrink_to(room);
            self.ids.shrink_to(room);
        }
    }

    /// Points every link to tile `id`, including its own, at `target`.
    fn relink(&mut self, id: Id, target: Id) {
        for (direction, neighbor) in self[id].around.into_iter().enumerate() {
            if neighbor != NO_TILE {
                self[neighbor].around[opposite(direction)] = target;
            }
        }
    }
}

impl Index<Id> for Tiles {
    type Output = Tile;

    #[inline(always)]
    fn index(&self, id: Id) -> &Tile {
        &self.tiles[id as usize]
    }
}

impl IndexMut<Id> for Tiles {
    #[inline(always)]
    fn index_mut(&mut self, id: Id) -> &mut Tile {
        &mut self.tiles[id as usize]
    }
}

/// Allocates dead phases, returning an error where `Box::new` would abort.
pub(super) fn dead_phases() -> Result<Box<Phases>, TryReserveError> {
    let mut phases = Vec::new();
    phases.try_reserve_exact(2)?;
    phases.extend([Phase::DEAD; 2]);
    Ok(phases.try_into().unwrap_or_else(|_| unreachable!("there are two")))
}
