use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use life_core::View;
use life_formats::{Format, Metadata, WriteOptions};

use super::board::{format_for_any_size, rle_caveat};
use crate::fs::{AtomicFile, folder_of, names_stdout, private_temp_dir, write_and_sync};
use crate::sys::shutdown::ExitGuard;
use crate::term::warn;

/// Saves the board in a format that can hold it, under a new name that begins with that of the
/// `output`. Returns `error` with that name added.
pub fn rescue(
    error: anyhow::Error,
    output: &Path,
    board: View,
    metadata: Metadata,
) -> anyhow::Error {
    let _guard = ExitGuard::new();
    let format = format_for_any_size(board);
    let options = WriteOptions::new(format).with_metadata(metadata);
    let save_in = |folder: &Path| -> Result<PathBuf> {
        let path = unused_name(folder, output, board.generation(), format);
        let temp = AtomicFile::with_permissions_of(output, &path)?;
        write_and_sync(&temp.file, |out| Ok(life_formats::write_with(out, board, &options)?))?;
        temp.persist()?;
        Ok(path)
    };

    // The output's folder may be full or gone, so a temporary folder is the second choice.
    let is_a_file = !names_stdout(output) && (output.is_file() || !output.exists());
    let saved = save_in(if is_a_file { folder_of(output) } else { Path::new(".") }).or_else(|_| {
        let folder = private_temp_dir()?;
        save_in(folder.path()).inspect(|_| drop(folder.keep()))
    });
    match saved {
        Ok(path) => {
            rle_caveat(board).filter(|_| format == Format::Rle).inspect(warn);
            let path = path.strip_prefix(".").unwrap_or(&path);
            anyhow!("{error:#}; the last board is saved as {}", path.display())
        }
        Err(why) => anyhow!("{error:#}; nor could the last board be saved elsewhere: {why:#}"),
    }
}

/// Such as `end.pbm.1000.rle`, or `end.pbm.1000-2.rle` if that exists.
fn unused_name(folder: &Path, output: &Path, generation: u64, format: Format) -> PathBuf {
    let stem = output.file_name().filter(|_| !names_stdout(output)).unwrap_or("stdout".as_ref());
    // Most file systems take names of up to 255 bytes.
    const LONGEST_STEM: usize = 200;
    let shortened = stem.to_string_lossy();
    let end = (0..=LONGEST_STEM).rfind(|&end| shortened.is_char_boundary(end)).unwrap_or(0);
    let stem = if stem.len() > LONGEST_STEM { shortened[..end].as_ref() } else { stem };
    let path_with = |suffix: String| {
        let mut name = stem.to_owned();
        name.push(format!(".{generation}{suffix}.{format}"));
        folder.join(name)
    };
    let (mut path, mut number) = (path_with(String::new()), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = path_with(format!("-{number}"));
    }
    path
}
