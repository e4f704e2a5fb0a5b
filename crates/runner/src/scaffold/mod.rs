//! Adding days and workspaces. Only missing files are written, so any command can be repeated.

mod day_crate;
mod day_module;
mod template;

use std::path::{Path, PathBuf};

use crate::error::{Error, Result};
use crate::project::{INPUTS, Project};
use crate::puzzle::{Day, Puzzle, Year};
use crate::store::{PuzzleFiles, answers};
use crate::{files, ui};

/// Creates what a day lacks. Returns its source file if that is ours to name.
pub fn add_day(project: &Project, puzzle: Puzzle) -> Result<Option<PathBuf>> {
    let puzzle_files = PuzzleFiles::new(project, puzzle);
    let root_manifest = files::read_toml(&project.manifest())?;
    let existing = project
        .crate_with(puzzle)
        .filter(|krate| krate.dir != day_crate::folder(project, puzzle));
    let source = if existing.is_some() {
        None
    } else if let Some(krate) = project.year_crate(puzzle.year) {
        Some(day_module::add(&puzzle_files, krate)?)
    } else if root_manifest.contains_key("workspace") {
        Some(day_crate::add(&puzzle_files, &root_manifest)?)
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
    create(&example, "")?;
    create(
        &answers::path_beside(&example),
        &template::fill(template::ANSWERS, puzzle),
    )?;

    let checks = root_manifest
        .get("profile")
        .and_then(|profiles| profiles.get("release")?.get("overflow-checks"));
    if checks.is_none() && source.is_some() {
        ui::note(
            "an overflow wraps silently in this project. To make it fail, add `overflow-checks = true` under [profile.release] in Cargo.toml",
        );
    }
    Ok(source)
}

/// Creates what a workspace lacks, but for its first day.
pub fn add_workspace(root: &Path, year: Year) -> Result<()> {
    create(
        &root.join("Cargo.toml"),
        &template::fill(
            template::WORKSPACE,
            Puzzle {
                year,
                day: Day::FIRST,
            },
        ),
    )?;
    create(
        &root.join(".vscode").join("settings.json"),
        template::EDITOR,
    )?;
    if create(&root.join(".gitignore"), template::GITIGNORE)? {
        // It needs no `.gitignore` of its own.
        files::create_folder(&root.join(INPUTS).join(year.to_string()))?;
    }
    Ok(())
}

fn create(path: &Path, contents: &str) -> Result<bool> {
    let is_new = files::create(path, contents)?;
    if is_new {
        ui::did("Created", path);
    }
    Ok(is_new)
}
