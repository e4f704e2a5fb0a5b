//! A new day as a crate of its own.

use std::fs;
use std::path::{Path, PathBuf};

use toml::Table;

use super::{create, template};
use crate::error::{Error, FileContext, Result};
use crate::project::lexer::{Lexeme, tokens};
use crate::project::{DayCrate, Project};
use crate::puzzle::Puzzle;
use crate::store::PuzzleFiles;
use crate::{files, ui};

/// Where a puzzle's crate belongs: with the other days, and named for its year unless that is
/// the year that has the plain names.
pub fn folder(project: &Project, puzzle: Puzzle) -> PathBuf {
    let plain = format!("day{:02}", puzzle.day);
    let mut other_years = project
        .crates
        .iter()
        .filter(|krate| !krate.scan.years.is_empty() && !krate.scan.years.contains(&puzzle.year));
    let is_plain = match project.declared_year {
        Some(year) => year == puzzle.year && !other_years.any(|krate| krate.name == plain),
        None => other_years.all(|krate| krate.name.starts_with('y')),
    };
    let sibling = project
        .crates
        .iter()
        .find(|krate| project.declared_year.is_none() && krate.scan.sole_day().is_some());
    let parent = sibling
        .and_then(|krate| krate.dir.parent())
        .filter(|parent| parent.starts_with(&project.root));
    let name = if is_plain {
        plain
    } else {
        format!("y{}-{plain}", puzzle.year)
    };
    parent
        .map_or(project.root.join("crates"), PathBuf::from)
        .join(name)
}

/// Returns the crate's source file.
pub fn add(puzzle_files: &PuzzleFiles, root_manifest: &Table) -> Result<PathBuf> {
    let PuzzleFiles {
        project, puzzle, ..
    } = *puzzle_files;
    let dir = folder(project, puzzle);
    let name = files::name(&dir);
    let is_rival = |krate: &&DayCrate| {
        krate.name == name
            && (krate.dir != dir
                || !krate.scan.days.is_empty() && !krate.scan.days.contains(&puzzle.day))
    };
    if let Some(rival) = project.crates.iter().find(is_rival) {
        return Err(Error::setup(format!(
            "{} is already called {name}, but does not hold {puzzle}",
            files::show(&rival.dir)
        ))
        .hint("correct the day in its `#[aoc(..)]`, or rename it"));
    }
    let member = template::relative(&dir, &project.root);
    let library = Path::new("src").join("lib.rs");

    let mut source = template::source(puzzle_files, &dir.join("src"), true)?;
    if !tokens(&source)
        .windows(2)
        .any(|pair| (pair[0].1, pair[1].1) == (Lexeme::Word("aoc_lib"), Lexeme::Mark('!')))
    {
        source += &format!(
            "\naoc_runner_derive::aoc_lib! {{ year = {} }}\n",
            puzzle.year
        );
    }
    let own_manifest =
        template::own(puzzle_files, "day.toml")?.map(|text| text.replace("{{name}}", name));
    let manifest = own_manifest.unwrap_or_else(|| manifest(name, root_manifest));
    // One manifest that does not parse would stop Cargo in the whole workspace.
    manifest.parse::<Table>().cannot(
        "understand",
        &project.root.join("templates").join("day.toml"),
    )?;
    let contents = [
        (library.as_path(), source),
        (Path::new("Cargo.toml"), manifest),
    ];

    if files::exists(&dir) {
        for (path, text) in &contents {
            create(&dir.join(path), text)?;
        }
    } else {
        // So would half a crate: it is put together elsewhere, and moved in whole.
        let staging = tempfile::Builder::new()
            .prefix(".new-day")
            .tempdir_in(&project.root)
            .cannot("write in", &project.root)?;
        let draft = staging.path().join(name);
        for (path, text) in &contents {
            files::create(&draft.join(path), text)?;
        }
        if let Some(parent) = dir.parent().filter(|parent| !parent.exists()) {
            project.exclude(files::name(parent))?;
            files::create_folder(parent)?;
        }
        fs::rename(draft, &dir).cannot("create", &dir)?;
        contents
            .iter()
            .for_each(|(path, _)| ui::did("Created", &dir.join(path)));
    }
    project.include(&member)?;
    Ok(dir.join(library))
}

/// Inherits whatever the workspace offers, and takes the rest from the workspace of `init`.
fn manifest(name: &str, root_manifest: &Table) -> String {
    let offers = |table: &str, key: &str| {
        root_manifest["workspace"]
            .get(table)
            .is_some_and(|table| key.is_empty() || table.get(key).is_some())
    };
    let defaults: Table = template::WORKSPACE
        .replace("{{year}}", "0")
        .parse()
        .expect("the template is TOML");
    let entries = |table: &str| {
        let entries = defaults["workspace"][table]
            .as_table()
            .into_iter()
            .flatten();
        let line = |(key, value): (&String, _)| {
            if offers(table, key) {
                format!("{key}.workspace = true\n")
            } else {
                format!("{key} = {value}\n")
            }
        };
        entries.map(line).collect::<String>()
    };
    let optional = ["rust-version", "license"]
        .into_iter()
        .filter(|key| offers("package", key));
    let optional: String = optional
        .map(|key| format!("{key}.workspace = true\n"))
        .collect();
    let lints = if offers("lints", "") {
        "\n[lints]\nworkspace = true\n"
    } else {
        ""
    };
    let (package, dependencies) = (entries("package"), entries("dependencies"));
    format!(
        "[package]\nname = \"{name}\"\n{package}{optional}publish = false\n\n[dependencies]\n{dependencies}{lints}"
    )
}
