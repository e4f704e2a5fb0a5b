//! Replacing and removing files so that their old contents stay, as `NAME.N.bak`.
//!
//! Everything is written before anything is changed, so a full disk leaves the files as they were.
//! The changes themselves are renames, so a kill leaves each file either old or new.

use std::fs;
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use crate::base::error::{FileContext, Result};
use crate::base::files;

pub enum Edit {
    Remove(PathBuf),
    Replace(PathBuf, Vec<u8>),
}

impl Edit {
    fn path(&self) -> &Path {
        match self {
            Self::Remove(path) | Self::Replace(path, _) => path,
        }
    }
}

/// Makes the edits in order, and returns the backups. These share the first number that is free for all of them.
pub fn apply(edits: &[Edit]) -> Result<Vec<PathBuf>> {
    let backup = |path: &Path, number: u32| path.with_added_extension(format!("{number}.bak"));
    let is_taken = |number| {
        let mut paths = edits.iter().map(Edit::path);
        paths.any(|path| files::exists(&backup(path, number)))
    };
    let mut number = 1;
    while is_taken(number) {
        number += 1;
    }

    let (mut drafts, mut renames, mut backups) = (Vec::new(), Vec::new(), Vec::new());
    for edit in edits {
        let (path, backup) = (edit.path(), backup(edit.path(), number));
        match edit {
            Edit::Remove(_) if !files::exists(path) => continue,
            Edit::Remove(_) => renames.push((path.to_path_buf(), backup.clone())),
            Edit::Replace(_, new) => {
                let old = fs::read(path).cannot("read", path)?;
                for (target, contents) in [(backup.as_path(), &old), (path, new)] {
                    let draft = draft(target, contents)?;
                    renames.push((draft.to_path_buf(), target.into()));
                    drafts.push(draft);
                }
            }
        }
        backups.push(backup);
    }
    for (from, to) in renames {
        files::rename(&from, &to).cannot("write", &to)?;
    }
    Ok(backups)
}

/// Writes a file beside `target`. It is deleted on drop, unless it has been renamed by then.
fn draft(target: &Path, contents: &[u8]) -> Result<TempPath> {
    let path = target.with_added_extension("draft");
    files::replace(&path, contents)?;
    TempPath::try_from_path(&path).cannot("write", &path)
}
