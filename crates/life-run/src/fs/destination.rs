//! A place to write to, such that a file is replaced whole or not at all.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::args::flags::BoardArgs;
use crate::fs::atomic_file::{AtomicFile, folder_of, sync};
use crate::fs::background_writer;
use crate::sys::shutdown;

pub(crate) enum Destination {
    Stdout {
        is_terminal: bool,
    },
    /// A pipe, a device or an open descriptor, which cannot be replaced.
    Stream {
        path: PathBuf,
        is_terminal: bool,
    },
    /// A file, or the place for a new one. Any symbolic links to it have been followed.
    File(PathBuf),
}

impl Destination {
    /// Finds out what `path` is and that it can be written, and leaves it untouched.
    pub fn check(path: &Path) -> io::Result<Self> {
        if names_stdout(path) {
            return Ok(Self::stdout());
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
            Ok(Self::stdout())
        } else if is_descriptor(&target) || existing.as_ref().is_some_and(|found| !found.is_file())
        {
            Self::check_stream(target, &existing.ok_or(io::ErrorKind::NotFound)?)
        } else {
            AtomicFile::check(&target)?;
            Ok(Self::File(target))
        }
    }

    fn stdout() -> Self {
        Self::Stdout { is_terminal: io::stdout().is_terminal() }
    }

    #[cfg_attr(not(unix), expect(unused_variables))]
    fn check_stream(path: PathBuf, found: &fs::Metadata) -> io::Result<Self> {
        // To open a named pipe would wait for its reader, and to close it would send that away.
        #[cfg(unix)]
        if std::os::unix::fs::FileTypeExt::is_fifo(&found.file_type()) {
            rustix::fs::access(&path, rustix::fs::Access::WRITE_OK)?;
            return Ok(Self::Stream { path, is_terminal: false });
        }
        let is_terminal = File::options().append(true).open(&path)?.is_terminal();
        Ok(Self::Stream { path, is_terminal })
    }

    pub fn is_terminal(&self) -> bool {
        match self {
            Self::Stdout { is_terminal } | Self::Stream { is_terminal, .. } => *is_terminal,
            Self::File(_) => false,
        }
    }

    /// Whether this is standard output, or the file that it has been sent to.
    pub fn is_stdout(&self) -> bool {
        matches!(self, Self::Stdout { .. }) || self.is_open_as(io::stdout())
    }

    /// Whether writing it replaces the input.
    pub fn is_the_input(&self, args: &BoardArgs) -> bool {
        args.path()
            .map_or_else(|| args.is_read() && self.is_open_as(io::stdin()), |path| self.is(path))
    }

    #[cfg(unix)]
    fn is_open_as(&self, stream: impl std::os::fd::AsFd) -> bool {
        let identity = |found: rustix::fs::Stat| (found.st_dev, found.st_ino);
        let Self::File(path) = self else { return false };
        rustix::fs::stat(path)
            .map(identity)
            .is_ok_and(|own| Ok(own) == rustix::fs::fstat(stream).map(identity))
    }

    #[cfg(not(unix))]
    fn is_open_as<T>(&self, _: T) -> bool {
        false
    }

    /// Whether this is a file, and writing it replaces what `path` leads to.
    pub fn is(&self, path: &Path) -> bool {
        let whole = |path: &Path| {
            let path = follow_links(path).ok()?;
            Some(folder_of(&path).canonicalize().ok()?.join(path.file_name()?))
        };
        matches!(self, Self::File(own) if whole(own).is_some_and(|own| Some(own) == whole(path)))
    }

    /// Whether this is a file, and writing into it changes what `path` leads to. Unlike
    /// [`is`](Self::is), that holds for a hard link too.
    pub fn shares_data_with(&self, path: &Path) -> bool {
        // To open a named pipe would wait for its other end.
        let is_same = |own| path.is_file() && same_file::is_same_file(own, path).unwrap_or(false);
        self.is(path) || matches!(self, Self::File(own) if is_same(own))
    }

    /// Gives `fill` a writer, and keeps what it wrote only if it succeeds.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let ((), draft) = self.draft(fill)?;
        Ok(draft.map_or(Ok(()), AtomicFile::publish)?)
    }

    /// The same as the last act of a run: a signal either leaves a file untouched, or comes too late.
    pub fn write_last<T>(&self, fill: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
        let (filled, draft) = self.draft(|out| {
            let mut out = CancelOnSignal { out, failure: None };
            let filled = fill(&mut out).and_then(|filled| Ok(out.flush().map(|()| filled)?));
            // An encoder may hide the kind of an error, or the error itself.
            out.failure.map_or(filled, |failure| Err(failure.into()))
        })?;
        shutdown::commit()?;
        draft.map_or(Ok(()), AtomicFile::publish)?;
        Ok(filled)
    }

    /// Writes a stream, or a draft of a file.
    fn draft<T>(
        &self,
        fill: impl FnOnce(&mut dyn Write) -> Result<T>,
    ) -> Result<(T, Option<AtomicFile<'_>>)> {
        Ok(match self {
            Self::Stdout { .. } => (fill(&mut io::stdout())?, None),
            Self::Stream { path, .. } => {
                (fill(&mut File::options().append(true).open(path)?)?, None)
            }
            Self::File(path) => {
                let draft = AtomicFile::beside(path)?;
                (fill_and_sync(&draft, fill)?, Some(draft))
            }
        })
    }
}

/// Writes a file whole or not at all, with the permissions of `model` if that is a file.
pub(crate) fn write_file_like(
    path: &Path,
    model: &Path,
    fill: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let draft = AtomicFile::with_permissions_of(model, path)?;
    fill_and_sync(&draft, fill)?;
    Ok(draft.publish()?)
}

fn fill_and_sync<T>(
    draft: &AtomicFile,
    fill: impl FnOnce(&mut dyn Write) -> Result<T>,
) -> Result<T> {
    let filled = background_writer::fill_file(&draft.file, fill)?;
    sync(&draft.file)?;
    Ok(filled)
}

/// A writer that stops at a signal, and remembers why it first failed.
struct CancelOnSignal<'a> {
    out: &'a mut dyn Write,
    failure: Option<io::Error>,
}

impl CancelOnSignal<'_> {
    fn attempt<T>(&mut self, work: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        shutdown::check().and_then(|()| work(self.out)).map_err(|error| {
            let kind = error.kind();
            self.failure.get_or_insert(error);
            kind.into()
        })
    }
}

impl Write for CancelOnSignal<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes).map(|()| bytes.len()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(|out| out.flush())
    }
}

/// How an error in writing there begins.
pub(crate) fn complaint_about(path: &Path) -> String {
    let name =
        if path == Path::new("-") { "standard output".into() } else { path.to_string_lossy() };
    format!("cannot write {name}")
}

pub(crate) fn names_stdout(path: &Path) -> bool {
    ["-", "/dev/stdout", "/dev/fd/1", "/proc/self/fd/1"].iter().any(|name| path == Path::new(name))
}

/// Such a link stands for a file that is open, perhaps to append to, and not for its name.
fn is_descriptor(path: &Path) -> bool {
    (path.starts_with("/dev") || path.starts_with("/proc")) && folder_of(path).ends_with("fd")
}

/// Unlike `canonicalize`, this also follows a link to a file that is yet to be made.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        if is_descriptor(&path) || !path.is_symlink() {
            return Ok(path);
        }
        path = folder_of(&path).join(fs::read_link(&path)?);
    }
    Err(io::Error::other("too many levels of symbolic links"))
}
