//! Getting a frame of 1920×1080 into and out of a simulation.

use std::hint::black_box;

use life_core::{Board, CellStorage, Edges, Engine, Rect, Simulation, View};
use life_fast::{Auto, Dense};

use crate::boards::{expected_bytes, soup};
use crate::pairs::{Pairs, Timer, copy_timer, timer};

const DEAD: u32 = 0xff00_0000;
const ALIVE: u32 = 0xffff_ffff;

pub fn groups(pairs: &mut Pairs) {
    let board = soup(pairs.scaled(1920, 8), pairs.scaled(1080, 8), 1).with_edges(Edges::Wrap);
    let (area, bytes) = (board.bounds(), expected_bytes(&board, 0));
    // HashLife does not take a torus of this size.
    let engines = life_fast::engines().into_iter().map(|info| info.engine);
    for engine in engines.filter(|engine| engine.cell_storage() != CellStorage::Tree) {
        pairs.add("read-bytes-vs-copy", engine.name(), || {
            let (sim, mut found) = (engine.load(board.clone()).unwrap(), vec![2; bytes.len()]);
            sim.read_bytes(area, &mut found).unwrap();
            assert!(found == bytes);
            (timer(move || sim.read_bytes(area, &mut found).unwrap()), copy_timer(bytes.len()))
        });
        pairs.add("write-bytes-vs-copy", engine.name(), || {
            // The frames take turns, since the sparse engine skips the tiles that do not change.
            let (mut sim, mut frames) =
                (engine.load(board.clone()).unwrap(), [expected_bytes(&board, 1), bytes.clone()]);
            sim.write_bytes(area, &frames[0]).unwrap();
            assert!(expected_bytes(&sim.snapshot().unwrap(), 0) == frames[0]);
            let write = timer(move || {
                frames.swap(0, 1);
                sim.write_bytes(area, &frames[0]).unwrap();
            });
            (write, copy_timer(bytes.len()))
        });
    }

    pairs
        .add("frame-vs-fill", "hot", || (game_loop(board.clone(), Some(&bytes)), fill_timer(area)));
    pairs.add("frame-vs-fill", "settled", || {
        let mut sim = Dense::new().load(board.clone()).unwrap();
        sim.advance(30_000).unwrap();
        (game_loop(sim.snapshot().unwrap(), None), fill_timer(area))
    });

    pairs.add("get-vs-fill", "simulation", || {
        let sim = Auto::new().load(board.clone()).unwrap();
        (get_timer(area, &bytes, move |x, y| sim.get(x, y)), fill_timer(area))
    });
    pairs.add("get-vs-fill", "window", || {
        let window = View::from(&board).window(area).unwrap();
        (get_timer(area, &bytes, move |x, y| window.get(x, y)), fill_timer(area))
    });
}

/// Times stepping `Auto` once and drawing it. A `soup` is written back now and then, to stay busy.
fn game_loop(board: Board, soup: Option<&[u8]>) -> impl Timer {
    const BUSY_GENERATIONS: u64 = 500;
    let (area, expected) = (board.bounds(), expected_bytes(&board, 1));
    let (mut sim, mut pixels) = (Auto::new().load(board).unwrap(), vec![0; expected.len()]);
    let frame = move |sim: &mut dyn Simulation, pixels: &mut [u32]| {
        sim.advance(1).unwrap();
        sim.read_pixels(area, pixels, DEAD, ALIVE).unwrap();
    };
    frame(&mut *sim, &mut pixels);
    assert_shows(&pixels, &expected);
    timer(move || {
        frame(&mut *sim, &mut pixels);
        if let Some(soup) = soup.filter(|_| sim.generation().is_multiple_of(BUSY_GENERATIONS)) {
            sim.write_bytes(area, soup).unwrap();
        }
    })
}

/// Times drawing a frame one cell at a time.
fn get_timer<Get: Fn(i64, i64) -> bool>(
    area: Rect,
    expected: &[u8],
    get: Get,
) -> impl Timer + use<Get> {
    let mut pixels = vec![0; expected.len()];
    draw(&mut pixels, area.width as usize, &get);
    assert_shows(&pixels, expected);
    timer(move || draw(black_box(&mut pixels), area.width as usize, &get))
}

#[inline(never)]
fn draw(pixels: &mut [u32], width: usize, get: &impl Fn(i64, i64) -> bool) {
    for (y, row) in (0..).zip(pixels.chunks_mut(width)) {
        for (x, pixel) in (0..).zip(row) {
            *pixel = if get(x, y) { ALIVE } else { DEAD };
        }
    }
}

fn fill_timer(area: Rect) -> impl Timer {
    let mut pixels = vec![0; (area.width * area.height) as usize];
    timer(move || black_box(&mut pixels).fill(black_box(DEAD)))
}

fn assert_shows(pixels: &[u32], bytes: &[u8]) {
    assert!(pixels.iter().copied().eq(bytes.iter().map(|&byte| [DEAD, ALIVE][usize::from(byte)])));
}
