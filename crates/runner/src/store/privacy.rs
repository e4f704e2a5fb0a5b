//! Keeping a user's own files out of git, since the site asks that they not be published.

use std::path::Path;
use std::process::Command;

use super::PuzzleFiles;
use crate::base::error::Result;
use crate::base::{files, process};

const GITIGNORE: &str = "\
# Advent of Code asks that inputs and puzzle text stay private. Only examples are tracked.
/*
!/.gitignore
!/examples/
";

impl PuzzleFiles<'_> {
    /// Writes an input, page or history.
    pub fn store(&self, path: &Path, contents: &[u8]) -> Result<()> {
        self.create_private_folder(path)?;
        files::replace(path, contents)
    }

    /// Whether git would track the input, as it may in a folder that the user made.
    pub fn is_input_exposed(&self) -> bool {
        self.is_ignored(&self.input) == Some(false)
    }

    /// Creates the folder that will hold the year's inputs, along with its examples.
    pub fn create_year_folder(&self) -> Result<()> {
        self.create_private_folder(&self.usual_input())
    }

    /// Creates the folder of `path` if it is missing. Only then does it get a `.gitignore`.
    pub fn create_private_folder(&self, path: &Path) -> Result<()> {
        let Some(folder) = path.parent().filter(|folder| !folder.exists()) else {
            return Ok(());
        };
        files::create_folder(folder)?;
        if self.is_ignored(path) != Some(true) {
            // A folder that is left without it would pass for the user's own next time.
            files::create(&folder.join(".gitignore"), GITIGNORE)
                .inspect_err(|_| drop(std::fs::remove_dir(folder)))?;
        }
        Ok(())
    }

    /// Whether git ignores `path`. Returns `None` outside a repository, or without git.
    fn is_ignored(&self, path: &Path) -> Option<bool> {
        let mut git = Command::new("git");
        git.current_dir(&self.project.root)
            .args(["check-ignore", "--quiet", "--"])
            .arg(path);
        match process::output(&mut git).ok()?.status.code()? {
            0 => Some(true),
            1 => Some(false),
            _ => None,
        }
    }
}
