//! Replacing a file so that its old contents stay, as `NAME.N.bak`.
//!
//! The new contents are written before anything is changed, so a full disk leaves the files as they
//! were. The changes themselves are renames, so a kill loses nothing.

use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::base::error::{FileContext, Result};
use crate::base::files;

/// Gives `path` new contents. Its old file and those that are `outdated` by the change become
/// backups, which share the first number that is free for all of them. Returns the backups.
pub fn replace(path: &Path, contents: &[u8], outdated: &[PathBuf]) -> Result<Vec<PathBuf>> {
    // `path` moves last, so an interruption cannot leave its new contents beside outdated files.
    let old_files = Vec::from_iter(outdated.iter().map(PathBuf::as_path).chain([path]));
    let backup = |file: &Path, number: u32| file.with_added_extension(format!("{number}.bak"));
    let mut number = 1;
    while old_files
        .iter()
        .any(|file| files::exists(&backup(file, number)))
    {
        number += 1;
    }

    let draft = path.with_added_extension("draft");
    files::replace(&draft, contents)?;
    // This deletes the draft if a rename fails.
    let draft = TempPath::try_from_path(&draft).cannot("write", &draft)?;

    let mut backups = Vec::new();
    for file in old_files.into_iter().filter(|file| files::exists(file)) {
        let backup = backup(file, number);
        files::rename(file, &backup).cannot("write", &backup)?;
        backups.push(backup);
    }
    files::rename(&draft, path).cannot("write", path)?;
    Ok(backups)
}
