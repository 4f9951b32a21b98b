use std::fmt;

use super::Edges;
use crate::MAX_SIDE;

/// A grid other than a rectangle with dead edges, a plain torus and the open plane. It includes the
/// size of the board. Parse it as [`Edges`], from Golly's notation:
///
/// | Text | Grid |
/// |---|---|
/// | `T0,30`, `T40,0` | A tube: one pair of sides is joined, and the other axis has no end |
/// | `P0,30`, `P40,0` | A strip: one pair of sides is dead, and the other axis has no end |
/// | `T40+5,30`, `T40,30-5` | A torus whose top and bottom, or left and right, meet with a shift |
/// | `K40*,30`, `K40,30*+1` | A Klein bottle: the sides with a star meet in reverse |
/// | `C40,30` | A cross-surface: both pairs of sides meet in reverse |
/// | `S40` | A sphere: the top meets the left, and the bottom meets the right |
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Surface {
    kind: Kind,
    /// 0 along an axis that has no end.
    width: u32,
    height: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Tube,
    Strip,
    /// A cell that crosses a side along this axis moves by the shift along it.
    ShiftedTorus(Axis, i32),
    /// The sides along this axis are reversed, and shifted by 0 or 1.
    KleinBottle(Axis, i32),
    CrossSurface,
    Sphere,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Axis {
    X,
    Y,
}

impl Surface {
    /// The edges in their simplest form, or `None` if there is no such grid. Only a tube or a strip
    /// has a side of 0.
    pub(super) fn edges(kind: Kind, width: u64, height: u64) -> Option<Edges> {
        let endless_axes = usize::from(width == 0) + usize::from(height == 0);
        if width.max(height) > MAX_SIDE
            || endless_axes != usize::from(matches!(kind, Kind::Tube | Kind::Strip))
            || kind == Kind::Sphere && width != height
        {
            return None;
        }
        let side = |axis| if axis == Axis::X { width as i64 } else { height as i64 };
        let kind = match kind {
            Kind::ShiftedTorus(axis, shift) => match i64::from(shift) % side(axis) {
                0 => return Some(Edges::Wrap),
                shift => Kind::ShiftedTorus(axis, shift as i32),
            },
            // Any other shift gives the same surface as one of these two.
            Kind::KleinBottle(axis, shift) => {
                let is_shifted = side(axis) % 2 == 0 && i64::from(shift) % side(axis) != 0;
                Kind::KleinBottle(axis, is_shifted.into())
            }
            kind => kind,
        };
        Some(Edges::Surface(Self { kind, width: width as u32, height: height as u32 }))
    }

    /// The width and the height. That of an axis with no end is 0.
    pub fn size(self) -> (u64, u64) {
        (self.width.into(), self.height.into())
    }

    pub(super) fn resized(self, width: u64, height: u64) -> Option<Edges> {
        let side = |old, new| if old == 0 { 0 } else { new };
        Self::edges(self.kind, side(self.width, width), side(self.height, height))
    }

    pub(super) fn along_axes(self) -> Option<[Edges; 2]> {
        let sides = match self.kind {
            Kind::Tube => Edges::Wrap,
            Kind::Strip => Edges::Dead,
            _ => return None,
        };
        Some([self.width, self.height].map(|side| if side == 0 { Edges::Open } else { sides }))
    }

    /// [`Edges::locate`] on a finite surface whose top-left is (0, 0).
    pub(super) fn locate(self, x: i64, y: i64) -> (i64, i64) {
        let (width, height) = (i64::from(self.width), i64::from(self.height));
        // Each is -1 or 1 beyond a side, and 0 between the two.
        let beyond = |at: i64, side: i64| i64::from(at >= side) - i64::from(at < 0);
        let (across, down) = (beyond(x, width), beyond(y, height));
        let (x, y) = match self.kind {
            Kind::CrossSurface | Kind::Sphere if across != 0 && down != 0 => (x - across, y - down),
            Kind::CrossSurface if down != 0 => (width - 1 - x, y),
            Kind::CrossSurface if across != 0 => (x, height - 1 - y),
            Kind::Sphere if down != 0 => (y - down, x),
            Kind::Sphere if across != 0 => (y, x - across),
            Kind::KleinBottle(Axis::X, shift) if down != 0 => (width - 1 - x - shift as i64, y),
            Kind::KleinBottle(Axis::Y, shift) if across != 0 => (x, height - 1 - y - shift as i64),
            Kind::ShiftedTorus(Axis::X, shift) => (x + down * shift as i64, y),
            Kind::ShiftedTorus(Axis::Y, shift) => (x, y + across * shift as i64),
            _ => (x, y),
        };
        (x.rem_euclid(width), y.rem_euclid(height))
    }
}

/// Writes what Golly does after the colon, such as `K40*,30` or `T0,68`.
impl fmt::Display for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { kind, width, height } = *self;
        let [after_width, after_height] = [Axis::X, Axis::Y].map(|axis| match kind {
            Kind::ShiftedTorus(along, shift) if along == axis => format!("{shift:+}"),
            Kind::KleinBottle(along, 0) if along == axis => "*".into(),
            Kind::KleinBottle(along, shift) if along == axis => format!("*{shift:+}"),
            _ => String::new(),
        });
        let letter = match kind {
            Kind::Tube | Kind::ShiftedTorus(..) => 'T',
            Kind::Strip => 'P',
            Kind::KleinBottle(..) => 'K',
            Kind::CrossSurface => 'C',
            Kind::Sphere => return f.pad(&format!("S{width}")),
        };
        f.pad(&format!("{letter}{width}{after_width},{height}{after_height}"))
    }
}

impl fmt::Debug for Surface {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
