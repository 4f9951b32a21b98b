/// A built-in pattern, or an apgcode.
#[derive(Clone)]
pub struct NamedPattern {
    pub name: String,
    /// The pattern as a file.
    pub text: String,
}

impl From<(&str, &str)> for NamedPattern {
    fn from((name, text): (&str, &str)) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

pub const GLIDER: (&str, &str) = PATTERNS[0];

/// Each name, with its pattern as an RLE file.
pub const PATTERNS: [(&str, &str); 9] = [
    ("glider", "#N Glider\n#C Moves one cell down and to the right in 4 generations.\nbo$2bo$3o!"),
    (
        "lwss",
        "#N Lightweight spaceship\n#C Moves two cells to the right in 4 generations.\n\
         o2bo$4bo$o3bo$b4o!",
    ),
    (
        "pulsar",
        "#N Pulsar\n#C Repeats with period 3.\n\
         2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
         2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    ),
    ("pentadecathlon", "#N Pentadecathlon\n#C Repeats with period 15.\n2bo4bo$2ob4ob2o$2bo4bo!"),
    ("r-pentomino", "#N R-pentomino\n#C Settles into 116 cells at generation 1,103.\nb2o$2o$bo!"),
    ("diehard", "#N Diehard\n#C Vanishes at generation 130.\n6bo$2o$bo3b3o!"),
    (
        "acorn",
        "#N Acorn\n#C Seven cells that take 5,206 generations to settle into 633.\n\
         bo$3bo$2o2b3o!",
    ),
    ("rabbits", "#N Rabbits\n#C Settles into 1,744 cells at generation 17,331.\no3b3o$3o2bo$bo!"),
    (
        "gosper-gun",
        "#N Gosper glider gun\n#C Sends out a glider each 30 generations.\n\
         24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
         2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    ),
];
