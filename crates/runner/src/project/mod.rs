//! The user's project: where it is, which crates hold days, and which day a command means.

mod choice;
pub mod lexer;
mod scan;
mod workspace;

use std::collections::BTreeSet;
use std::env;
use std::path::{self, Path, PathBuf};

pub use self::choice::{Choice, Need};
pub use self::scan::{Function, Scan};
pub use self::workspace::{Package, Workspace};
use crate::base::error::{Error, FileContext, Result};
use crate::base::files;
use crate::base::puzzle::{Day, Puzzle, Year};

pub const INPUTS: &str = "inputs";
pub const CLASSIC_INPUTS: &str = "input";

#[derive(Default)]
pub struct Project {
    /// The workspace's folder.
    pub root: PathBuf,
    /// The folder `target/aoc`, which holds the runner's own files.
    pub work_dir: PathBuf,
    /// `[workspace.metadata.aoc] year`, which workspaces from `init` have.
    pub declared_year: Option<Year>,
    pub crates: Vec<DayCrate>,
    pub workspace: Workspace,
}

/// How a crate holds its days.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    /// It is one day of a workspace that has a crate for each.
    CratePerDay,
    /// It holds a year's days as modules, as cargo-aoc's projects do.
    YearCrate,
}

/// A package that depends on aoc-runner.
pub struct DayCrate {
    pub name: String,
    pub dir: PathBuf,
    pub library: Option<PathBuf>,
    pub binaries: Vec<PathBuf>,
    pub layout: Layout,
    /// Whether cargo-aoc's conventions apply, as they do in any workspace that declares no year.
    pub is_classic: bool,
    pub scan: Scan,
    pub package: Package,
}

impl DayCrate {
    fn new(package: &Package, root: &Path, declared_year: Option<Year>) -> Self {
        let library = package.roots("lib").pop().or(package.roots("rlib").pop());
        let binaries = package.roots("bin");
        let scan = Scan::of(&package.name, library.as_deref());

        let last_number = package.name.rsplit(|c: char| !c.is_ascii_digit()).next();
        let named_day = last_number.and_then(|number| number.parse::<Day>().ok());
        let is_named_for_its_day = named_day.is_some_and(|day| scan.days.iter().eq([&day]));
        let is_one_day = package.dir() != root && (is_named_for_its_day || declared_year.is_some());
        Self {
            name: package.name.clone(),
            dir: package.dir().into(),
            library,
            binaries,
            layout: if is_one_day {
                Layout::CratePerDay
            } else {
                Layout::YearCrate
            },
            is_classic: declared_year.is_none(),
            scan,
            package: package.clone(),
        }
    }

    pub fn year(&self) -> Option<Year> {
        self.scan.years.last().copied()
    }

    /// cargo-aoc's folder for inputs.
    pub fn classic_inputs(&self) -> PathBuf {
        self.dir.join(CLASSIC_INPUTS)
    }
}

impl PartialEq for DayCrate {
    fn eq(&self, other: &Self) -> bool {
        self.dir == other.dir
    }
}

impl Project {
    /// Opens the project around `manifest`, or around the current folder.
    pub fn open(manifest: Option<&Path>) -> Result<Self> {
        let workspace = Workspace::around(&find_manifest(manifest)?)?;
        let root = workspace.root.clone();
        let declared_year = declared_year(&workspace.root_manifest).transpose().cannot(
            "use [workspace.metadata.aoc] year in",
            &root.join("Cargo.toml"),
        )?;
        let days = workspace
            .packages
            .iter()
            .filter(|package| package.depends_on("aoc-runner"));
        let crates: Vec<_> = days
            .map(|package| DayCrate::new(package, &root, declared_year))
            .collect();
        if !crates.is_empty() {
            workspace.tag_target_dir();
        }
        Ok(Self {
            root,
            work_dir: workspace.work_dir(),
            declared_year,
            crates,
            workspace,
        })
    }

    /// The `repository` that the project's manifests name, if any does.
    pub fn repository(&self) -> Option<&str> {
        let shared = || {
            self.workspace
                .root_manifest
                .get("workspace")?
                .get("package")?
                .get("repository")?
                .as_str()
        };
        shared().or_else(|| {
            self.crates
                .iter()
                .find_map(|krate| krate.package.repository.as_deref())
        })
    }

    /// A workspace made by `init` that Cargo cannot load, say because a crate lacks a file. Nothing
    /// is known of its crates.
    pub fn unloaded(manifest: Option<&Path>) -> Option<Self> {
        find_manifest(manifest)
            .ok()?
            .ancestors()
            .find_map(|root| Some(Self::empty(root, Self::year_declared_in(root)?)))
    }

    pub fn year_declared_in(root: &Path) -> Option<Year> {
        declared_year(&files::read_toml(&root.join("Cargo.toml")).ok()?)?.ok()
    }

    /// A workspace made by `init`, before its first day.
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

    /// The member whose folder the user is in.
    pub fn current_crate(&self) -> Option<&DayCrate> {
        let is_current = |krate: &&DayCrate| krate.dir == self.workspace.here;
        let mut members = self.crates.iter().filter(|krate| krate.dir != self.root);
        members.find(is_current)
    }

    /// The year asked for, or else the project's: the current crate's, the declared one, or the
    /// latest.
    pub fn year(&self, asked: Option<Year>) -> Result<Year> {
        let year = asked.or(self.current_crate().and_then(DayCrate::year));
        let latest = || self.crates.iter().filter_map(DayCrate::year).max();
        (year.or(self.declared_year).or_else(latest)).ok_or_else(|| self.no_days())
    }

    /// The crate whose manifest is the workspace's own, as in a project of one crate.
    pub fn root_crate(&self) -> Option<&DayCrate> {
        self.crates.iter().find(|krate| krate.dir == self.root)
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
        self.preferred(year, |krate| krate.layout == Layout::YearCrate)
    }

    fn preferred(&self, year: Year, suits: impl Fn(&DayCrate) -> bool) -> Option<&DayCrate> {
        self.crates_of(Some(year))
            .filter(|krate| suits(krate))
            .min_by_key(|krate| krate.dir != self.workspace.here)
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
        let without_days = self.crates.iter().filter(|krate| !krate.scan.has_solvers);
        let mut binaries = without_days.flat_map(|krate| &krate.binaries);
        let binary = binaries.find(|binary| !Scan::of("", Some(binary)).days.is_empty())?;
        let message = format!(
            "the solvers of {} are in a binary, out of reach",
            files::show(binary)
        );
        Some(Error::setup(message).hint(
            "move them to the library, src/lib.rs, and end it with `aoc_lib! { year = YEAR }`",
        ))
    }
}

fn declared_year(manifest: &toml::Table) -> Option<Result<Year, &'static str>> {
    let year = manifest
        .get("workspace")?
        .get("metadata")?
        .get("aoc")?
        .get("year")?;
    Some(year.to_string().trim_matches('"').parse())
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
