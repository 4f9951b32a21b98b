//! Pictures of boards: a line for each row and a character for each cell.
//!
//! Which characters are alive depends on which are used. Beside `X` alone, any one other is dead,
//! even `O`. That is not known until the end, so the reader builds the board both ways.

use life_core::{Board, Edges, MemoryBudget, Rect, View};

use crate::error::quoted;
use crate::matrix::{self, Cells, Spelling};
use crate::scanner::{Head, Scanner};
use crate::{Error, Format, Output, Result};

const DEAD: &str = ".^0";
const ALIVE: &str = "O*X#1";

/// The characters that a picture uses.
#[derive(Default)]
struct Palette(Vec<char>);

impl Palette {
    /// The palette of the head's rows, or `None` if they are no picture.
    fn of(head: Head) -> Option<Self> {
        let mut palette = Self::default();
        let text = String::from_utf8_lossy(head.bytes);
        let mut symbols = text.chars();
        if !head.is_whole {
            // It may be only the start of a character.
            symbols.next_back();
        }
        for symbol in symbols.filter(|symbol| !symbol.is_ascii_whitespace()) {
            if !palette.0.contains(&symbol) {
                palette.0.push(symbol);
                if palette.stranger().is_some() {
                    return None;
                }
            }
        }
        Some(palette)
    }

    /// A character that cannot be a cell, whatever others may follow.
    fn stranger(&self) -> Option<char> {
        let may_be_dead = self.0.len() == 1 || self.is_x_and_another();
        let is_stranger =
            |symbol: &char| symbol.is_control() || !may_be_dead && !is_standard(*symbol);
        self.0.iter().copied().rfind(is_stranger)
    }

    /// Adds a character, or says why the picture can no longer be read.
    fn add(&mut self, symbol: char) -> Result<(), String> {
        if self.0.contains(&symbol) {
            return Ok(());
        }
        self.0.push(symbol);
        if let Some(stranger) = self.stranger() {
            Err(not_a_cell(stranger))
        } else if !self.is_x_and_another() && self.has_any("O*") && self.has_any("X#1") {
            let symbols = quoted(self.0.iter().collect::<String>());
            Err(format!("it is ambiguous which of {symbols} are alive; use only X and ^"))
        } else {
            Ok(())
        }
    }

    fn has_any(&self, symbols: &str) -> bool {
        self.0.iter().any(|&symbol| symbols.contains(symbol))
    }

    fn is_x_and_another(&self) -> bool {
        self.0.len() <= 2 && self.has_any("X")
    }

    fn is_standard(&self) -> bool {
        self.0.iter().copied().all(is_standard)
    }
}

fn is_standard(symbol: char) -> bool {
    DEAD.contains(symbol) || ALIVE.contains(symbol)
}

pub(crate) fn recognizes(head: Head) -> bool {
    // With `O` for alive it is a `.cells` pattern, which lies on the open plane.
    let is_cells = |palette: &Palette| palette.has_any("O") && !palette.has_any("X#1");
    Palette::of(head).is_some_and(|palette| {
        palette.is_x_and_another() || palette.is_standard() && !is_cells(&palette)
    })
}

pub(crate) fn read(scanner: &mut Scanner, memory: MemoryBudget) -> Result<Board> {
    let half = MemoryBudget::bytes(memory.limit() / 2);
    let (mut only_x, mut all_live) = (Cells::new(half), Cells::new(half));
    let space_is_dead = Palette::of(scanner.head()?).is_some_and(|palette| palette.0 == ['X']);
    let mut palette = Palette::default();
    let (mut width, mut height) = (0, 0);
    let (mut x, mut y) = (0, 0);
    let mut gap = None;
    let (mut indent, mut uneven_indent) = (None, None);

    loop {
        let place = scanner.place();
        let symbol = match scanner.next()? {
            None => break,
            Some(b'\n') => {
                // Empty lines are rows only between other rows.
                (x, y, gap) = (0, if height == 0 { 0 } else { y + 1 }, None);
                continue;
            }
            Some(b' ') if space_is_dead => ' ',
            Some(b' ' | b'\t') => {
                gap = gap.or((x > 0).then_some(place));
                continue;
            }
            Some(byte) => scanner.finish_char(byte)?,
        };
        if let Some(gap) = gap {
            return Err(gap.invalid("a row of a text board has one character a cell, with no gaps"));
        }
        palette.add(symbol).map_err(|problem| place.invalid(problem))?;

        if x == 0 && *indent.get_or_insert(place.column) != place.column {
            uneven_indent = uneven_indent.or(Some(place));
        }

        let mut add = || {
            matrix::check_position(x, y)?;
            if symbol == 'X' {
                only_x.add(x, y)?;
            }
            if ALIVE.contains(symbol) { all_live.add(x, y) } else { Ok(()) }
        };
        add().map_err(|error| place.refused(error))?;
        x += 1;
        (width, height) = (width.max(x), y + 1);
    }

    if let Some(place) = uneven_indent
        && palette.0.len() == 1
        && palette.has_any(ALIVE)
    {
        Err(place.invalid("it is ambiguous whether these blanks are dead cells; write those as ^"))
    } else if palette.is_x_and_another() {
        Ok(only_x.finish(width, height)?)
    } else if palette.is_standard() {
        Ok(all_live.finish(width, height)?)
    } else {
        Err(scanner.place().invalid(not_a_cell(palette.0[0])))
    }
}

fn not_a_cell(symbol: char) -> String {
    format!("{} is not a cell; use X for alive and ^ for dead", quoted(symbol.to_string()))
}

pub(crate) fn write(out: &mut Output, board: View) -> Result<()> {
    let format = Format::Text;
    // An empty file would not open again.
    let bounds = match board.bounds() {
        bounds if !bounds.is_empty() => bounds,
        _ if board.edges() == Edges::Open => Rect::new(0, 0, 1, 1),
        _ => return Err(Error::side_of_zero(format)),
    };
    let spelling =
        Spelling { format, board: ["", ""], row: ["", "\n"], separator: "", dead: "^", alive: "X" };
    matrix::write(out, board, bounds, &spelling)
}
