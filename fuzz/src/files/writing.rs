//! Decodes an input into a board, a format, a style and comments, and checks the round trip.

use arbitrary::{Result, Unstructured};
use life_formats::{Format, Separator, WriteOptions};

use super::round_trip::assert_round_trip;
use crate::choose;
use crate::spec::{BoardSpec, Sizes};

/// Writes and reads the board that these bytes describe. It is printed first if `SHOW_CASE` is set.
pub fn check_writer(bytes: &[u8]) {
    let case = case(Unstructured::new(bytes)).unwrap();
    crate::show(&case);
    let (spec, options) = case;
    assert_round_trip(&spec.board(), &options);
}

fn case(mut input: Unstructured) -> Result<(BoardSpec, WriteOptions)> {
    use Separator::{Bar, Comma, Semicolon, Space, Tab};

    let mut options = WriteOptions::new(*input.choose(Format::ALL)?);
    let style = &mut options.style;
    style.gzip = choose::one_in(&mut input, 8)?;
    (style.booleans, style.plain_pbm) = input.arbitrary()?;
    style.separator = *input.choose(&[Comma, Semicolon, Tab, Space, Bar])?;
    let spec = BoardSpec::choose(&mut input, Sizes { finite_area: 14, open_side: 63 })?;

    // The rest is text, so that the fuzzer can paste in the words that the readers look for.
    let text = String::from_utf8_lossy(input.take_rest());
    let mut fields = text.split('~').map(String::from);
    let metadata = &mut options.metadata;
    metadata.name = fields.next().filter(|name| !name.is_empty());
    metadata.author = fields.next().filter(|author| !author.is_empty());
    metadata.comments = fields.collect();
    Ok((spec, options))
}
