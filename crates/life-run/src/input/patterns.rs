//! The well-known patterns that `--pattern` can name.

#[derive(Clone, Copy)]
pub struct NamedPattern {
    pub name: &'static str,
    title: &'static str,
    about: &'static str,
    cells: &'static str,
}

pub const GLIDER: NamedPattern = NamedPattern {
    name: "glider",
    title: "Glider",
    about: "Moves one cell down and to the right in 4 generations.",
    cells: "bo$2bo$3o!",
};

pub const PATTERNS: [NamedPattern; 9] = [
    GLIDER,
    NamedPattern {
        name: "lwss",
        title: "Lightweight spaceship",
        about: "Moves two cells to the right in 4 generations.",
        cells: "o2bo$4bo$o3bo$b4o!",
    },
    NamedPattern {
        name: "pulsar",
        title: "Pulsar",
        about: "Repeats with period 3.",
        cells: "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$\
                2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o!",
    },
    NamedPattern {
        name: "pentadecathlon",
        title: "Pentadecathlon",
        about: "Repeats with period 15.",
        cells: "2bo4bo$2ob4ob2o$2bo4bo!",
    },
    NamedPattern {
        name: "r-pentomino",
        title: "R-pentomino",
        about: "Settles into 116 cells at generation 1,103.",
        cells: "b2o$2o$bo!",
    },
    NamedPattern {
        name: "diehard",
        title: "Diehard",
        about: "Vanishes at generation 130.",
        cells: "6bo$2o$bo3b3o!",
    },
    NamedPattern {
        name: "acorn",
        title: "Acorn",
        about: "Seven cells that take 5,206 generations to settle into 633.",
        cells: "bo$3bo$2o2b3o!",
    },
    NamedPattern {
        name: "rabbits",
        title: "Rabbits",
        about: "Settles into 1,744 cells at generation 17,331.",
        cells: "o3b3o$3o2bo$bo!",
    },
    NamedPattern {
        name: "gosper-gun",
        title: "Gosper glider gun",
        about: "Sends out a glider each 30 generations.",
        cells: "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!",
    },
];

impl NamedPattern {
    pub fn to_rle(self) -> String {
        format!("#N {}\n#C {}\n{}\n", self.title, self.about, self.cells)
    }
}
