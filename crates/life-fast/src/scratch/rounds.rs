//! The inner loop: rounds of visits to the tiles that are awake.
//!
//! A round is three short loops over those tiles, so that the CPU can overlap one tile with the next.
//! The first adds the columns on either side of each tile. The second adds the rows above and below,
//! which then have their corners already, and steps. The third wakes the tiles for the next round.

use super::rows::{Changes, OWN, OWN_BITS, Rows, SIDE, SQUARE, WORDS};
use super::tiles::{Around, GROUP, Tiles, take_absent, tiles_in, wake_existing};
use crate::circuit::{RuleTask, Stepper};
use crate::vector::Vector;

/// Memory that the rounds reuse, and a count of their work.
#[derive(Default)]
pub(super) struct Workspace {
    /// The tiles that the latest round has visited, as a bit mask for each group.
    pub visited: Vec<u64>,
    /// The same tiles, each with its changes. Any further entries mean nothing.
    visits: Vec<(usize, Changes)>,
    pub total_visits: u64,
}

/// Up to `count` rounds, which stop early if there are more than `most_tiles`.
pub(super) struct Rounds<'a> {
    pub tiles: &'a mut Tiles,
    pub workspace: &'a mut Workspace,
    /// Whether a round is two generations, and not one.
    pub is_double: bool,
    /// The rounds that are left, which the task counts down.
    pub count: &'a mut u64,
    pub most_tiles: usize,
}

impl RuleTask for Rounds<'_> {
    #[inline(always)]
    fn run<V: Vector>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        // `const` keeps the arms for other widths from being compiled.
        if const { V::LANES == 8 } {
            self.run_on::<V, 2>(cpu, stepper);
        } else if const { V::LANES == 4 } {
            self.run_on::<V, 4>(cpu, stepper);
        } else if const { V::LANES == 2 } {
            self.run_on::<V, 8>(cpu, stepper);
        } else {
            self.run_on::<V, 16>(cpu, stepper);
        }
    }
}

impl Rounds<'_> {
    /// `N` is the number of vectors in a square.
    #[inline(always)]
    fn run_on<V: Vector, const N: usize>(self, cpu: V::Cpu, stepper: &impl Stepper<V>) {
        let Self { tiles, workspace, is_double, count, most_tiles } = self;
        let Workspace { visited, visits, total_visits } = workspace;
        while *count > 0 && tiles.len() <= most_tiles {
            let length = tiles.len();
            visited.resize(tiles.stale.len(), 0);
            let groups = tiles.awake.as_chunks_mut().0.iter_mut().zip(&mut tiles.stale);
            for ((flags, stale), mask) in groups.zip(&mut *visited) {
                *mask = V::pack(cpu, flags);
                (*flags, *stale) = ([0; GROUP], *stale | *mask);
            }
            if visits.len() < length {
                visits.resize(2 * length, (0, Changes([0; 3])));
            }

            // With one length for all, a tile's index needs only one bounds check.
            let (cells, widened) = (&mut tiles.cells[..length], &mut tiles.widened[..length]);
            let (around, visits) = (&tiles.around[..length], &mut visits[..length]);
            let mut awake_tiles = 0;
            for tile in tiles_in(visited) {
                widen::<V>(cpu, cells, &around[tile], tile, &mut widened[tile]);
                visits[awake_tiles].0 = tile;
                awake_tiles += 1;
            }
            for (tile, changes) in &mut visits[..awake_tiles] {
                let mut square = square::<V, N>(cpu, widened, &around[*tile], *tile);
                stepper.step_square(0, &mut square);
                if is_double {
                    stepper.step_square(0, &mut square);
                }
                *changes = store(cpu, square, &mut cells[*tile]);
            }
            let awake = &mut tiles.awake[..length];
            for &(tile, changes) in &visits[..awake_tiles] {
                wake_existing(awake, &around[tile], changes);
            }
            if take_absent(awake) {
                visits[..awake_tiles].iter().for_each(|&(tile, changes)| tiles.wake(tile, changes));
            }
            *total_visits += awake_tiles as u64;
            *count = if awake_tiles == 0 { 0 } else { *count - 1 };
        }
    }
}

#[inline(always)]
fn widen<V: Vector>(cpu: V::Cpu, cells: &[Rows], around: &Around, tile: usize, widened: &mut Rows) {
    let (left, middle, right) =
        (&cells[around[3] as usize], &cells[tile], &cells[around[5] as usize]);
    for index in 0..WORDS / V::LANES {
        let left = V::load(cpu, &left.0, index).shift_halves_down(cpu, SIDE as u32);
        let right = V::load(cpu, &right.0, index).shift_halves_up(cpu, SIDE as u32);
        (left | right | V::load(cpu, &middle.0, index)).store(&mut widened.0, index);
    }
}

/// The square of a tile: its own cells, within a border of those of the tiles around it.
#[inline(always)]
fn square<V: Vector, const N: usize>(
    cpu: V::Cpu,
    widened: &[Rows],
    around: &Around,
    tile: usize,
) -> [V; N] {
    let mut square = [V::splat(cpu, 0); N];
    for (index, vector) in square.iter_mut().enumerate() {
        *vector = V::load(cpu, &widened[tile].0, index);
    }
    let (above, below) = (&widened[around[1] as usize], &widened[around[7] as usize]);
    for (source, rows, offset) in
        [(above, 0..OWN.start, SIDE), (below, OWN.end..SQUARE, SQUARE - SIDE)]
    {
        for y in rows {
            let mut place = Rows::DEAD;
            place.flip(y, V::LANES, u32::MAX);
            let row = V::splat_half(cpu, source.get((y + offset) % SQUARE, V::LANES));
            square[y % N] = square[y % N] | row & V::load(cpu, &place.0, y % N);
        }
    }
    square
}

/// Overwrites a tile's cells with the middle of a square.
#[inline(always)]
fn store<V: Vector, const N: usize>(cpu: V::Cpu, square: [V; N], cells: &mut Rows) -> Changes {
    let own = &const { Rows::filled(OWN_BITS, V::LANES) };
    let (mut changed, mut any) = (Rows::DEAD, V::splat(cpu, 0));
    for (index, vector) in square.into_iter().enumerate() {
        let vector = vector & V::load(cpu, &own.0, index);
        let difference = vector ^ V::load(cpu, &cells.0, index);
        vector.store(&mut cells.0, index);
        difference.store(&mut changed.0, index);
        any = any | difference;
    }
    let any = any.lanes().iter().fold(0, |any, word| any | word);
    Changes::of(&changed, (any | any >> 32) as u32, V::LANES)
}
