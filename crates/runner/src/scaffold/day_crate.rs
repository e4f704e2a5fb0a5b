//! A new day as a crate of its own.

use std::fs;
use std::path::{Path, PathBuf};

use toml::Table;
use toml_edit::{Array, DocumentMut};

use super::{announce, create, template};
use crate::data::PuzzleFiles;
use crate::error::{FileContext, Result};
use crate::files;
use crate::project::Project;
use crate::project::tokens::{Token, tokens};
use crate::puzzle::Puzzle;

pub fn folder(project: &Project, puzzle: Puzzle) -> PathBuf {
    let is_usual = project.declared_year.or_else(|| {
        project
            .crates
            .iter()
            .flat_map(|krate| &krate.scan.years)
            .min()
            .copied()
    });
    let prefix = if is_usual.is_none_or(|year| year == puzzle.year) {
        String::new()
    } else {
        format!("y{}-", puzzle.year)
    };
    project
        .root
        .join("crates")
        .join(format!("{prefix}day{:02}", puzzle.day))
}

/// Returns the crate's source file.
pub fn add(puzzle_files: &PuzzleFiles, root_manifest: &Table) -> Result<PathBuf> {
    let PuzzleFiles {
        project, puzzle, ..
    } = *puzzle_files;
    let dir = folder(project, puzzle);
    let name = files::name(&dir);
    let library = Path::new("src").join("lib.rs");

    let mut source = template::source(puzzle_files, &dir.join("src"), true)?;
    if !tokens(&source)
        .windows(2)
        .any(|pair| (pair[0].1, pair[1].1) == (Token::Word("aoc_lib"), Token::Mark('!')))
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
        // So would half a crate: it is put together outside `crates`, and moved in whole.
        let staging = tempfile::Builder::new()
            .prefix(".new-day")
            .tempdir_in(&project.root)
            .cannot("write in", &project.root)?;
        let draft = staging.path().join(name);
        for (path, text) in &contents {
            files::create(&draft.join(path), text)?;
        }
        files::create_folder(&project.root.join("crates"))?;
        fs::rename(draft, &dir).cannot("create", &dir)?;
        contents
            .iter()
            .for_each(|(path, _)| announce("Created", &dir.join(path)));
    }
    join_workspace(project, name)?;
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

/// Lists the crate as a member, unless a pattern such as `crates/*` already takes it in.
fn join_workspace(project: &Project, name: &str) -> Result<()> {
    let path = project.manifest();
    let member = format!("crates/{name}");
    let mut document = files::read(&path)?
        .parse::<DocumentMut>()
        .cannot("understand", &path)?;
    let members = document["workspace"]["members"]
        .or_insert(toml_edit::value(Array::new()))
        .as_array_mut();
    let covers = |pattern: &str| {
        pattern == member
            || pattern
                .strip_suffix('*')
                .is_some_and(|start| start.contains('/') && member.starts_with(start))
    };
    if let Some(members) = members.filter(|members| {
        !members
            .iter()
            .filter_map(|pattern| pattern.as_str())
            .any(covers)
    }) {
        members.push(&member);
        files::replace(&path, document.to_string())?;
        announce("Updated", &path);
    }
    Ok(())
}
