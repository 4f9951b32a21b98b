//! Keeping the last board of a run whose last write has failed.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use life_core::View;
use life_formats::{Format, Metadata, WriteOptions};

use super::golly_caveat;
use crate::args::entry::warn;
use crate::fs::atomic_file::{folder_of, private_temp_dir};
use crate::fs::destination::{names_stdout, write_file_like};
use crate::sys::shutdown::ExitGuard;

/// Saves the board as RLE, which holds any board, under a new name that begins with that of the
/// `output`. Returns `error` with that name added.
pub(crate) fn rescue(
    error: anyhow::Error,
    output: &Path,
    board: View,
    metadata: Metadata,
) -> anyhow::Error {
    let _hold = ExitGuard::new();
    let options = WriteOptions::new(Format::Rle).with_metadata(metadata);
    let save_in = |folder: &Path| -> Result<PathBuf> {
        let path = unused_name(folder, output, board.generation());
        let fill =
            |out: &mut dyn std::io::Write| Ok(life_formats::write_with(out, board, &options)?);
        write_file_like(&path, output, fill).map(|()| path)
    };

    // The output's folder may be full or gone.
    let is_a_file = !names_stdout(output) && (output.is_file() || !output.exists());
    let saved = save_in(if is_a_file { folder_of(output) } else { Path::new(".") }).or_else(|_| {
        let folder = private_temp_dir()?;
        save_in(folder.path()).inspect(|_| drop(folder.keep()))
    });
    match saved {
        Ok(path) => {
            golly_caveat(Format::Rle, board).inspect(warn);
            let path = path.strip_prefix(".").unwrap_or(&path);
            anyhow!("{error:#}; the last board is saved as {}", path.display())
        }
        Err(why) => anyhow!("{error:#}; nor could the last board be saved elsewhere: {why:#}"),
    }
}

/// Such as `end.pbm.1000.rle`, or `end.pbm.1000-2.rle` if that exists.
fn unused_name(folder: &Path, output: &Path, generation: u64) -> PathBuf {
    let start = output.file_name().filter(|_| !names_stdout(output)).unwrap_or("stdout".as_ref());
    // Most file systems take names of up to 255 bytes.
    const LONGEST_START: usize = 200;
    let shortened = start.to_string_lossy();
    let end = (0..=LONGEST_START).rfind(|&end| shortened.is_char_boundary(end)).unwrap_or(0);
    let start = if start.len() > LONGEST_START { shortened[..end].as_ref() } else { start };
    let path_with = |suffix: String| {
        let mut name = start.to_owned();
        name.push(format!(".{generation}{suffix}.rle"));
        folder.join(name)
    };
    let (mut path, mut number) = (path_with(String::new()), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = path_with(format!("-{number}"));
    }
    path
}
