use std::cell::Cell;
use std::io::{self, BufRead, BufReader, Read, Write};

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use crate::shared::limits;
use crate::{Error, Format, Result};

pub(crate) const MAGIC: &[u8] = b"\x1f\x8b";

/// A reader or a writer that counts the bytes that pass through it.
struct Counted<'a, T> {
    inner: T,
    bytes: &'a Cell<u64>,
}

impl<T> Counted<'_, T> {
    fn count(&self, bytes: usize) -> usize {
        self.bytes.set(self.bytes.get() + bytes as u64);
        bytes
    }
}

impl<R: Read> Read for Counted<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        match self.inner.read(bytes) {
            Ok(count) => Ok(self.count(count)),
            // Wrapped, to distinguish it from the decoder's own errors.
            Err(error) => Err(io::Error::new(error.kind(), Error::Io(error))),
        }
    }
}

impl<W: Write> Write for Counted<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).map(|count| self.count(count))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush()
    }
}

/// Decompresses each member of a gzip stream in turn.
pub(crate) struct Decompressor<'a, R> {
    /// `None` at the end.
    member: Option<GzDecoder<BufReader<Counted<'a, R>>>>,
    compressed: &'a Cell<u64>,
}

impl<'a, R: Read> Decompressor<'a, R> {
    /// Counts the bytes read from `input` in `compressed`.
    pub fn new(input: R, compressed: &'a Cell<u64>) -> Self {
        let input = BufReader::with_capacity(1 << 15, Counted { inner: input, bytes: compressed });
        Self { member: Some(GzDecoder::new(input)), compressed }
    }

    fn decompress(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        /// The limit on consecutive padding and empty members.
        const MAX_FILLER_BYTES: u64 = 1 << 20;
        let max = self.compressed.get() + MAX_FILLER_BYTES;
        while let Some(member) = &mut self.member {
            match member.read(bytes)? {
                0 if !bytes.is_empty() => {}
                count => return Ok(count),
            }
            let input = member.get_mut();
            let rest = input.fill_buf()?;
            // Tape archivers and editors append these bytes.
            let padding = rest.iter().take_while(|byte| b"\0\r\n".contains(byte)).count();
            if self.compressed.get() > max {
                return Err(io::Error::other("over 1 MiB of padding or empty members"));
            } else if padding > 0 {
                input.consume(padding);
            } else if rest.is_empty() {
                self.member = None;
            } else {
                self.member = self.member.take().map(|member| GzDecoder::new(member.into_inner()));
            }
        }
        Ok(0)
    }
}

impl<R: Read> Read for Decompressor<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.decompress(bytes).map_err(|error| {
            let problem = match error.kind() {
                _ if error.get_ref().is_some_and(|cause| cause.is::<Error>()) => return error,
                io::ErrorKind::UnexpectedEof => "truncated".into(),
                _ => format!("damaged: {error}"),
            };
            Error::Gzip { problem }.into()
        })
    }
}

/// Compresses what `fill` writes. With a `limited_format`, fails if the output would exceed the
/// reader's limit on decompressed text.
pub(crate) fn compress(
    output: &mut dyn Write,
    limited_format: Option<Format>,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    // Higher levels take many times as long over RLE, and save little.
    const LEVEL: Compression = Compression::new(2);
    let compressed = Cell::new(0);
    let encoder = GzEncoder::new(Counted { inner: output, bytes: &compressed }, LEVEL);
    let mut compressor = Compressor { encoder, uncompressed: 0, limited_format };
    fill(&mut compressor)?;
    Ok(compressor.encoder.finish()?.flush()?)
}

struct Compressor<'a, W: Write> {
    encoder: GzEncoder<Counted<'a, W>>,
    uncompressed: u64,
    limited_format: Option<Format>,
}

impl<W: Write> Write for Compressor<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let limit = limits::decompressed_bytes(self.encoder.get_ref().bytes.get());
        if let Some(format) = self.limited_format
            && self.uncompressed + bytes.len() as u64 > limit
        {
            let max = limits::DECOMPRESSED_BYTES_IN_WORDS;
            let problem = format!("it is too large: gzip data may unpack to {max}; use rle or pbm");
            return Err(format.unwritable(problem).into());
        }
        let count = self.encoder.write(bytes)?;
        self.uncompressed += count as u64;
        Ok(count)
    }

    /// Does nothing: [`compress`] flushes once, at the end.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
