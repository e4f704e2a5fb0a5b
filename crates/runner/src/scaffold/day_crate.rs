//! A new day as a crate of its own.

use std::path::{Path, PathBuf};

use toml::Table;

use super::location::Location;
use super::{Did, create, create_crate, members, template, toolkit};
use crate::base::error::{Error, FileContext, Result};
use crate::base::files;
use crate::base::puzzle::{Puzzle, Year};
use crate::project::lexer::{Lexeme, tokens};
use crate::project::{DayCrate, Project};
use crate::store::PuzzleFiles;

const LIBRARY: &str = "src/lib.rs";
const MANIFEST: &str = "Cargo.toml";

/// Creates what the crate lacks, and returns its source file.
pub fn add(
    puzzle_files: &PuzzleFiles,
    location: &Location,
    root_manifest: &Table,
    did: Did,
) -> Result<PathBuf> {
    let PuzzleFiles {
        project, puzzle, ..
    } = *puzzle_files;
    let Location { dir, name } = location;
    refuse_clash(project, puzzle, location)?;

    let manifest = if files::exists(&dir.join(MANIFEST)) {
        files::read(&dir.join(MANIFEST))?
    } else if let Some(own) = template::own(project, "day.toml")? {
        template::fill(&own, puzzle, toolkit::is_in(&project.root)).replace("{{name}}", name)
    } else {
        manifest(location, &project.root, root_manifest)
    };
    // One manifest that does not parse would stop Cargo in the whole workspace.
    let own_template = project.root.join("templates").join("day.toml");
    let parsed = manifest
        .parse::<Table>()
        .cannot("understand", &own_template)?;
    let source = template::source(puzzle_files, &dir.join("src"), &parsed)?;
    let source = with_aoc_lib(source, puzzle.year);
    let contents = [(LIBRARY, source.as_str()), (MANIFEST, &manifest)];

    if files::exists(dir) {
        for (path, text) in contents {
            create(&dir.join(path), text, did)?;
        }
    } else {
        if let Some(parent) = dir.parent().filter(|parent| !parent.exists()) {
            members::exclude(project, &files::relative(parent, &project.root), did)?;
        }
        create_crate(&project.root, dir, &contents)?;
        for (path, _) in contents {
            did("Created", &dir.join(path));
        }
    }
    members::include(project, &files::relative(dir, &project.root), did)?;
    Ok(dir.join(LIBRARY))
}

/// Fails if another crate has the name, or if the folder holds another puzzle.
fn refuse_clash(project: &Project, puzzle: Puzzle, location: &Location) -> Result<()> {
    let clashes = |krate: &&DayCrate| {
        let holds_another_day =
            !krate.scan.days.is_empty() && !krate.scan.days.contains(&puzzle.day);
        let holds_another_year = krate.scan.years.iter().any(|&year| year != puzzle.year);
        if krate.dir == location.dir {
            holds_another_day || holds_another_year
        } else {
            krate.name == location.name
        }
    };
    match project.crates.iter().find(clashes) {
        None => Ok(()),
        Some(other) => Err(Error::setup(format!(
            "{} is already called {}, but does not hold {puzzle}",
            files::show(&other.dir),
            other.name
        ))
        .hint("correct the day in its `#[aoc(..)]` or the year in its `aoc_lib!`, or rename it")),
    }
}

fn with_aoc_lib(source: String, year: Year) -> String {
    let call = (Lexeme::Word("aoc_lib"), Lexeme::Mark('!'));
    if tokens(&source)
        .windows(2)
        .any(|pair| (pair[0].1, pair[1].1) == call)
    {
        return source;
    }
    format!("{source}\naoc_runner_derive::aoc_lib! {{ year = {year} }}\n")
}

/// A manifest that inherits whatever the workspace offers, and has `init`'s values for the rest.
fn manifest(location: &Location, root: &Path, root_manifest: &Table) -> String {
    let workspace = &root_manifest["workspace"];
    let offers = |table: &str, key: &str| {
        workspace
            .get(table)
            .is_some_and(|table| table.get(key).is_some())
    };
    let defaults = template::WORKSPACE.replace("{{year}}", "0");
    let defaults: Table = defaults.parse().expect("the template is TOML");
    let line = |table: &str, key: &&str| {
        if offers(table, key) {
            Some(format!("{key}.workspace = true\n"))
        } else {
            let value = defaults["workspace"][table].get(key)?;
            Some(format!("{key} = {value}\n"))
        }
    };
    let lines = |table, keys: &[&str]| -> String {
        keys.iter().filter_map(|key| line(table, key)).collect()
    };

    let mut text = format!("[package]\nname = \"{}\"\n", location.name);
    text += &lines("package", &["edition", "rust-version", "license"]);
    text += "publish = false\n\n[dependencies]\n";
    text += &lines(
        "dependencies",
        &["aoc-runner", "aoc-runner-derive", "itertools"],
    );
    if toolkit::is_in(root) {
        let origin = if offers("dependencies", "toolkit") {
            "workspace = true".into()
        } else {
            format!(
                "path = {:?}",
                files::relative(&toolkit::folder(root), &location.dir)
            )
        };
        text += &format!("toolkit = {{ {origin} }}\n\n[dev-dependencies]\n");
        text += &format!(
            "toolkit = {{ {origin}, features = [{:?}] }}\n",
            toolkit::EXAMPLES
        );
    }
    if workspace.get("lints").is_some() {
        text += "\n[lints]\nworkspace = true\n";
    }
    text
}
