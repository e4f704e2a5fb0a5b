//! The files that decide what a day prints.

use std::collections::BTreeSet;
use std::env;
use std::path::{Path, PathBuf};

use crate::base::error::Error;
use crate::base::files;
use crate::build::BuiltDay;
use crate::project::Project;
use crate::store::{InputChoice, PuzzleFiles, Source, answers};

/// Where files are looked for. None of them has to exist yet.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Watched {
    /// A file, or all the files under a folder.
    Tree(PathBuf),
    /// The source files and manifests under a folder.
    Code(PathBuf),
    /// The manifests of a folder's subfolders.
    Crates(PathBuf),
    /// A day's examples and their answers, given by the path of the first example.
    Examples(PathBuf),
}

impl Watched {
    /// Lists the paths to look at. The folder `target` holds only what builds write.
    pub fn paths(&self, target: &Path) -> Vec<PathBuf> {
        let has_ending = |path: &PathBuf, endings: [&str; 2]| {
            endings
                .iter()
                .any(|ending| files::name(path).ends_with(ending))
        };
        let mut paths = match self {
            Self::Tree(path) | Self::Code(path) => files::walk(path),
            Self::Crates(folder) => Vec::from_iter(
                files::list(folder)
                    .iter()
                    .map(|child| child.join("Cargo.toml")),
            ),
            Self::Examples(first) => files::list(first.parent().unwrap_or(first)),
        };
        paths.retain(|path| match self {
            _ if path.starts_with(target) => false,
            Self::Code(_) => has_ending(path, [".rs", ".toml"]),
            Self::Examples(first) => {
                let day = files::name(first).trim_end_matches(".txt");
                files::name(path).starts_with(day) && has_ending(path, [".txt", ".toml"])
            }
            Self::Tree(_) | Self::Crates(_) => true,
        });
        paths
    }
}

/// What Cargo says that a day was built from.
pub fn sources(day: &BuiltDay) -> Vec<Watched> {
    let sources = day.launcher.sources.iter().cloned();
    sources
        .chain([day.krate.dir.join("build.rs")])
        .map(Watched::Tree)
        .collect()
}

/// A puzzle's input, examples and answers, and the file that `-i` names.
pub fn inputs(puzzle_files: &PuzzleFiles, choice: &InputChoice) -> Vec<Watched> {
    let mut paths = vec![puzzle_files.input.clone(), puzzle_files.answers()];
    if let InputChoice::Given(Source::File(given), _) = choice {
        paths.extend([given.clone(), answers::path_beside(given)]);
    }
    let examples = Watched::Examples(puzzle_files.example(None));
    paths
        .into_iter()
        .map(Watched::Tree)
        .chain([examples])
        .collect()
}

/// Cargo's configuration, the choice of toolchain, and the workspace's members, present or future.
pub fn workspace(project: &Project) -> Vec<Watched> {
    let names = [
        ".cargo/config",
        ".cargo/config.toml",
        "rust-toolchain",
        "rust-toolchain.toml",
    ];
    let folders = project.workspace.here.ancestors();
    let cargo_home = env::var_os("CARGO_HOME").map(|home| Path::new(&home).join("config.toml"));
    let settings = folders.flat_map(|folder| names.map(|name| folder.join(name)));
    let settings = settings.chain(cargo_home).chain([project.manifest()]);

    let parents = project.crates.iter().filter_map(|krate| krate.dir.parent());
    let parents = BTreeSet::from_iter(parents.filter(|folder| folder.starts_with(&project.root)));
    let members = parents
        .into_iter()
        .map(|folder| Watched::Crates(folder.into()));
    settings.map(Watched::Tree).chain(members).collect()
}

/// The files that a failed build's messages point at or could not read.
pub fn named_in_errors(error: &Error, root: &Path) -> Vec<Watched> {
    let output = console::strip_ansi_codes(&error.output);
    let path_in = |line: &str| {
        let path = match line.trim_start().strip_prefix("--> ") {
            // The line and the column follow the path.
            Some(location) => location.rsplitn(3, ':').last()?,
            None => line.split_once("couldn't read `")?.1.split('`').next()?,
        };
        Some(Watched::Tree(root.join(path)))
    };
    output.lines().filter_map(path_in).collect()
}
