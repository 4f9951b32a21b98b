//! Writing to a pipe whose reader may stall, as a pager does, without going deaf to signals.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use crate::sys::shutdown;
use crate::term::progress;

/// Hands the bytes to a thread of its own, and waits for that.
pub(super) struct InterruptibleWriter {
    parcels: Sender<Vec<u8>>,
    receipts: Receiver<io::Result<()>>,
    is_stuck: bool,
}

impl InterruptibleWriter {
    pub fn new(mut out: impl Write + Send + 'static, is_terminal: bool) -> io::Result<Self> {
        let (parcels, to_write) = mpsc::channel::<Vec<u8>>();
        let (written, receipts) = mpsc::channel();
        std::thread::Builder::new().spawn(move || {
            to_write.into_iter().try_for_each(|parcel| {
                let mut write = || out.write_all(&parcel);
                written.send(if is_terminal { progress::above(write) } else { write() })
            })
        })?;
        Ok(Self { parcels, receipts, is_stuck: false })
    }
}

impl Write for InterruptibleWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        const PATIENCE: Duration = Duration::from_millis(200);
        if !self.is_stuck {
            self.parcels.send(bytes.to_vec()).map_err(io::Error::other)?;
        }
        while !self.is_stuck {
            match self.receipts.recv_timeout(PATIENCE) {
                Ok(receipt) => return receipt.map(|()| bytes.len()),
                Err(RecvTimeoutError::Timeout) => self.is_stuck = shutdown::check().is_err(),
                Err(RecvTimeoutError::Disconnected) => self.is_stuck = true,
            }
        }
        Err(io::ErrorKind::TimedOut.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
