//! Splitting rectangles and memory budgets, and copying cells and settings.

use life_core::{Board, Edges, Engine, Error, MemoryBudget, Rect, Reference, View};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// The (y, x) of every cell, in reading order.
fn cells(area: Rect) -> impl Iterator<Item = (i64, i64)> {
    area.rows().flat_map(move |y| area.columns().map(move |x| (y, x)))
}

/// Near the origin, the ends of the plane, or the ends of `i64`, where a rectangle is cut off.
fn any_coordinate() -> impl Strategy<Value = i64> {
    let base = prop::sample::select(vec![0, -1 << 62, 1 << 62, i64::MIN, i64::MAX]);
    (base, -200..5_i64).prop_map(|(base, offset)| base.saturating_add(offset))
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn parts_cover_each_cell_once_in_reading_order(
        (x, y) in (any_coordinate(), any_coordinate()),
        (width, height) in (prop_oneof![0..3_u64, 0..300_u64], 0..9_u64),
        [across, down, words] in prop::array::uniform3(prop_oneof![4 => 0..12_u64, 1 => Just(u64::MAX)]),
    ) {
        let area = Rect::new(x, y, width, height);
        let chunks: Vec<_> = area.chunks(across, down).collect();
        prop_assert!(chunks.iter().all(|part| part.width <= across.max(1) && part.height <= down.max(1)));
        prop_assert!(chunks.is_sorted_by_key(|part| (part.y, part.x)));
        let mut covered: Vec<_> = chunks.iter().copied().flat_map(cells).collect();
        covered.sort_unstable();
        prop_assert!(covered.into_iter().eq(cells(area)));

        let fits = |part: &Rect| part.width.div_ceil(64) * part.height <= words.max(1);
        let strips: Vec<_> = area.strips(words).collect();
        prop_assert!(strips.iter().all(|part| part.columns() == area.columns() && (fits(part) || part.height == 1)));
        let row_parts: Vec<_> = area.strips_or_row_parts(words).collect();
        prop_assert!(row_parts.iter().all(fits));
        prop_assert!(![&chunks[..], &strips, &row_parts].concat().into_iter().any(Rect::is_empty));
        for parts in [strips, row_parts] {
            prop_assert!(parts.into_iter().flat_map(cells).eq(cells(area)));
        }
    }
}

#[test]
fn strips_are_as_large_as_allowed() {
    assert_eq!(Rect::new(0, 0, 65, 9).strips(7).next(), Some(Rect::new(0, 0, 65, 3)));
    let first = Rect::PLANE.strips_or_row_parts(2).next();
    assert_eq!(first, Some(Rect { width: 128, height: 1, ..Rect::PLANE }));
    assert_eq!(Rect { width: 0, ..Rect::PLANE }.strips(1).next(), None);
}

#[test]
fn a_simulation_is_copied_into_a_blank_board() -> Result<(), Error> {
    let soup = Board::soup(70, 9, 0.5, 1)?.with_position(-3, 2)?.with_generation(5);
    let source = Reference::new().load(soup.with_rule("B2/S".parse()?).with_edges(Edges::Wrap))?;
    let (view, area) = (View::from(&source), source.bounds());
    let mut copy = Reference::new().load(Board::blank(area)?.with_settings_of(&*source))?;
    assert_eq!((copy.rule(), copy.edges(), copy.generation()), (source.rule(), Edges::Wrap, 5));
    assert_eq!((copy.bounds(), copy.population()), (area, 0));

    view.copy_to(&mut *copy, area.chunks(32, 4))?;
    assert!(copy.runs().eq(source.runs()));
    let larger = Rect::new(-9, 0, 99, 20);
    assert!(view.window(larger)?.runs().eq(source.runs()));
    assert!(matches!(view.copy_to(&mut *copy, [larger]), Err(Error::OutOfBounds { .. })));
    assert!(matches!(Board::blank(Rect::new(1 << 62, 0, 1, 1)), Err(Error::BeyondPlane)));
    Ok(())
}

#[test]
fn budget_arithmetic_saturates_and_keeps_an_unlimited_budget() {
    let ten = MemoryBudget::bytes(10);
    let results = [ten.minus(3), ten.minus(11), ten.divided_by(3), ten.divided_by(0)];
    assert_eq!(results.map(MemoryBudget::limit), [7, 0, 3, 10]);
    assert_eq!(MemoryBudget::UNLIMITED.minus(1).divided_by(2), MemoryBudget::UNLIMITED);
}
