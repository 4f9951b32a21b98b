//! Hensel's letters. Arrangements of neighbours that are rotations or reflections of each other
//! form a *class*, which is named by its count of live neighbours and a letter.

use std::sync::LazyLock;

use super::neighborhood::CENTRE;

/// One member of each class of one to four neighbours. A class of five to seven has the letter of
/// its complement.
#[rustfmt::skip]
const MEMBERS: [(char, u16); 31] = [
    ('c', 0b100_000_000), ('e', 0b010_000_000),

    ('a', 0b110_000_000), ('c', 0b101_000_000), ('e', 0b010_100_000), ('i', 0b010_000_010),
    ('k', 0b100_001_000), ('n', 0b100_000_001),

    ('a', 0b110_100_000), ('c', 0b101_000_100), ('e', 0b010_101_000), ('i', 0b111_000_000),
    ('j', 0b110_001_000), ('k', 0b100_001_010), ('n', 0b101_100_000), ('q', 0b110_000_001),
    ('r', 0b110_000_010), ('y', 0b101_000_010),

    ('a', 0b111_100_000), ('c', 0b101_000_101), ('e', 0b010_101_010), ('i', 0b110_000_110),
    ('j', 0b110_001_010), ('k', 0b110_001_100), ('n', 0b111_000_100), ('q', 0b110_100_001),
    ('r', 0b110_101_000), ('t', 0b111_000_010), ('w', 0b110_001_001), ('y', 0b110_000_101),
    ('z', 0b110_000_011),
];

static LETTERS: LazyLock<[Option<char>; 512]> = LazyLock::new(|| {
    let mut letters = [None; 512];
    for (letter, mut cells) in MEMBERS {
        // Two reflections make a quarter turn, so taking them in turn visits all eight images.
        for reflect in [upside_down, transposed].repeat(4) {
            cells = reflect(cells);
            letters[usize::from(cells)] = Some(letter);
            if cells.count_ones() < 4 {
                letters[usize::from(cells ^ 0b111_101_111)] = Some(letter);
            }
        }
    }
    letters
});

fn upside_down(cells: u16) -> u16 {
    cells >> 6 | cells & 0b000_111_000 | (cells & 0b111) << 6
}

fn transposed(cells: u16) -> u16 {
    (0..9).map(|bit| (cells >> bit & 1) << (bit % 3 * 3 + bit / 3)).sum()
}

/// The letter of the neighbours among 3×3 cells. Counts of 0 and 8 have none.
pub(super) fn letter_of(cells: u16) -> Option<char> {
    LETTERS[usize::from(cells & !CENTRE)]
}

/// The letters of a count of neighbours, in alphabetical order.
pub(super) fn letters_of(count: usize) -> impl Iterator<Item = char> {
    let has_count = move |cells: u16| cells.count_ones() as usize == count.min(8 - count);
    MEMBERS.into_iter().filter(move |&(_, cells)| has_count(cells)).map(|(letter, _)| letter)
}
