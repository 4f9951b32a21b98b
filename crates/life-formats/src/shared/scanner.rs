//! Buffered input that normalises line ends, tracks the line and column, and enforces size limits.

use std::cell::Cell;
use std::io::{self, Read};

use crate::shared::limits::{self, GIB, LINE_BYTES, MIB};
use crate::{Place, Result};

/// How much of the input is read at once, and how much decides its format.
const HEAD_BYTES: usize = 1 << 20;

pub(crate) struct Scanner<'a> {
    input: &'a mut dyn Read,
    /// If the input is gzipped, how many compressed bytes have been read.
    compressed: Option<&'a Cell<u64>>,
    buffer: Vec<u8>,
    /// The next byte in `buffer`.
    position: usize,
    ended: bool,
    /// The bytes that came before `buffer`.
    dropped: u64,
    line: u64,
    /// The offsets at which the line began, and at which a cell was last seen.
    line_start: u64,
    last_cell: u64,
    /// The head extends at least to this offset.
    head_end: u64,
}

/// The start of the input, usually its first MiB. Formats are detected from the head alone.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub bytes: &'a [u8],
    /// Whether the input ends here.
    pub is_whole: bool,
}

impl<'a> Head<'a> {
    /// CR LF gives an empty line too.
    pub fn lines(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.bytes.split(|&byte| is_line_end(byte))
    }

    /// Each line, with the offset of its first byte.
    pub fn lines_with_offsets(self) -> impl Iterator<Item = (usize, &'a [u8])> + Clone {
        self.lines().scan(0, |next, line| {
            let offset = std::mem::replace(next, *next + line.len() + 1);
            Some((offset, line))
        })
    }

    /// The lines that are not blank, trimmed of whitespace.
    pub fn trimmed_lines(self) -> impl Iterator<Item = &'a [u8]> + Clone {
        self.lines().map(<[u8]>::trim_ascii).filter(|line| !line.is_empty())
    }
}

pub(crate) fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// The bytes before the first one for which `is_end` holds, or all of them.
#[inline]
pub(crate) fn until(bytes: &[u8], is_end: impl Fn(u8) -> bool) -> &[u8] {
    &bytes[..bytes.iter().position(|&byte| is_end(byte)).unwrap_or(bytes.len())]
}

/// Whether `bytes` begin with `prefix`, in any case.
pub(crate) fn starts_with_nocase(bytes: &[u8], prefix: &str) -> bool {
    bytes.get(..prefix.len()).is_some_and(|start| start.eq_ignore_ascii_case(prefix.as_bytes()))
}

fn no_cells_message() -> String {
    format!("it goes on for over {} MiB with no cell", limits::BYTES_WITHOUT_CELLS / MIB)
}

impl<'a> Scanner<'a> {
    /// The input begins on this `line` of the file.
    pub fn new(input: &'a mut dyn Read, compressed: Option<&'a Cell<u64>>, line: u64) -> Self {
        Self {
            input,
            compressed,
            buffer: Vec::new(),
            position: 0,
            ended: false,
            dropped: 0,
            line,
            line_start: 0,
            last_cell: 0,
            head_end: 0,
        }
    }

    /// The place of the next byte.
    pub fn place(&self) -> Place {
        Place { line: self.line, column: self.offset() - self.line_start + 1 }
    }

    /// The number of bytes consumed.
    pub fn offset(&self) -> u64 {
        self.dropped + self.position as u64
    }

    /// Records that a cell was read, which restarts the count for [`limits::BYTES_WITHOUT_CELLS`].
    pub fn mark_progress(&mut self) {
        self.last_cell = self.offset();
    }

    pub fn head(&mut self) -> io::Result<Head<'_>> {
        let length = HEAD_BYTES.max(self.head_end.saturating_sub(self.offset()) as usize);
        let bytes = self.ahead(length)?;
        Ok(Head { bytes, is_whole: bytes.len() < length })
    }

    /// The next `count` raw bytes, without consuming them, or as many as are left.
    #[inline]
    pub fn ahead(&mut self, count: usize) -> io::Result<&[u8]> {
        if self.buffered().len() < count && !self.ended {
            self.refill()?;
        }
        let bytes = self.buffered();
        Ok(&bytes[..count.min(bytes.len())])
    }

    /// The unconsumed bytes in the buffer, for fast paths. There may be none.
    #[inline]
    pub fn buffered(&self) -> &[u8] {
        &self.buffer[self.position..]
    }

    /// Consumes `count` buffered bytes, which must not include a line end.
    #[inline]
    pub fn skip(&mut self, count: usize) {
        self.position += count;
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        if let Some(problem) = self.exceeded_limit() {
            return Err(self.place().too_large(problem).into());
        }
        self.dropped = self.offset();
        self.buffer.drain(..std::mem::take(&mut self.position));
        let count = (&mut self.input).take(HEAD_BYTES as u64).read_to_end(&mut self.buffer)?;
        self.ended = count < HEAD_BYTES;
        Ok(())
    }

    fn exceeded_limit(&self) -> Option<String> {
        let offset = self.offset();
        let gzip_limit = self.compressed.map(|bytes| limits::decompressed_bytes(bytes.get()));
        if offset - self.last_cell > limits::BYTES_WITHOUT_CELLS {
            Some(no_cells_message())
        } else if gzip_limit.is_some_and(|limit| offset > limit) {
            let max = limits::DECOMPRESSED_BYTES_IN_WORDS;
            Some(format!(
                "the gzip data unpacks to over {max}; if that is expected, unpack it first"
            ))
        } else {
            (offset > limits::TEXT_BYTES).then(|| format!("over {} GiB", limits::TEXT_BYTES / GIB))
        }
    }

    /// The next byte. Every kind of line end comes as `\n`.
    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().map(|&byte| if byte == b'\r' { b'\n' } else { byte }))
    }

    /// Consumes the byte that [`peek`](Self::peek) returns.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<u8>> {
        let byte = self.peek()?;
        if byte == Some(b'\n') {
            self.position += match self.ahead(3)? {
                // A CR LF file that was written in text mode on Windows.
                b"\r\r\n" => 3,
                [b'\r', b'\n', ..] => 2,
                _ => 1,
            };
            (self.line, self.line_start) = (self.line + 1, self.offset());
        } else if byte.is_some() {
            self.position += 1;
        }
        Ok(byte)
    }

    #[inline]
    pub fn next_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> io::Result<Option<u8>> {
        if self.peek()?.is_some_and(wanted) { self.next() } else { Ok(None) }
    }

    /// Consumes the rest of the UTF-8 character whose `first` byte was just consumed.
    pub fn finish_char(&mut self, first: u8) -> io::Result<char> {
        let (mut bytes, mut length) = ([first; 4], 1);
        while length < first.leading_ones().min(4) as usize
            && let Some(byte) = self.next_if(|byte| byte.leading_ones() == 1)?
        {
            bytes[length] = byte;
            length += 1;
        }
        let text = str::from_utf8(&bytes[..length]).unwrap_or_default();
        Ok(text.chars().next().unwrap_or(char::REPLACEMENT_CHARACTER))
    }

    /// Consumes bytes for as long as they are `wanted`.
    #[inline]
    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<()> {
        while self.next_if(&wanted)?.is_some() {}
        Ok(())
    }

    #[inline]
    pub fn skip_whitespace(&mut self) -> io::Result<()> {
        self.skip_while(|byte| byte.is_ascii_whitespace())
    }

    /// Consumes the rest of the line, but not its line end.
    pub fn skip_line(&mut self) -> io::Result<()> {
        self.skip_while(|byte| byte != b'\n')
    }

    /// Makes the head long enough to show what follows the leading whitespace. Only empty lines
    /// are consumed, since spaces and tabs may be dead cells.
    pub fn extend_head_past_whitespace(&mut self) -> Result<()> {
        self.skip_while(|byte| byte == b'\n')?;
        let mut blank = 0;
        loop {
            let Head { bytes, is_whole } = self.head()?;
            let rest = bytes[blank..].trim_ascii_start();
            blank = bytes.len() - rest.len();
            if is_whole || rest.len() > HEAD_BYTES / 2 {
                return Ok(());
            } else if blank as u64 > limits::BYTES_WITHOUT_CELLS {
                return Err(self.place().too_large(no_cells_message()));
            }
            self.head_end = self.offset() + (blank + HEAD_BYTES) as u64;
        }
    }

    /// Consumes this many bytes, which may include line ends.
    pub fn skip_text(&mut self, count: usize) -> io::Result<()> {
        let end = self.offset() + count as u64;
        while self.offset() < end && self.next()?.is_some() {}
        Ok(())
    }

    /// Consumes and returns the rest of a line of at most [`LINE_BYTES`], but not its line end.
    #[inline]
    pub fn short_line(&mut self) -> Result<&[u8]> {
        let length = until(self.ahead(LINE_BYTES + 1)?, is_line_end).len();
        if length > LINE_BYTES {
            return Err(self.place().line_too_long());
        }
        self.position += length;
        Ok(self.buffer[self.position - length..self.position].trim_ascii_end())
    }

    /// Fills `bytes` with binary data, to which the limits on text do not apply. Returns how many
    /// bytes were read.
    pub fn read_binary(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        let mut filled = self.buffered().read(bytes)?;
        self.position += filled;
        while filled < bytes.len() && !self.ended {
            match self.input.read(&mut bytes[filled..]) {
                Ok(0) => self.ended = true,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => filled += count?,
            }
        }
        Ok(filled)
    }

    /// Consumes the rest of the input.
    pub fn skip_to_end(&mut self) -> io::Result<()> {
        while !self.ahead(1)?.is_empty() {
            self.position = self.buffer.len();
        }
        Ok(())
    }
}
