//! The files that decide what a day prints.

use std::path::{Path, PathBuf};

use super::has_ending;
use crate::catalog::BuiltDay;
use crate::error::Error;
use crate::project::Project;
use crate::store::PuzzleFiles;
use crate::{cargo, files};

/// Where files are looked for. None of them has to exist yet.
pub enum Place {
    File(PathBuf),
    /// A file, or all the files under a folder.
    Tree(PathBuf),
    /// The source files and manifests under a folder.
    Code(PathBuf),
    /// The manifests of a folder's subfolders.
    Crates(PathBuf),
    /// A day's examples and their answers, given by the path of the first example.
    Examples(PathBuf),
}

impl Place {
    /// Lists the paths to look at. The folder `target` holds only what builds write.
    pub fn paths(&self, target: &Path) -> Vec<PathBuf> {
        match self {
            Self::File(path) => vec![path.clone()],
            Self::Tree(path) => files_under(path, target),
            Self::Code(folder) => {
                let mut paths = files_under(folder, target);
                paths.retain(|path| has_ending(path, &[".rs", ".toml"]));
                paths
            }
            Self::Crates(folder) => files::list(folder)
                .iter()
                .map(|child| child.join("Cargo.toml"))
                .collect(),
            Self::Examples(first) => {
                let day = files::name(first).trim_end_matches(".txt");
                let mut paths = files::list(first.parent().unwrap_or(first));
                paths.retain(|path| {
                    files::name(path).starts_with(day)
                        && has_ending(path, &[".txt", ".answers.toml"])
                });
                paths
            }
        }
    }
}

fn files_under(path: &Path, target: &Path) -> Vec<PathBuf> {
    let mut paths = files::walk(path);
    paths.retain(|path| !path.starts_with(target));
    paths
}

/// What Cargo says that a day was built from.
pub fn sources(day: &BuiltDay) -> Vec<Place> {
    let sources = day.launcher.sources.iter().cloned().map(Place::Tree);
    sources
        .chain([Place::File(day.krate.dir.join("build.rs"))])
        .collect()
}

/// A puzzle's input, examples and answers.
pub fn puzzle(puzzle_files: &PuzzleFiles) -> Vec<Place> {
    vec![
        Place::File(puzzle_files.input.clone()),
        Place::File(puzzle_files.answers()),
        Place::Examples(puzzle_files.example(None)),
    ]
}

/// Cargo's configuration, the choice of toolchain, and the workspace's members, present or future.
pub fn workspace(project: &Project) -> Vec<Place> {
    let (root, here) = (&project.root, &project.workspace.here);
    let toolchains = here
        .ancestors()
        .flat_map(|folder| ["rust-toolchain", "rust-toolchain.toml"].map(|name| folder.join(name)));
    let settings = with_includes(cargo::config_files(here))
        .into_iter()
        .chain(toolchains)
        .chain([project.manifest()]);

    let mut folders: Vec<&Path> = project
        .crates
        .iter()
        .filter_map(|krate| krate.dir.parent())
        .filter(|folder| folder.starts_with(root))
        .collect();
    folders.sort();
    folders.dedup();
    let members = folders.into_iter().map(|dir| Place::Crates(dir.into()));
    settings.map(Place::File).chain(members).collect()
}

/// Adds the files that configuration files include, as `"path"` or as `{ path = "path" }`.
fn with_includes(mut configs: Vec<PathBuf>) -> Vec<PathBuf> {
    let mut next = 0;
    while let Some(config) = configs.get(next).cloned() {
        // Cargo reports a file that cannot be understood.
        let table = files::read_toml(&config).unwrap_or_default();
        let entries = table.get("include").and_then(toml::Value::as_array);
        let names = entries
            .into_iter()
            .flatten()
            .filter_map(|entry| entry.get("path").unwrap_or(entry).as_str());
        for included in names.map(|name| config.with_file_name(name)) {
            let real = included.canonicalize().ok();
            let is_known = |known: &PathBuf| real.is_some() && known.canonicalize().ok() == real;
            if !configs.iter().any(is_known) {
                configs.push(included);
            }
        }
        next += 1;
    }
    configs
}

/// The files that a failed build's messages point at or could not read.
pub fn blamed(error: &Error, root: &Path) -> Vec<Place> {
    let output = console::strip_ansi_codes(&error.output);
    let path_in = |line: &str| {
        let path = match line.trim_start().strip_prefix("--> ") {
            // The line and the column follow the path.
            Some(location) => location.rsplitn(3, ':').last()?,
            None => line.split_once("couldn't read `")?.1.split('`').next()?,
        };
        Some(Place::File(root.join(path)))
    };
    output.lines().filter_map(path_in).collect()
}
