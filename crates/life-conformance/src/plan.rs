//! Which boards are tried: soups of the shapes on which engines really break.
//!
//! The usual cases come to some ten million cell updates, so that plain Python gets through them.

use life_core::{Board, Edges, Grid};

use crate::case::grid_from_fn;
use crate::{Case, Options, named_cases};

/// Soups of this density stay lively for longest.
const LIVELY: f64 = 0.4;

/// One way to go wrong, and the boards that show it.
struct Aim {
    kind: &'static str,
    density: f64,
    /// Widths, heights and generations; each with each.
    shapes: &'static [(&'static [u64], &'static [u64], &'static [u64])],
    /// Sides and generations, for engines that take only squares of a power of two.
    squares: &'static [(u64, u64)],
}

const AIMS: [Aim; 8] = [
    Aim {
        kind: "edges",
        density: LIVELY,
        shapes: &[(&[1, 2, 3, 10], &[1, 2, 3, 9], &[1, 2]), (&[19], &[13], &[1, 6])],
        squares: &[(4, 1), (16, 1), (16, 6)],
    },
    Aim {
        kind: "in place",
        density: LIVELY,
        shapes: &[(&[12], &[9], &[1, 2]), (&[9], &[12], &[1, 2])],
        squares: &[(8, 1), (8, 2)],
    },
    Aim {
        kind: "step counts",
        density: LIVELY,
        shapes: &[(&[20], &[15], &[0, 1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17])],
        squares: &[(16, 0), (16, 2), (16, 3), (16, 8), (16, 17)],
    },
    Aim {
        kind: "crowding",
        density: 0.8,
        shapes: &[(&[23, 70], &[21], &[1, 2])],
        squares: &[(32, 1), (64, 2)],
    },
    // A birth in the spare bits of a row's last word takes two more generations to show.
    Aim {
        kind: "word widths",
        density: LIVELY,
        shapes: &[
            (&[7, 8, 9, 15, 16, 17, 31, 32, 33, 62, 63, 64, 65], &[40], &[3]),
            (&[127, 128, 129, 192, 255, 256, 257, 511, 512, 513], &[24], &[3]),
        ],
        squares: &[(32, 3), (64, 3), (128, 3)],
    },
    Aim {
        kind: "carries",
        density: LIVELY,
        shapes: &[(&[1023, 1024, 1025, 1100, 2113, 4200], &[14], &[2])],
        squares: &[(256, 2), (1024, 1)],
    },
    // Some engines cut only a large board into bands, and some swap borders only now and then.
    Aim {
        kind: "seams",
        density: LIVELY,
        shapes: &[
            (&[24], &[255, 256, 257, 601, 1030, 2051], &[2]),
            (&[20], &[530], &[20]),
            (&[270], &[530], &[2]),
        ],
        squares: &[(512, 2)],
    },
    Aim {
        kind: "long runs",
        density: LIVELY,
        shapes: &[
            (&[37], &[29], &[33, 64, 65, 130]),
            (&[70], &[19], &[260]),
            (&[600], &[12], &[70]),
            (&[12], &[300], &[70]),
        ],
        squares: &[(32, 260), (64, 100)],
    },
];

/// How to make a case, at its own size or at another.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    kind: &'static str,
    size: (u64, u64),
    generations: u64,
    /// `None` lays out every neighbourhood side by side.
    density: Option<f64>,
    seed: u64,
}

impl Recipe {
    pub fn soup(kind: &'static str, size: (u64, u64), generations: u64, seed: u64) -> Self {
        Self { kind, size, generations, density: Some(LIVELY), seed }
    }

    pub fn cook(self, options: &Options) -> Case {
        let (width, height) = self.size;
        let (what, grid) = match self.density {
            Some(density) => ("soup", soup(self.size, density, self.seed)),
            None => ("board of neighborhoods", neighborhoods(width as usize, height as usize)),
        };
        let name = format!("{width}x{height} {what}");
        Case::new(name, self.kind, grid, options.world(), self.generations)
    }

    /// The same on the next square, for an engine that has declined this one as too small.
    pub fn doubled(self) -> Option<Self> {
        const LARGEST_SIDE: u64 = 2048;
        let (side, height) = self.size;
        let can_grow = side == height && side.is_power_of_two() && side < LARGEST_SIDE;
        can_grow.then(|| self.at_size((2 * side, 2 * side)))
    }

    /// A large board gets fewer generations, for the reference's sake.
    fn at_size(self, size: (u64, u64)) -> Self {
        const MOST_UPDATES: u64 = 80 << 20;
        let most = (MOST_UPDATES / (size.0 * size.1).max(1)).max(2);
        Self { size, generations: self.generations.min(most), ..self }
    }

    fn work(self) -> u64 {
        self.size.0 * self.size.1 * self.generations.max(1)
    }
}

/// The named cases that make sense with these options.
pub(crate) fn named(options: &Options) -> impl Iterator<Item = Case> {
    let suits = |case: &Case| {
        let size = (case.grid().width() as u64, case.grid().height() as u64);
        [Edges::Dead, options.edges].contains(&case.edges())
            && options.size.is_none_or(|pinned| pinned == size)
    };
    named_cases().into_iter().filter(suits).map(|case| case.in_world(options.world()))
}

/// The soups of the usual cases, quickest first.
pub(crate) fn aimed(options: &Options) -> Vec<Recipe> {
    let mut dice = Dice(options.seed);
    let every_neighborhood =
        Recipe { density: None, ..Recipe::soup("neighborhoods", (128, 128), 1, 0) };
    let mut recipes = vec![every_neighborhood];
    for &Aim { kind, density, shapes, squares } in &AIMS {
        let mut add = |size, generations| {
            recipes.push(Recipe {
                kind,
                size,
                generations,
                density: Some(density),
                seed: dice.roll(),
            });
        };
        for (widths, heights, generations) in shapes {
            for (&width, &height) in pairs(widths, heights) {
                generations.iter().for_each(|&generations| add((width, height), generations));
            }
        }
        squares.iter().for_each(|&(side, generations)| add((side, side), generations));
    }
    if let Some(size) = options.size {
        recipes = pinned(recipes, size);
    }
    recipes.sort_by_key(|recipe| recipe.work());
    recipes
}

/// The recipes at one size. Unless that is small, a few of them do: one soup shows a lot.
fn pinned(recipes: Vec<Recipe>, size: (u64, u64)) -> Vec<Recipe> {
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
    let first_with = |aim| recipes.iter().find(|recipe| (recipe.kind, recipe.generations) == aim);
    let few = FEW.into_iter().filter_map(first_with).copied().collect();
    let chosen = if size.0 * size.1 <= SMALL_CELLS { recipes } else { few };
    chosen.into_iter().map(|recipe| recipe.at_size(size)).collect()
}

/// Random cases without end.
pub(crate) fn random(options: &Options) -> impl Iterator<Item = Recipe> {
    const MOST_UPDATES: u64 = 1 << 18;
    let mut dice = Dice(!options.seed);
    std::iter::repeat_with(move || {
        let size = match dice.below(4) {
            0 => [1 << dice.below(9); 2].into(),
            _ => {
                let long = dice.side(12);
                let short = dice.side(8).min(MOST_UPDATES / 4 / long);
                if dice.below(2) == 0 { (long, short) } else { (short, long) }
            }
        };
        let size: (u64, u64) = options.size.unwrap_or(size);
        let generations = dice.side(8).min((MOST_UPDATES / (size.0 * size.1).max(1)).max(3));
        let density = [0.1, 0.25, LIVELY, LIVELY, 0.6, 0.85][dice.below(6) as usize];
        Recipe { kind: "random", size, generations, density: Some(density), seed: dice.roll() }
    })
}

fn pairs<'a, T>(firsts: &'a [T], seconds: &'a [T]) -> impl Iterator<Item = (&'a T, &'a T)> {
    firsts.iter().flat_map(move |first| seconds.iter().map(move |second| (first, second)))
}

fn soup((width, height): (u64, u64), density: f64, seed: u64) -> Grid {
    let grid = Board::soup(width, height, density, seed).and_then(|soup| soup.to_grid());
    grid.expect("the suite has checked the size")
}

/// Blocks of 3x3 cells that count up in binary, with a dead line between them.
fn neighborhoods(width: usize, height: usize) -> Grid {
    grid_from_fn(width, height, |x, y| {
        let number = y / 4 * width.div_ceil(4) + x / 4;
        x % 4 < 3 && y % 4 < 3 && number >> (y % 4 * 3 + x % 4) & 1 == 1
    })
}

/// Knuth's linear congruential generator, of which only the high half is random enough to use.
struct Dice(u64);

impl Dice {
    fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        self.0
    }

    fn below(&mut self, limit: u64) -> u64 {
        (self.roll() >> 32) % limit
    }

    /// From 1 to about 2 to this power: as often small as large, and often beside a power of two.
    fn side(&mut self, most_bits: u64) -> u64 {
        let scale = 2 << self.below(most_bits);
        if self.below(3) == 0 { scale - 1 + self.below(3) } else { 1 + self.below(scale) }
    }
}
