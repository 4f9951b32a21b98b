//! A soup's cells are documented, and must be the same in every release.

use life_core::{Board, Error, Rect, Window};

/// The expected words come from the Python definition in the library manual.
#[test]
fn cells_follow_the_published_definition() {
    for (seed, density, width, y, expected) in [
        (0, 0.5, 100, 0, [0x58f9_22d0_b2e6_8190, 0x0000_000e_e44a_8177]),
        (0, 0.5, 100, 3, [0x3881_6b2b_2cc3_8282, 0x0000_0005_222d_bb79]),
        (7, 0.3, 128, 1, [0x1430_004b_30c0_1302, 0x0024_380c_0014_4850]),
        (u64::MAX, 0.9, 65, 2, [0x4fbf_ffff_ffff_faff, 0x0000_0000_0000_0001]),
        (42, 0.02, 1 << 31, (1 << 31) - 1, [0x0000_0000_0000_0000, 0x0000_0000_0000_0000]),
    ] {
        let mut window = Window::new(Rect::new(0, y, 128, 1)).unwrap();
        Board::soup(width, 1 << 31, density, seed).unwrap().read_window(&mut window).unwrap();
        assert_eq!(window.row(y), expected, "seed {seed}, density {density}, width {width}");
    }
}

#[test]
fn the_density_is_the_share_of_live_cells() {
    for (density, tolerance) in [(0.0, 0.0), (0.001, 2e-4), (0.37, 3e-3), (0.5, 3e-3), (1.0, 0.0)] {
        let grid = Board::soup(1000, 1000, density, 3).unwrap().to_grid().unwrap();
        assert!((grid.population() as f64 / 1e6 - density).abs() <= tolerance, "{density}");
    }
}

#[test]
fn other_densities_are_refused() {
    for density in [-0.1, 1.5, f64::NAN] {
        assert!(matches!(Board::soup(8, 8, density, 0), Err(Error::InvalidDensity(_))));
    }
}
