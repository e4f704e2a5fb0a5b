//! Adding days and workspaces. Only missing files are written, so any command can be repeated.

mod day_crate;
mod day_module;
mod location;
mod members;
mod template;
mod toolkit;
mod workspace;

use std::path::{Path, PathBuf};

use self::location::Location;
pub use self::workspace::add_workspace;
use crate::base::error::{Error, FileContext, Result};
use crate::base::files;
use crate::base::puzzle::Puzzle;
use crate::project::{CLASSIC_INPUTS, INPUTS, Project};
use crate::store::{PuzzleFiles, answers};

/// A callback that reports each file as it is written, with the word `Created` or `Updated`.
type Did = fn(&str, &Path);

/// Creates what a day lacks, and returns its source file. That is `None` for a day which already
/// lives somewhere else than a new one would.
pub fn add_day(project: &Project, puzzle: Puzzle, did: Did) -> Result<Option<PathBuf>> {
    let puzzle_files = PuzzleFiles::new(project, puzzle);
    let root_manifest = files::read_toml(&project.manifest())?;
    let location = Location::of(project, puzzle);
    let existing = project.crate_with(puzzle);
    let source = if existing.is_some_and(|krate| krate.dir != location.dir) {
        None
    } else if let Some(krate) = project.year_crate(puzzle.year) {
        Some(day_module::add(&puzzle_files, krate, did)?)
    } else if root_manifest.contains_key("workspace") {
        Some(day_crate::add(
            &puzzle_files,
            &location,
            &root_manifest,
            did,
        )?)
    } else {
        let year = project.year(None)?;
        return Err(
            Error::setup(format!("this project is one crate, and holds {year} only")).hint(
                format!(
                    "`cargo aoc init DIR -y {}` makes a workspace, which can hold any year",
                    puzzle.year
                ),
            ),
        );
    };

    let example = puzzle_files.example(None);
    puzzle_files.create_year_folder()?;
    create(&example, "", did)?;
    create(
        &answers::path_beside(&example),
        &template::answers(puzzle),
        did,
    )?;
    Ok(source)
}

/// Makes sure that a folder for inputs can be created, by the user or by a download. With
/// `members = ["*"]`, Cargo would take it for a broken crate.
pub fn exclude_input_folders(project: &Project, did: Did) -> Result<()> {
    let folders = [Some(INPUTS), project.root_crate().map(|_| CLASSIC_INPUTS)];
    (folders.into_iter().flatten())
        .filter(|folder| !project.crates.is_empty() && !files::exists(&project.root.join(folder)))
        .try_for_each(|folder| members::exclude(project, folder, did))
}

fn create(path: &Path, contents: &str, did: Did) -> Result<bool> {
    let is_new = files::create(path, contents)?;
    if is_new {
        did("Created", path);
    }
    Ok(is_new)
}

/// Creates the folder `dir` with these files, all or nothing, since half a crate would stop Cargo
/// in the whole workspace.
fn create_crate(root: &Path, dir: &Path, contents: &[(&str, &str)]) -> Result<()> {
    let staging = tempfile::tempdir_in(root).cannot("write in", root)?;
    // Git never tracks what is under a `.git`, so a draft that a kill leaves behind stays out.
    let draft = staging.path().join(".git").join("draft");
    for (path, text) in contents {
        files::create(&draft.join(path), text)?;
    }
    files::create_folder(dir.parent().unwrap_or(root))?;
    files::rename(&draft, dir).cannot("create", dir)
}
