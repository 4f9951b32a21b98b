//! Boards as people paste them: inside a wrapper that belongs to no format.
//!
//! ````text
//! > x = 3, y = 3       ```         Start:
//! > bo$2bo$3o!         .O.         2 3
//!                      ..O         .X.
//!                      ```         ..X
//! ````
//!
//! [`Unwrapped`] removes one wrapper as the text streams through. Detection then starts again on
//! what is left, so any wrapper works with any format, and with the other wrappers.

mod line;
mod size;

use std::io::{self, Read};

use line::{Action, LINE_START_BYTES};
pub(crate) use line::{is_fence, is_title};
pub(crate) use size::SizedRows;

use crate::Result;
use crate::shared::context::ReadContext;
use crate::shared::scanner::{Head, Scanner, is_line_end, until};

/// What web pages put in place of a space, and the invisible characters that they add.
const ODD_SPACES: [(&str, &[u8]); 7] = [
    ("\u{a0}", b" "),
    ("\u{2007}", b" "),
    ("\u{2009}", b" "),
    ("\u{202f}", b" "),
    ("\u{ad}", b""),
    ("\u{200b}", b""),
    ("\u{feff}", b""),
];

pub(crate) enum Wrapper {
    /// No-break and zero-width spaces: the [`ODD_SPACES`].
    OddSpaces,
    /// `>` before each line, as in a reply, or Python's `>>>` and the `...` that continues it.
    Quote { is_after_a_prompt: bool },
    /// A Markdown or BBCode code block, with any text around it. Holds the number of fences seen.
    Fence(u32),
    /// Titles and a size above the rows, and notes below them.
    Size(Box<SizedRows>),
}

impl Wrapper {
    pub const QUOTE: Self = Self::Quote { is_after_a_prompt: false };

    /// Records what removing this wrapper leaves out of the pattern.
    pub fn record_in(&self, context: &mut ReadContext) {
        match self {
            Self::OddSpaces => {}
            Self::Quote { .. } | Self::Fence(_) => context.leave_out_prose(),
            Self::Size(_) => context.leave_out("the size above the rows"),
        }
    }

    fn action_for(&mut self, scanner: &mut Scanner) -> Result<Action> {
        let place = scanner.place();
        let line = until(scanner.ahead(LINE_START_BYTES)?, is_line_end);
        Ok(match self {
            Self::OddSpaces => Action::KeepFrom(0),
            Self::Quote { is_after_a_prompt: true } if line.starts_with(b"... ") => {
                Action::KeepFrom("... ".len())
            }
            Self::Quote { is_after_a_prompt } => {
                *is_after_a_prompt = line.starts_with(b">>> ");
                Action::KeepFrom(quote_length(line))
            }
            Self::Fence(2) if is_fence(line) => return Err(place.invalid(TWO_BLOCKS)),
            Self::Fence(passed) if is_fence(line) => {
                *passed += 1;
                let start = row_after_fence(line).filter(|_| *passed == 1);
                start.map_or(Action::Clear, Action::KeepFrom)
            }
            Self::Fence(1) => Action::KeepFrom(0),
            Self::Fence(_) => Action::Clear,
            Self::Size(rows) => rows.action_for(line),
        })
    }
}

const FENCE: &[u8] = b"```";
const TWO_BLOCKS: &str = "there is more than one block of code; keep only the board";

/// Whether a line that is not a comment has one of the [`ODD_SPACES`].
pub(crate) fn has_odd_spaces(head: Head) -> bool {
    let has_one = |line: &[u8]| (0..line.len()).any(|at| odd_space(&line[at..]).is_some());
    let mut lines = head.trimmed_lines().filter(|line| !matches!(line, [b'#' | b'!', ..]));
    !head.bytes.is_ascii() && lines.any(|line| !line.is_ascii() && has_one(line))
}

fn odd_space(bytes: &[u8]) -> Option<(&'static str, &'static [u8])> {
    ODD_SPACES.into_iter().find(|(odd, _)| bytes.starts_with(odd.as_bytes()))
}

pub(crate) fn is_quoted(head: Head) -> bool {
    head.lines().any(|line| quote_length(line) > 0)
}

/// The length of a prefix like `> > `. It ends after one space, since more may be dead cells.
fn quote_length(line: &[u8]) -> usize {
    let prefix = line.iter().take_while(|byte| b"> ".contains(byte)).count();
    let last_mark = line[..prefix].iter().rposition(|&byte| byte == b'>');
    last_mark.map_or(0, |last| prefix.min(last + 2))
}

/// Where the board begins on the line of an opening fence, as people type it in a chat. `None` if
/// nothing follows the fence but the name of a language.
fn row_after_fence(line: &[u8]) -> Option<usize> {
    let text = line.trim_ascii_start().strip_prefix(FENCE)?;
    let rest = text.trim_ascii();
    let is_a_name = rest.first().is_some_and(u8::is_ascii_alphabetic)
        && rest.iter().all(|byte| byte.is_ascii_alphanumeric() || b"+#-_".contains(byte))
        && is_title(rest);
    (!is_a_name && !matches!(rest, [] | [b'`', ..])).then_some(line.len() - text.len())
}

/// Whether rows of `X` are inside a quote or a fence, whose characters could be read as dead cells.
pub(crate) fn wraps_plaintext(head: Head) -> bool {
    let mut rows = head.trimmed_lines();
    let Some(first) = rows.clone().next() else { return false };
    let has_no_mark = |row: &[u8]| match first[0] {
        b'>' => !row[quote_length(row)..].contains(&b'>'),
        mark => is_fence(row) || !row.strip_suffix(FENCE).unwrap_or(row).contains(&mark),
    };
    let is_a_whole_row =
        |row: &[u8]| row.len() == first.len() && !row.iter().any(u8::is_ascii_whitespace);
    (first[0] == b'>' || is_fence(first))
        && rows.clone().all(has_no_mark)
        && !rows.all(is_a_whole_row)
}

/// The text inside a wrapper.
pub(crate) struct Unwrapped<'s, 'a> {
    scanner: &'s mut Scanner<'a>,
    wrapper: &'s mut Wrapper,
    is_at_line_start: bool,
}

impl<'s, 'a> Unwrapped<'s, 'a> {
    pub fn new(scanner: &'s mut Scanner<'a>, wrapper: &'s mut Wrapper) -> Self {
        Self { scanner, wrapper, is_at_line_start: true }
    }
}

impl Read for Unwrapped<'_, '_> {
    /// Returns at most the rest of the current line.
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let Self { scanner, wrapper, is_at_line_start } = self;
        while !out.is_empty() && scanner.peek()?.is_some() {
            if *is_at_line_start {
                match wrapper.action_for(scanner)? {
                    Action::KeepFrom(start) => scanner.skip(start),
                    Action::Clear => scanner.skip_line()?,
                    Action::Stop => break,
                }
            }
            *is_at_line_start = scanner.next_if(|byte| byte == b'\n')?.is_some();
            if *is_at_line_start {
                return b"\n".as_slice().read(out);
            }

            let ahead = scanner.ahead(LINE_START_BYTES)?;
            if matches!(wrapper, Wrapper::Fence(1)) && ahead.starts_with(FENCE) {
                // The closing fence is on the line of the last row.
                **wrapper = Wrapper::Fence(2);
                scanner.skip_line()?;
                continue;
            }
            let is_cleaning = matches!(wrapper, Wrapper::OddSpaces);
            let (taken, given) = match odd_space(ahead).filter(|_| is_cleaning) {
                Some((odd, mut plain)) => (odd.len(), plain.read(out)?),
                None => {
                    let ends = |&byte: &u8| is_line_end(byte) || byte == b'`' || !byte.is_ascii();
                    let length =
                        ahead.iter().skip(1).position(ends).map_or(ahead.len(), |at| at + 1);
                    let given = (&ahead[..length]).read(out)?;
                    (given, given)
                }
            };
            scanner.skip(taken);
            if given > 0 {
                // The inner scanner enforces the limit on text with no cells, so this one need not.
                scanner.mark_progress();
                return Ok(given);
            }
        }
        Ok(0)
    }
}
