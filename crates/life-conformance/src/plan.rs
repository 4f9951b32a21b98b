//! Chooses a suite's cases: soups and ships, at the sizes where engines tend to have faults.
//!
//! The usual cases come to some ten million cell updates, few enough for plain Python.

use life_core::Edges;

use crate::spec::{CaseSpec, Fill, SOUP_DENSITY};
use crate::{Case, Options, named_cases};

pub(crate) const EMPTY_BOARDS: &str = "empty boards";
pub(crate) const RANDOM: &str = "random";

/// The most cell updates in a random case, unless its board is too large for that.
const RANDOM_UPDATES: u64 = 1 << 18;

/// A kind of fault, and the soups that reveal it.
struct CaseGroup {
    kind: &'static str,
    density: f64,
    /// Widths, heights and generations. Every combination is a case.
    shapes: &'static [(&'static [u64], &'static [u64], &'static [u64])],
    /// Sides and generations, for engines that take only squares of a power of two.
    squares: &'static [(u64, u64)],
}

const GROUPS: [CaseGroup; 8] = [
    CaseGroup {
        kind: "edges",
        density: SOUP_DENSITY,
        shapes: &[(&[1, 2, 3, 10], &[1, 2, 3, 9], &[1, 2]), (&[19], &[13], &[1, 6])],
        squares: &[(4, 1), (16, 1), (16, 6)],
    },
    CaseGroup {
        kind: "in place",
        density: SOUP_DENSITY,
        shapes: &[(&[12], &[9], &[1, 2]), (&[9], &[12], &[1, 2])],
        squares: &[(8, 1), (8, 2)],
    },
    CaseGroup {
        kind: "step counts",
        density: SOUP_DENSITY,
        shapes: &[(&[20], &[15], &[0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17])],
        squares: &[(16, 0), (16, 2), (16, 3), (16, 8), (16, 17)],
    },
    CaseGroup {
        kind: "crowding",
        density: 0.8,
        shapes: &[(&[23, 70], &[21], &[1, 2])],
        squares: &[(32, 1), (64, 2)],
    },
    // A birth in the spare bits of a row's last word takes two more generations to show.
    CaseGroup {
        kind: "word widths",
        density: SOUP_DENSITY,
        shapes: &[
            (&[7, 8, 9, 15, 16, 17, 31, 32, 33, 62, 63, 64, 65], &[40], &[3]),
            (&[127, 128, 129, 192, 255, 256, 257, 511, 512, 513], &[24], &[3]),
        ],
        squares: &[(32, 3), (64, 3), (128, 3)],
    },
    CaseGroup {
        kind: "carries",
        density: SOUP_DENSITY,
        shapes: &[(&[1023, 1024, 1025, 1100, 2113, 4200], &[14], &[2])],
        squares: &[(256, 2), (1024, 1)],
    },
    // Some engines cut only large boards into bands, and some exchange halos only occasionally.
    CaseGroup {
        kind: "seams",
        density: SOUP_DENSITY,
        shapes: &[
            (&[24], &[255, 256, 257, 601, 1030, 2051], &[2]),
            (&[20], &[530], &[20]),
            (&[270], &[530], &[2]),
        ],
        squares: &[(512, 2)],
    },
    CaseGroup {
        kind: "long runs",
        density: SOUP_DENSITY,
        shapes: &[
            (&[37], &[29], &[33, 64, 65, 130]),
            (&[70], &[19], &[260]),
            (&[600], &[12], &[70]),
            (&[12], &[300], &[70]),
        ],
        squares: &[(32, 260), (64, 100)],
    },
];

/// An engine that skips quiet tiles must wake one when live cells arrive from any side. A soup has
/// no quiet tiles, so ships test this. Each entry is a heading and the size of the board.
const SHIPS: [((i8, i8), (u64, u64)); 12] = [
    ((1, 0), (128, 128)),
    ((-1, 0), (128, 128)),
    ((0, 1), (128, 128)),
    ((0, -1), (128, 128)),
    ((1, 1), (72, 72)),
    ((1, -1), (72, 72)),
    ((-1, 1), (72, 72)),
    ((-1, -1), (72, 72)),
    ((1, 0), (520, 9)),
    ((-1, 0), (520, 9)),
    ((0, 1), (9, 520)),
    ((0, -1), (9, 520)),
];
const SHIP_GENERATIONS: u64 = 14;

/// Every [kind](Case::kind) of case that [`Suite::new`](crate::Suite::new) can plan.
pub fn kinds() -> Vec<&'static str> {
    let named = [
        "neighborhoods",
        "still lifes",
        "oscillators",
        "ships",
        "lifespans",
        "thin boards",
        EMPTY_BOARDS,
    ];
    named.into_iter().chain(GROUPS.map(|group| group.kind)).chain(["waking", RANDOM]).collect()
}

/// The named cases that make sense with these options.
pub(crate) fn named(options: &Options) -> impl Iterator<Item = Case> {
    let suits = |case: &Case| {
        [Edges::Dead, options.edges].contains(&case.edges())
            && options.size.is_none_or(|pinned| pinned == case.size())
    };
    named_cases().into_iter().filter(suits).map(|case| case.with_settings(options.settings()))
}

/// The usual cases that are not named, quickest first.
pub(crate) fn targeted(options: &Options) -> Vec<CaseSpec> {
    let mut rng = Rng(options.seed);
    let fill = Fill::Neighborhoods;
    let mut specs =
        vec![CaseSpec { kind: "neighborhoods", size: (128, 128), generations: 1, fill }];
    for &CaseGroup { kind, density, shapes, squares } in &GROUPS {
        let mut add = |size, generations| {
            let fill = Fill::Soup { density, seed: rng.next_u64() };
            specs.push(CaseSpec { kind, size, generations, fill });
        };
        for (widths, heights, generations) in shapes {
            for size in widths.iter().flat_map(|&x| heights.iter().map(move |&y| (x, y))) {
                generations.iter().for_each(|&generations| add(size, generations));
            }
        }
        squares.iter().for_each(|&(side, generations)| add((side, side), generations));
    }
    specs.extend(SHIPS.map(|((across, down), size)| CaseSpec {
        kind: "waking",
        size,
        generations: SHIP_GENERATIONS,
        fill: Fill::Ship(across, down),
    }));
    if let Some(size) = options.size {
        specs = at_fixed_size(specs, size);
    }
    specs.sort_by_key(|spec| spec.work());
    specs
}

/// The specs, all at one size. A large size gets only a few, since one large soup tests a lot.
fn at_fixed_size(specs: Vec<CaseSpec>, size: (u64, u64)) -> Vec<CaseSpec> {
    const SMALL_CELLS: u64 = 64 * 64;
    const FEW: [(&str, u64); 7] = [
        ("neighborhoods", 1),
        ("edges", 1),
        ("in place", 2),
        ("crowding", 1),
        ("step counts", 0),
        ("step counts", 3),
        ("long runs", 70),
    ];
    let first_with = |wanted| specs.iter().find(|spec| (spec.kind, spec.generations) == wanted);
    let ships = specs.iter().filter(|spec| spec.kind == "waking").take(4);
    let few = FEW.into_iter().filter_map(first_with).chain(ships).copied().collect();
    let chosen = if size.0 * size.1 <= SMALL_CELLS { specs } else { few };
    chosen.into_iter().map(|spec| spec.at_size(size)).collect()
}

/// An endless sequence of random cases.
pub(crate) fn random(options: &Options) -> impl Iterator<Item = CaseSpec> {
    random_from(Rng(!options.seed), options)
}

fn random_from(mut rng: Rng, options: &Options) -> impl Iterator<Item = CaseSpec> {
    std::iter::repeat_with(move || {
        let size = match rng.below(4) {
            0 => [1 << rng.below(9); 2].into(),
            _ => {
                let long = rng.side(12);
                let short = rng.side(8).min(RANDOM_UPDATES / 4 / long);
                if rng.below(2) == 0 { (long, short) } else { (short, long) }
            }
        };
        let (width, height): (u64, u64) = options.size.unwrap_or(size);
        let size =
            options.max_size.map_or((width, height), |max| (width.min(max.0), height.min(max.1)));
        let generations = rng.side(8).min((RANDOM_UPDATES / (size.0 * size.1).max(1)).max(3));
        let density = [0.1, 0.25, SOUP_DENSITY, SOUP_DENSITY, 0.6, 0.85][rng.below(6) as usize];
        let (fill, generations) = match SHIPS.get(rng.below(8 * SHIPS.len() as u64) as usize) {
            Some(&((across, down), _)) => {
                (Fill::Ship(across, down), generations.max(SHIP_GENERATIONS))
            }
            None => (Fill::Soup { density, seed: rng.next_u64() }, generations),
        };
        CaseSpec { kind: RANDOM, size, generations, fill }.at_size(size)
    })
}

/// The short random cases that bring a suite of one size, which has `planned` cases, up to 100.
pub(crate) fn top_up(options: &Options, planned: usize) -> impl Iterator<Item = CaseSpec> {
    const MIN_CASES: usize = 100;
    let count = options.size.map_or(0, |_| MIN_CASES.saturating_sub(planned));
    random_from(Rng(options.seed ^ 1 << 63), options).take(count).map(|spec| {
        let most = (RANDOM_UPDATES / 4 / (spec.size.0 * spec.size.1).max(1)).max(1);
        CaseSpec { generations: spec.generations.min(most), ..spec }
    })
}

/// Knuth's linear congruential generator, of which only the high half is random enough to use.
struct Rng(u64);

impl Rng {
    fn next_u64(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        self.0
    }

    fn below(&mut self, limit: u64) -> u64 {
        (self.next_u64() >> 32) % limit
    }

    /// A length from 1 to about 2^`max_bits`, roughly log-uniform, and often near a power of two.
    fn side(&mut self, max_bits: u64) -> u64 {
        let scale = 2 << self.below(max_bits);
        if self.below(3) == 0 { scale - 1 + self.below(3) } else { 1 + self.below(scale) }
    }
}
