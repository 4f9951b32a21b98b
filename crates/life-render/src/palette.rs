const DEAD: [u8; 3] = [13, 17, 23];
/// The gradient from a block with one live cell to a full block. Its faintest colour must stand
/// out from the dead colour.
const LIVE: [[u8; 3]; 4] = [[62, 84, 176], [30, 150, 170], [130, 215, 140], [255, 244, 184]];

const GRID: [u8; 3] = [48, 54, 66];

/// The index of the lines in [`Palette::WITH_GRID`].
pub(crate) const GRID_INDEX: u8 = 2;

/// Colours that rise evenly from dead to alive.
#[derive(Clone, Copy)]
pub(crate) struct Palette {
    /// The index of a full block, which must divide 255.
    last: u8,
    /// Whether one more index follows, for the lines between cells.
    has_grid: bool,
}

impl Palette {
    pub const TWO: Self = Self { last: 1, has_grid: false };
    pub const WITH_GRID: Self = Self { last: 1, has_grid: true };
    pub const SIXTEEN: Self = Self { last: 15, has_grid: false };
    pub const FULL: Self = Self { last: 255, has_grid: false };

    /// The bits of an index, as PNG allows them: 1, 2, 4 or 8.
    pub fn bits(self) -> u32 {
        ((self.last + u8::from(self.has_grid)).ilog2() + 1).next_power_of_two()
    }

    /// Only a shade of 0 gets the dead colour.
    pub fn index_of(self, shade: u8) -> u8 {
        shade.div_ceil(u8::MAX / self.last)
    }

    /// The red, green and blue of each index.
    pub fn to_rgb(self) -> Vec<u8> {
        let live =
            (1..=self.last).map(|index| live_colour(f32::from(index) / f32::from(self.last)));
        std::iter::once(DEAD).chain(live).chain(self.has_grid.then_some(GRID)).flatten().collect()
    }
}

fn live_colour(brightness: f32) -> [u8; 3] {
    let place = brightness * (LIVE.len() - 1) as f32;
    let stop = (place as usize).min(LIVE.len() - 2);
    std::array::from_fn(|channel| {
        let [from, to] = [stop, stop + 1].map(|stop| f32::from(LIVE[stop][channel]));
        (from + (to - from) * (place - stop as f32)).round() as u8
    })
}
