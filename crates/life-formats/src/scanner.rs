//! Input as a stream of bytes, with one kind of line end and a known place.

use std::io::{self, Read};

use crate::Place;

/// How much of the input is read at once, and how much decides its format.
const HEAD_BYTES: usize = 1 << 20;

pub(crate) struct Scanner<'a> {
    input: &'a mut dyn Read,
    buffer: Vec<u8>,
    /// The next byte in `buffer`.
    position: usize,
    ended: bool,
    place: Place,
}

/// The start of the input.
#[derive(Clone, Copy)]
pub(crate) struct Head<'a> {
    pub bytes: &'a [u8],
    /// Whether that is all there is.
    pub is_whole: bool,
}

impl<'a> Head<'a> {
    pub fn lines(self) -> impl Iterator<Item = &'a [u8]> {
        self.bytes.split(|byte| matches!(byte, b'\n' | b'\r'))
    }
}

impl<'a> Scanner<'a> {
    /// Starts after the UTF-8 byte order mark, if there is one.
    pub fn new(input: &'a mut dyn Read) -> io::Result<Self> {
        let place = Place { line: 1, column: 1 };
        let mut scanner = Self { input, buffer: Vec::new(), position: 0, ended: false, place };
        if scanner.ahead(3)? == b"\xef\xbb\xbf" {
            scanner.position = 3;
        }
        Ok(scanner)
    }

    /// The place of the next byte.
    pub fn place(&self) -> Place {
        self.place
    }

    pub fn head(&mut self) -> io::Result<Head<'_>> {
        let bytes = self.ahead(HEAD_BYTES)?;
        Ok(Head { bytes, is_whole: bytes.len() < HEAD_BYTES })
    }

    /// The next `count` bytes as they stand, or as many as are left.
    #[inline]
    pub fn ahead(&mut self, count: usize) -> io::Result<&[u8]> {
        if self.buffer.len() - self.position < count && !self.ended {
            self.refill()?;
        }
        let bytes = &self.buffer[self.position..];
        Ok(&bytes[..count.min(bytes.len())])
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.drain(..self.position);
        self.position = 0;
        let count = (&mut self.input).take(HEAD_BYTES as u64).read_to_end(&mut self.buffer)?;
        self.ended = count < HEAD_BYTES;
        Ok(())
    }

    /// The next byte. LF, CR LF and CR all come as `\n`.
    #[inline]
    pub fn peek(&mut self) -> io::Result<Option<u8>> {
        Ok(self.ahead(1)?.first().map(|&byte| if byte == b'\r' { b'\n' } else { byte }))
    }

    /// Takes the byte that [`peek`](Self::peek) shows.
    #[inline]
    pub fn next(&mut self) -> io::Result<Option<u8>> {
        let byte = self.peek()?;
        if byte == Some(b'\n') {
            self.position += if self.ahead(2)? == b"\r\n" { 2 } else { 1 };
            self.place = Place { line: self.place.line + 1, column: 1 };
        } else if byte.is_some() {
            self.position += 1;
            self.place.column += 1;
        }
        Ok(byte)
    }

    #[inline]
    pub fn next_if(&mut self, wanted: impl FnOnce(u8) -> bool) -> io::Result<Option<u8>> {
        if self.peek()?.is_some_and(wanted) { self.next() } else { Ok(None) }
    }

    /// The character that begins with `first`, which has just been taken.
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

    /// Takes bytes for as long as they are `wanted`.
    #[inline]
    pub fn skip_while(&mut self, wanted: impl Fn(u8) -> bool) -> io::Result<()> {
        while self.next_if(&wanted)?.is_some() {}
        Ok(())
    }

    #[inline]
    pub fn skip_whitespace(&mut self) -> io::Result<()> {
        self.skip_while(|byte| byte.is_ascii_whitespace())
    }

    /// Takes the rest of the line, leaving its end.
    pub fn skip_line(&mut self) -> io::Result<()> {
        self.skip_while(|byte| byte != b'\n')
    }
}
