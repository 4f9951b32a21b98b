//! Which of the 3×3 cells are the middle one's neighbours.

/// The middle one of 3×3 cells, which are nine bits in reading order.
pub(super) const CENTRE: u16 = 0b000_010_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Neighborhood {
    Moore,
    Hexagonal,
    VonNeumann,
}

impl Neighborhood {
    pub const ALL: [Self; 3] = [Self::Moore, Self::Hexagonal, Self::VonNeumann];

    /// How many neighbours are alive among 3×3 cells.
    pub fn count(self, cells: u16) -> usize {
        let neighbors = match self {
            Self::Moore => 0b111_101_111,
            Self::Hexagonal => 0b110_101_011,
            Self::VonNeumann => 0b010_101_010,
        };
        (cells & neighbors).count_ones() as usize
    }

    /// The number of neighbours.
    pub fn size(self) -> usize {
        self.count(u16::MAX)
    }

    /// What follows the survivals in a rule's text.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::Moore => "",
            Self::Hexagonal => "H",
            Self::VonNeumann => "V",
        }
    }
}
