//! Keeping a user's own files out of git, since the site asks that they not be published.

use std::path::Path;
use std::process::Command;

use super::PuzzleFiles;
use crate::error::Result;
use crate::{files, process, ui};

const GITIGNORE: &str = "\
# Advent of Code asks that inputs and puzzle text stay private. Only examples are tracked.
/*
!/.gitignore
!/examples/
";

impl PuzzleFiles<'_> {
    /// Writes an input, page or history.
    pub fn store(&self, path: &Path, contents: &[u8]) -> Result<()> {
        self.make_private(path)?;
        files::replace(path, contents)
    }

    /// Gets ready to write `path`. Only a folder that we create gets a `.gitignore`. If git would
    /// track the file in a folder of the user's, they are told so, once.
    pub fn make_private(&self, path: &Path) -> Result<()> {
        let told = self.project.work_dir.join(format!(
            "told-about-git-{}",
            files::digest(&self.project.root)
        ));
        if !self.create_private_folder(path)?
            && !told.exists()
            && self.is_ignored(path) == Some(false)
        {
            let folder = files::show(path.parent().unwrap_or(path));
            ui::note(format!(
                "git would track {}. Inputs should stay private: add {folder}/day* to .gitignore",
                files::show(path)
            ));
            files::replace(&told, "")?;
        }
        Ok(())
    }

    /// Creates the folder that will hold the year's inputs, along with its examples.
    pub fn create_year_folder(&self) -> Result<()> {
        self.create_private_folder(&self.usual_input()).map(drop)
    }

    /// Creates the folder of `path`, and says whether it was missing.
    fn create_private_folder(&self, path: &Path) -> Result<bool> {
        let Some(folder) = path.parent().filter(|folder| !folder.exists()) else {
            return Ok(false);
        };
        files::create_folder(folder)?;
        if self.is_ignored(path) != Some(true) {
            // A folder that is left without it would pass for the user's own next time.
            files::create(&folder.join(".gitignore"), GITIGNORE)
                .inspect_err(|_| drop(std::fs::remove_dir(folder)))?;
        }
        Ok(true)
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
