//! The magic number, comments and size at the top of a PBM file.

use life_core::Rect;

use crate::shared::comments::Comments;
use crate::shared::limits;
use crate::shared::scanner::{Scanner, until};
use crate::{Error, Place, Result};

pub(super) struct Header {
    pub is_plain: bool,
    pub width: u64,
    pub height: u64,
}

impl Header {
    /// Reads up to the whitespace that follows the height.
    pub fn read(scanner: &mut Scanner, comments: &mut Comments) -> Result<Self> {
        scanner.skip_whitespace()?;
        let place = scanner.place();
        let is_plain = match scanner.ahead(2)? {
            [b'P' | b'p', kind @ (b'1' | b'4')] => *kind == b'1',
            other => return Err(place.expected("P1 or P4", other)),
        };
        scanner.skip(2);

        let width = read_side(scanner, comments, "the width")?;
        let height = read_side(scanner, comments, "the height")?;
        let place = scanner.place();
        Rect::new(0, 0, width, height).check_sides().map_err(|error| place.board_error(error))?;
        if width * height > limits::PBM_CELLS {
            let max = limits::PBM_CELLS.ilog2();
            return Err(place.too_large(format!("{width}x{height} is over 2^{max} cells")));
        }
        if scanner.peek()? == Some(b'#') {
            comments.read_and_keep(scanner)?;
        }
        Ok(Self { is_plain, width, height })
    }

    pub fn row_bytes(&self) -> u64 {
        self.width.div_ceil(8)
    }

    pub fn too_few_rows(&self, place: Place, rows: u64) -> Error {
        place.truncated(format!("it has only {rows} of its {} rows", self.height))
    }

    pub fn too_much_data(&self, place: Place) -> Error {
        place.invalid(format!("there is more data than {}x{} cells take", self.width, self.height))
    }
}

pub(super) fn skip_blanks(scanner: &mut Scanner, comments: &mut Comments) -> Result<()> {
    scanner.skip_whitespace()?;
    while scanner.peek()? == Some(b'#') {
        comments.read_and_keep(scanner)?;
        scanner.skip_whitespace()?;
    }
    Ok(())
}

fn read_side(scanner: &mut Scanner, comments: &mut Comments, name: &str) -> Result<u64> {
    const MAX_BYTES: usize = 64;
    skip_blanks(scanner, comments)?;
    let (place, ahead) = (scanner.place(), scanner.ahead(MAX_BYTES)?);
    if ahead.is_empty() {
        return Err(place.truncated(format!("{name} is missing")));
    }
    let length = until(ahead, |byte| byte.is_ascii_whitespace() || byte == b'#').len();
    let side = place.parse_number(&ahead[..length], name)?;
    scanner.skip(length);
    Ok(side)
}
