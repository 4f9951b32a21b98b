//! Cells as bytes, pixels and blocks, against one cell at a time.

use life_core::{Board, Engine, Error, Grid, Rect, Reference, View, Window};

/// Bytes of every value, of which about a third are 0.
fn bytes_for(area: Rect) -> Vec<u8> {
    let scrambled = (0..area.width * area.height).map(|i| i.wrapping_mul(0x9e37_79b9_7f4a_7c15));
    scrambled.map(|hash| if (hash >> 40) % 3 == 0 { 0 } else { (hash >> 56) as u8 }).collect()
}

/// For each cell of `wanted`, whether it is alive in the `bytes` of `area`.
fn cells_of(bytes: &[u8], area: Rect, wanted: Rect) -> impl Iterator<Item = bool> {
    let index = move |x: i64, y: i64| ((y - area.y) * area.width as i64 + x - area.x) as usize;
    let is_alive = move |x, y| area.contains(x, y) && bytes[index(x, y)] != 0;
    wanted.rows().flat_map(move |y| wanted.columns().map(move |x| is_alive(x, y)))
}

#[test]
fn bytes_go_into_a_board_or_a_simulation_and_come_out_as_bytes_and_pixels() {
    for width in [0, 1, 7, 63, 64, 65, 128, 1023, 1025, 2100] {
        for height in [0, 1, 5] {
            let area = Rect::new(0, 0, width, height);
            let bytes = bytes_for(area);
            let board = Board::from_bytes(width, height, &bytes).unwrap();
            assert!(board.to_grid().unwrap().rows().flatten().eq(cells_of(&bytes, area, area)));
            let mut sim =
                Reference::new().load(Board::soup(width, height, 0.5, 1).unwrap()).unwrap();
            sim.write_bytes(area, &bytes).unwrap();

            for wanted in [area, Rect::new(-3, -1, width + 70, 7), Rect::new(5, 1, 64, 2)] {
                let length = (wanted.width * wanted.height) as usize;
                let (mut found, mut pixels) =
                    ([0; 2].map(|_| vec![9; length]), [0; 2].map(|_| vec![9; length]));
                board
                    .read_bytes(wanted, &mut found[0])
                    .and(sim.read_bytes(wanted, &mut found[1]))
                    .unwrap();
                board.read_pixels(wanted, &mut pixels[0], 5, 1 << 31).unwrap();
                sim.read_pixels(wanted, &mut pixels[1], 5, 1 << 31).unwrap();
                for (found, pixels) in found.into_iter().zip(pixels) {
                    let cells = || cells_of(&bytes, area, wanted);
                    assert!(cells().map(u8::from).eq(found), "{wanted} of {area}");
                    assert!(cells().map(|alive| if alive { 1 << 31 } else { 5 }).eq(pixels));
                }
            }
        }
    }
}

#[test]
fn boards_that_are_stored_and_read_in_several_parts() {
    for (width, height) in [(4099, 2100), ((1 << 23) + 70, 1)] {
        let area = Rect::new(0, 0, width, height);
        let (bytes, mut found) = (bytes_for(area), vec![9; (width * height) as usize]);
        Board::from_bytes(width, height, &bytes).unwrap().read_bytes(area, &mut found).unwrap();
        assert!(bytes.iter().map(|&byte| byte.min(1)).eq(found), "{area}");
    }
}

#[test]
fn rows_of_bools_of_any_length_go_through_a_grid() {
    for width in [1, 63, 64, 65, 1023, 1024, 1025, 2100] {
        let area = Rect::new(0, 0, width, 3);
        let cells: Vec<bool> = cells_of(&bytes_for(area), area, area).collect();
        let rows: Vec<&[bool]> = cells.chunks(width as usize).collect();
        let grid = Grid::from_rows(&rows).unwrap();
        assert!(grid.rows().flatten().eq(cells.iter().copied()));
        assert_eq!(grid.to_rows().unwrap(), rows);
    }
}

#[test]
fn a_buffer_of_the_wrong_length_is_refused() {
    let (board, area) = (Board::from_bytes(3, 2, &[1; 6]).unwrap(), Rect::new(0, 0, 3, 2));
    let mut sim = Reference::new().load(board.clone()).unwrap();
    for length in [0, 5, 7] {
        for outcome in [
            Board::from_bytes(3, 2, &vec![0; length]).map(drop),
            board.read_bytes(area, &mut vec![0; length]),
            board.read_pixels(area, &mut vec![0; length], 0, 1),
            sim.read_bytes(area, &mut vec![0; length]),
            sim.read_pixels(area, &mut vec![0; length], 0, 1),
            sim.write_bytes(area, &vec![0; length]),
        ] {
            let message = outcome.unwrap_err().to_string();
            assert_eq!(message, format!("the buffer has length {length}, but there are 6 cells"));
        }
    }
    assert!(matches!(sim.read_bytes(Rect::PLANE, &mut []), Err(Error::WrongLength { .. })));
    assert!(matches!(Board::from_bytes(1 << 32, 1 << 32, &[]), Err(Error::SideTooLong { .. })));
    let far = Rect::new(i64::MAX, 0, 1, 1);
    assert!(matches!(sim.read_bytes(far, &mut [0]), Err(Error::BeyondPlane)));
    let overhang = sim.write_bytes(Rect { x: 1, ..area }, &[0; 6]);
    assert!(matches!(overhang, Err(Error::OutOfBounds { .. })));
    assert_eq!(sim.population(), 6);
}

#[test]
fn a_very_wide_rectangle_with_no_rows_costs_nothing() {
    let mut sim = Reference::new().load(Board::from_cells([]).unwrap()).unwrap();
    let area = Rect::new(0, 0, 1 << 38, 0);
    sim.write_bytes(area, &[]).and(sim.read_bytes(area, &mut [])).unwrap();
    assert!(Grid::new(1 << 31, 0).unwrap().to_rows().unwrap().is_empty());
}

#[test]
fn a_packer_cannot_set_bits_past_the_end_of_a_row() {
    let window = Window::packed_with(Rect::new(0, 0, 3, 1), &[(); 3], |_, words| words.fill(!0));
    assert_eq!(window.unwrap().row(0), [0b111]);
}

#[test]
fn blocks_are_copied_as_their_rows_are() {
    let soup = Board::soup(150, 6, 0.5, 3).unwrap().with_position(-20, 7).unwrap();
    let window = View::from(&soup).window(soup.bounds()).unwrap();
    let rows = [0x0123_4567_89ab_cdef, u64::MAX, 0, 0xdead_beef_0bad_cafe];
    for x in (-90..140).chain([i64::MIN, i64::MAX]) {
        for y in [2, 5, 8, 11, 13] {
            let (mut found, mut expected) = (rows, rows.map(|row| [row]));
            window.read_block(x, y, &mut found);
            (y..).zip(&mut expected).for_each(|(y, row)| window.read_row(x, y, row));
            assert_eq!(found, expected.as_flattened(), "at ({x}, {y})");

            for width in [0, 1, 48, 64, 99] {
                let (mut found, mut expected) = (window.clone(), window.clone());
                found.write_block(x, y, &rows, width);
                (y..).zip(rows).for_each(|(y, row)| expected.write_row(x, y, &[row], ..width));
                assert_eq!(found, expected, "{width} cells at ({x}, {y})");
            }
        }
    }
}

#[test]
fn cells_far_outside_a_window_are_dead() {
    let full = Board::soup(70, 2, 1.0, 0).unwrap().with_position(-5, -1).unwrap();
    let window = View::from(&full).window(full.bounds()).unwrap();
    for x in [i64::MIN, -6, -5, 64, 65, 122, 123, (1 << 38) - 5, i64::MAX] {
        for y in [i64::MIN, -2, -1, 0, 1, i64::MAX] {
            assert_eq!(window.get(x, y), full.bounds().contains(x, y), "({x}, {y})");
        }
    }
}
