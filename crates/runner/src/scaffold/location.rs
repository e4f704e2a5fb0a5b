//! Where a new day's crate goes, and what it is called.

use std::path::{Path, PathBuf};

use crate::base::files;
use crate::base::puzzle::{Puzzle, Year};
use crate::project::{DayCrate, Layout, Project};

pub struct Location {
    pub dir: PathBuf,
    /// The package's name, which no other in the workspace may have.
    pub name: String,
}

impl Location {
    /// A day goes beside the others of its year. It is `day07` if its year has the plain names,
    /// and otherwise `y2023-day07`. In a folder for its year, only the package has the long name.
    pub fn of(project: &Project, puzzle: Puzzle) -> Self {
        let plain = format!("day{:02}", puzzle.day);
        let long = format!("y{}-{plain}", puzzle.year);
        if let Some(parent) = year_folder(project, puzzle.year) {
            return Self {
                dir: parent.join(plain),
                name: long,
            };
        }
        let name = if has_plain_names(project, puzzle.year) {
            plain
        } else {
            long
        };
        let parent =
            neighbour(project, puzzle.year).map_or(Path::new("crates"), |(parent, _)| parent);
        Self {
            dir: project.root.join(parent).join(&name),
            name,
        }
    }
}

/// The folder around another day's crate, from the project's root, and that day's year. A day of
/// `year` is preferred.
fn neighbour(project: &Project, year: Year) -> Option<(&Path, Year)> {
    let days = project
        .crates
        .iter()
        .filter(|krate| krate.layout == Layout::CratePerDay);
    days.filter_map(|krate| {
        let parent = krate.dir.parent()?.strip_prefix(&project.root).ok()?;
        Some((parent, *krate.scan.years.first()?))
    })
    .min_by_key(|&(_, its_year)| its_year != year)
}

/// The folder for `year`, in a project that has one per year, such as `2022` or `aoc2022/days`.
fn year_folder(project: &Project, year: Year) -> Option<PathBuf> {
    let (parent, its_year) = neighbour(project, year)?;
    let (parent, its_year) = (parent.to_str()?, its_year.to_string());
    let ours = parent.replace(&its_year, &year.to_string());
    parent.contains(&its_year).then(|| project.root.join(ours))
}

/// Only one year can have the plain names, and it keeps them when the default year changes.
fn has_plain_names(project: &Project, year: Year) -> bool {
    let is_plain = |krate: &&DayCrate| !files::name(&krate.dir).starts_with('y');
    let dated = project
        .crates
        .iter()
        .filter(|krate| !krate.scan.years.is_empty());
    let (own, others): (Vec<_>, Vec<_>) = dated.partition(|krate| krate.scan.years.contains(&year));
    let is_free = !others.iter().any(is_plain);
    if own.is_empty() {
        is_free && project.declared_year.is_none_or(|usual| usual == year)
    } else {
        is_free && own.iter().any(is_plain)
    }
}
