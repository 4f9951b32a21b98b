//! Gzip, round any format.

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
            // Wrapped, to tell it from the decoder's own errors.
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

/// Unpacks each member of a gzip stream in turn.
pub(crate) struct Unpacker<'a, R> {
    /// `None` at the end.
    member: Option<GzDecoder<BufReader<Counted<'a, R>>>>,
    packed: &'a Cell<u64>,
}

impl<'a, R: Read> Unpacker<'a, R> {
    /// It adds the bytes that it takes from `input` to `packed`.
    pub fn new(input: R, packed: &'a Cell<u64>) -> Self {
        let input = BufReader::with_capacity(1 << 15, Counted { inner: input, bytes: packed });
        Self { member: Some(GzDecoder::new(input)), packed }
    }

    fn unpack(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        /// Of padding and empty members.
        const MOST_IDLE_BYTES: u64 = 1 << 20;
        let most = self.packed.get() + MOST_IDLE_BYTES;
        while let Some(member) = &mut self.member {
            match member.read(bytes)? {
                0 if !bytes.is_empty() => {}
                count => return Ok(count),
            }
            let input = member.get_mut();
            let rest = input.fill_buf()?;
            // Tapes and editors add these.
            let padding = rest.iter().take_while(|byte| b"\0\r\n".contains(byte)).count();
            if self.packed.get() > most {
                return Err(io::Error::other("it goes on with nothing in it"));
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

impl<R: Read> Read for Unpacker<'_, R> {
    fn read(&mut self, bytes: &mut [u8]) -> io::Result<usize> {
        self.unpack(bytes).map_err(|error| {
            let problem = match error.kind() {
                _ if error.get_ref().is_some_and(|cause| cause.is::<Error>()) => return error,
                io::ErrorKind::UnexpectedEof => "truncated".into(),
                _ => format!("damaged: {error}"),
            };
            Error::Gzip { problem }.into()
        })
    }
}

/// Packs what `fill` writes. Text of a `limited` format is refused if it would not be unpacked.
pub(crate) fn pack(
    output: &mut dyn Write,
    limited: Option<Format>,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    // Higher levels take many times as long over RLE, and save little.
    const LEVEL: Compression = Compression::new(2);
    let packed = Cell::new(0);
    let encoder = GzEncoder::new(Counted { inner: output, bytes: &packed }, LEVEL);
    let mut packer = Packer { encoder, packed: &packed, unpacked: 0, limited };
    fill(&mut packer)?;
    Ok(packer.encoder.finish()?.flush()?)
}

struct Packer<'a, W: Write> {
    encoder: GzEncoder<W>,
    packed: &'a Cell<u64>,
    unpacked: u64,
    limited: Option<Format>,
}

impl<W: Write> Write for Packer<'_, W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(format) = self.limited
            && self.unpacked + bytes.len() as u64 > limits::unpacked_bytes(self.packed.get())
        {
            let most = limits::UNPACKED_BYTES;
            let problem =
                format!("it is too large: gzip data may unpack to {most}; use rle or pbm");
            return Err(format.unwritable(problem).into());
        }
        let count = self.encoder.write(bytes)?;
        self.unpacked += count as u64;
        Ok(count)
    }

    /// The end of the data flushes it.
    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
