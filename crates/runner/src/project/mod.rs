//! The user's project: where it is, which crates hold days, and its default year.
//!
//! Asking Cargo costs more than a whole run, so what it said is cached in the target folder,
//! with stamps of the files it came from.

pub mod config;
pub mod lexer;
mod members;
mod metadata;
mod scan;

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

use serde::{Deserialize, Serialize};

pub use self::scan::Scan;
use crate::error::{Error, FileContext, Result};
use crate::files;
use crate::puzzle::{Day, Puzzle, Year};
use crate::stamps::Stamps;

pub const INPUTS: &str = "inputs";
pub const CLASSIC_INPUTS: &str = "input";

#[derive(Default, Serialize, Deserialize)]
pub struct Project {
    /// The workspace's folder.
    pub root: PathBuf,
    /// Our corner of the target folder.
    pub work_dir: PathBuf,
    /// `[workspace.metadata.aoc] year`: the mark of a workspace with a crate per day.
    pub declared_year: Option<Year>,
    pub crates: Vec<DayCrate>,
    /// The folder of the manifest nearest to the user.
    nearest: PathBuf,
    stamps: Stamps,
}

/// A package that depends on aoc-runner.
#[derive(Serialize, Deserialize)]
pub struct DayCrate {
    pub name: String,
    pub dir: PathBuf,
    pub library: Option<PathBuf>,
    pub binaries: Vec<PathBuf>,
    pub features: Vec<String>,
    /// Where its aoc-runner comes from, as a manifest would say it.
    pub aoc_runner: toml::Table,
    pub has_itertools: bool,
    /// The workspace's other members that it depends on.
    pub siblings: Vec<String>,
    pub scan: Scan,
}

impl DayCrate {
    /// cargo-aoc's folder for inputs.
    pub fn classic_inputs(&self) -> PathBuf {
        self.dir.join(CLASSIC_INPUTS)
    }
}

impl Project {
    /// Opens the project around `manifest`, or around the current folder.
    pub fn open(manifest: Option<&Path>) -> Result<Self> {
        let manifest = find_manifest(manifest)?;
        let nearest = manifest.parent().unwrap_or(&manifest);
        let cache_name = format!(
            "projects/{}.json",
            files::digest((&manifest, config::fingerprint()))
        );

        let cached = config::likely_target_dirs(nearest)
            .into_iter()
            .find_map(|target| {
                let project: Self = files::load_cache(&target.join("aoc").join(&cache_name))?;
                project.stamps.hold().then_some(project)
            });
        let mut changed = cached.is_none();
        let mut project = cached.map_or_else(|| metadata::ask_cargo(&manifest), Ok)?;
        for krate in project
            .crates
            .iter_mut()
            .filter(|krate| !krate.scan.stamps.hold())
        {
            krate.scan = Scan::of(krate);
            changed = true;
        }
        // A project without days gets no target folder from us.
        if changed && !project.crates.is_empty() {
            files::save_cache(&project.work_dir.join(cache_name), &project)?;
        }
        Ok(project)
    }

    /// A workspace of our shape that Cargo cannot load, say because a crate lacks a file.
    /// Nothing is known of its crates.
    pub fn unloaded(manifest: Option<&Path>) -> Option<Self> {
        find_manifest(manifest)
            .ok()?
            .ancestors()
            .find_map(|root| Some(Self::empty(root, Self::year_declared_in(root)?)))
    }

    pub fn year_declared_in(root: &Path) -> Option<Year> {
        metadata::declared_year(&files::read_toml(&root.join("Cargo.toml")).ok()?)?.ok()
    }

    /// A workspace of our shape, before its first day.
    pub fn empty(root: &Path, year: Year) -> Self {
        let work_dir = root.join("target").join("aoc");
        Self {
            root: root.into(),
            work_dir,
            declared_year: Some(year),
            ..Self::default()
        }
    }

    pub fn manifest(&self) -> PathBuf {
        self.root.join("Cargo.toml")
    }

    /// The workspace member that the user is standing in, unless the workspace sets the rules.
    pub fn current_crate(&self) -> Option<&DayCrate> {
        let applies = self.declared_year.is_none() && self.nearest != self.root;
        self.crates
            .iter()
            .find(|krate| applies && krate.dir == self.nearest)
    }

    /// The year asked for, else the project's: declared, the current crate's, or the latest.
    pub fn year(&self, asked: Option<Year>) -> Result<Year> {
        let latest = |krate: &DayCrate| krate.scan.years.last().copied();
        let year = asked
            .or(self.declared_year)
            .or_else(|| latest(self.current_crate()?));
        year.or_else(|| self.crates.iter().filter_map(latest).max())
            .ok_or_else(|| self.no_days())
    }

    /// The crates that may hold days of `year`, or of any year.
    pub fn crates_of(&self, year: Option<Year>) -> impl Iterator<Item = &DayCrate> {
        self.crates.iter().filter(move |krate| {
            let Scan {
                years, has_solvers, ..
            } = &krate.scan;
            if years.is_empty() {
                *has_solvers
            } else {
                year.is_none_or(|year| years.contains(&year))
            }
        })
    }

    /// The days that have code, going by the source alone.
    pub fn days(&self, year: Year) -> BTreeSet<Day> {
        self.crates_of(Some(year))
            .flat_map(|krate| krate.scan.days.iter().copied())
            .collect()
    }

    /// The crate that has a puzzle's code, going by the source alone.
    pub fn crate_with(&self, puzzle: Puzzle) -> Option<&DayCrate> {
        self.preferred(puzzle.year, |krate| krate.scan.days.contains(&puzzle.day))
    }

    /// The crate that holds a whole year as modules, as cargo-aoc's projects do.
    pub fn year_crate(&self, year: Year) -> Option<&DayCrate> {
        let is_one_day = |krate: &DayCrate| {
            let number = krate
                .name
                .rsplit(|c: char| !c.is_ascii_digit())
                .next()
                .unwrap_or_default();
            let named_for_it = number.parse().is_ok_and(|day| krate.scan.days == [day]);
            krate.dir != self.root && (named_for_it || self.declared_year.is_some())
        };
        self.preferred(year, |krate| !is_one_day(krate))
    }

    fn preferred(&self, year: Year, suits: impl Fn(&DayCrate) -> bool) -> Option<&DayCrate> {
        self.crates_of(Some(year))
            .filter(|krate| suits(krate))
            .min_by_key(|krate| krate.dir != self.nearest)
    }

    /// The options that select `puzzle`, for a command that we suggest.
    pub fn flags_for(&self, puzzle: Puzzle) -> String {
        let Puzzle { year, day } = puzzle;
        if self.year(None).is_ok_and(|usual| usual == year) {
            format!("-d {day}")
        } else {
            format!("-y {year} -d {day}")
        }
    }

    /// Says why the project seems to have no days at all.
    pub fn no_days(&self) -> Error {
        self.solvers_in_binary().unwrap_or_else(|| {
            Error::setup(format!(
                "found no Advent of Code solvers in {}",
                self.root.display()
            ))
            .hint("a day's library depends on aoc-runner and ends with `aoc_lib! { year = YEAR }`")
            .hint(match self.declared_year {
                Some(_) => "`cargo aoc new` adds a day",
                None => "`cargo aoc init DIR` makes a new workspace",
            })
        })
    }

    pub fn solvers_in_binary(&self) -> Option<Error> {
        let binary = self
            .crates
            .iter()
            .find_map(|krate| krate.scan.solvers_in_binary.as_ref())?;
        let message = format!(
            "the solvers of {} are in a binary, out of reach",
            files::show(binary)
        );
        Some(Error::setup(message).hint(
            "move them to the library, src/lib.rs, and end it with `aoc_lib! { year = YEAR }`",
        ))
    }
}

fn find_manifest(given: Option<&Path>) -> Result<PathBuf> {
    if let Some(given) = given {
        if !given.is_file() || files::name(given) != "Cargo.toml" {
            return Err(
                Error::setup(format!("there is no manifest at {}", given.display()))
                    .hint("--manifest-path takes the path of a Cargo.toml"),
            );
        }
        // Resolves `..` as Cargo does, so that the paths it reports can be compared with ours.
        let mut manifest = PathBuf::new();
        for step in path::absolute(given).cannot("find", given)?.components() {
            match step {
                path::Component::ParentDir => drop(manifest.pop()),
                _ => manifest.push(step),
            }
        }
        return Ok(manifest);
    }
    let here = env::current_dir().cannot("find", Path::new("."))?;
    here.ancestors()
        .map(|dir| dir.join("Cargo.toml"))
        .find(|path| path.is_file())
        .ok_or_else(|| {
            Error::setup(format!(
                "there is no Cargo.toml in {} or above it",
                here.display()
            ))
            .hint("go to your project, or make one with `cargo aoc init DIR`")
        })
}
