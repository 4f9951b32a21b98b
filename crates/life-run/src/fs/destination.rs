use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::atomic_file::AtomicFile;
use super::durable::write_and_sync;
use super::paths::{folder_of, follow_links, is_descriptor, names_stdout};
use crate::sys::shutdown;

/// A place to write to: standard output, a pipe or device, or a file.
#[derive(Clone)]
pub struct Destination {
    /// The path as the user gave it.
    pub path: PathBuf,
    pub kind: DestinationKind,
    pub is_terminal: bool,
}

#[derive(Clone, PartialEq, Eq)]
pub enum DestinationKind {
    Stdout,
    /// A pipe, a device or an open descriptor, which cannot be replaced.
    Stream(PathBuf),
    /// A file, or the place for a new one. Any symbolic links to it have been followed.
    File(PathBuf),
}

/// What a write does if a stop signal is received.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum OnSignal {
    /// It goes on, as the saving of a checkpoint must.
    Continue,
    /// It fails and leaves a file untouched. Once it has succeeded, the run ignores signals, so
    /// this is only for a run's last output.
    Cancel,
}

impl Destination {
    /// Finds out what `path` is, and checks that it can be written, without changing it.
    pub fn check(path: &Path) -> Result<Self> {
        let (kind, is_terminal) = inspect(path).with_context(|| cannot_write(path))?;
        Ok(Self { path: path.into(), kind, is_terminal })
    }

    /// The start of any error message about it.
    pub fn error_context(&self) -> String {
        cannot_write(&self.path)
    }

    /// The file that writing replaces, unless this is a stream.
    pub fn file(&self) -> Option<&Path> {
        if let DestinationKind::File(path) = &self.kind { Some(path) } else { None }
    }

    /// Whether this is standard output, or the file that it is redirected to.
    pub fn is_stdout(&self) -> bool {
        self.kind == DestinationKind::Stdout || self.is_open_as(io::stdout())
    }

    /// Whether this is the file that a standard stream is redirected to.
    #[cfg(unix)]
    pub fn is_open_as(&self, stream: impl std::os::fd::AsFd) -> bool {
        let identity = |stat: rustix::fs::Stat| (stat.st_dev, stat.st_ino);
        let own = self.file().and_then(|path| rustix::fs::stat(path).ok());
        own.is_some_and(|own| Ok(identity(own)) == rustix::fs::fstat(stream).map(identity))
    }

    #[cfg(not(unix))]
    pub fn is_open_as<T>(&self, _: T) -> bool {
        false
    }

    /// Whether writing here replaces the file that `path` leads to.
    pub fn replaces(&self, path: &Path) -> bool {
        let resolve = |path: &Path| {
            let path = follow_links(path).ok()?;
            Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
        };
        self.file().and_then(resolve).is_some_and(|own| Some(own) == resolve(path))
    }

    /// Whether writing into this file, in place, changes the one that `path` leads to. Unlike
    /// [`replaces`](Self::replaces), that is true of a hard link too.
    pub fn shares_data_with(&self, path: &Path) -> bool {
        // `is_same_file` opens the path, which would block if that is a named pipe.
        let is_same = |own| path.is_file() && same_file::is_same_file(own, path).unwrap_or(false);
        self.replaces(path) || self.file().is_some_and(is_same)
    }

    /// Writes what `fill` writes. A file is replaced only if `fill` succeeds.
    pub fn write(
        &self,
        on_signal: OnSignal,
        fill: impl FnOnce(&mut dyn Write) -> Result<()>,
    ) -> Result<()> {
        let fill = |out: &mut dyn Write| {
            let mut out = CheckedWriter { out, on_signal, first_error: None };
            let outcome = fill(&mut out).and_then(|()| Ok(out.flush()?));
            out.first_error.map_or(outcome, |error| Err(error.into()))
        };
        let write = || -> Result<()> {
            match &self.kind {
                DestinationKind::Stdout => fill(&mut io::stdout())?,
                DestinationKind::Stream(path) => {
                    fill(&mut File::options().append(true).open(path)?)?
                }
                DestinationKind::File(path) => {
                    let temp = AtomicFile::new(path)?;
                    write_and_sync(&temp.file, fill)?;
                    return Ok(on_signal.commit().and_then(|()| temp.persist())?);
                }
            }
            Ok(on_signal.commit()?)
        };
        write().with_context(|| self.error_context())
    }
}

impl OnSignal {
    /// Call it when all is written, and before a file is replaced.
    pub(crate) fn commit(self) -> io::Result<()> {
        if self == Self::Cancel { shutdown::commit() } else { Ok(()) }
    }
}

/// Checks for a signal before each write. It also keeps the first error, because an encoder may
/// hide an error's kind, or the error itself.
struct CheckedWriter<'a> {
    out: &'a mut dyn Write,
    on_signal: OnSignal,
    first_error: Option<io::Error>,
}

impl CheckedWriter<'_> {
    fn attempt(&mut self, work: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
        let check = if self.on_signal == OnSignal::Cancel { shutdown::check() } else { Ok(()) };
        check.and_then(|()| work(self.out)).map_err(|error| {
            let kind = error.kind();
            self.first_error.get_or_insert(error);
            kind.into()
        })
    }
}

impl Write for CheckedWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

fn cannot_write(path: &Path) -> String {
    let name =
        if path == Path::new("-") { "standard output".into() } else { path.to_string_lossy() };
    format!("cannot write {name}")
}

/// What kind of destination `path` is, and whether it is a terminal.
fn inspect(path: &Path) -> io::Result<(DestinationKind, bool)> {
    let stdout = || Ok((DestinationKind::Stdout, io::stdout().is_terminal()));
    if names_stdout(path) {
        return stdout();
    }
    let existing = match fs::metadata(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => None,
        outcome => Some(outcome?),
    };
    let ends_in_slash = path.as_os_str().to_string_lossy().ends_with(std::path::is_separator);
    if ends_in_slash || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
        return Err(io::ErrorKind::IsADirectory.into());
    }

    let target = follow_links(path)?;
    if names_stdout(&target) {
        stdout()
    } else if is_descriptor(&target) || existing.as_ref().is_some_and(|found| !found.is_file()) {
        let is_terminal = check_stream(&target, &existing.ok_or(io::ErrorKind::NotFound)?)?;
        Ok((DestinationKind::Stream(target), is_terminal))
    } else {
        AtomicFile::check(&target)?;
        Ok((DestinationKind::File(target), false))
    }
}

/// Checks that a pipe or a device can be written, and returns whether it is a terminal.
#[cfg_attr(not(unix), expect(unused_variables))]
fn check_stream(path: &Path, metadata: &fs::Metadata) -> io::Result<bool> {
    // Opening a named pipe would wait for its reader, and closing it would end the reader's input.
    #[cfg(unix)]
    if std::os::unix::fs::FileTypeExt::is_fifo(&metadata.file_type()) {
        rustix::fs::access(path, rustix::fs::Access::WRITE_OK)?;
        return Ok(false);
    }
    Ok(File::options().append(true).open(path)?.is_terminal())
}
