//! Building a crate's launcher: a small program in the target folder that can call each of the
//! crate's solvers. One launcher per crate keeps a broken day from blocking the others.

mod artifact;
mod hints;
pub mod messages;
mod package;
mod profiles;
mod record;
mod solver;
pub mod wrapper;

use std::path::PathBuf;
use std::time::SystemTime;

use self::artifact::Artifact;
use self::package::Package;
use self::record::Record;
pub use self::solver::{Solver, SolverList};
use crate::error::{Error, Exit, Result};
use crate::project::{DayCrate, Project};
use crate::{files, ui};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Profile {
    Dev,
    #[default]
    Release,
    Bench,
}

impl Profile {
    pub fn name(self) -> &'static str {
        match self {
            Self::Dev => "dev",
            Self::Release => "release",
            Self::Bench => "bench",
        }
    }
}

/// Everything that the command line can change about a build.
#[derive(Clone, Debug, Default, Hash)]
pub struct Recipe {
    pub profile: Profile,
    pub debug_info: bool,
    pub features: Vec<String>,
    /// Show Cargo's own output and rustc's warnings.
    pub verbose: bool,
}

impl Recipe {
    /// The crate's own name for a feature, given as `NAME` or `CRATE/NAME`, if it has it.
    pub fn feature_of<'a>(krate: &DayCrate, feature: &'a str) -> Option<&'a str> {
        let name = feature
            .strip_prefix(&format!("{}/", krate.name))
            .unwrap_or(feature);
        krate
            .features
            .iter()
            .any(|known| known == name)
            .then_some(name)
    }

    fn narrowed_to(&self, krate: &DayCrate) -> Self {
        let features = self
            .features
            .iter()
            .filter_map(|feature| Self::feature_of(krate, feature));
        Self {
            features: features.map(String::from).collect(),
            verbose: false,
            ..*self
        }
    }
}

#[derive(Clone, Debug)]
pub struct Launcher {
    pub executable: PathBuf,
    pub list: SolverList,
    /// The local files that it was compiled from.
    pub sources: Vec<PathBuf>,
    variables: std::collections::BTreeMap<String, std::ffi::OsString>,
}

impl Launcher {
    /// Starts it with the environment that `cargo run` would give it.
    pub fn command(&self) -> std::process::Command {
        let mut command = std::process::Command::new(&self.executable);
        command.envs(&self.variables);
        command
    }
}

/// Brings a crate's launcher up to date. Cargo is called only if something may have changed.
pub fn launcher(
    project: &Project,
    krate: &DayCrate,
    recipe: &Recipe,
    verbose: bool,
) -> Result<Launcher> {
    let variables = crate::project::config::variables(&krate.dir);
    let launcher = |record: Record| Launcher {
        variables: variables.clone(),
        ..record.launcher()
    };
    let package = Package::new(project, krate, recipe.narrowed_to(krate));
    let current = || Record::load(&package).filter(|record| !verbose && record.is_current());
    if let Some(record) = current() {
        return Ok(launcher(record));
    }
    let _turn = files::lock(&project.work_dir.join("build.lock"), "build")?;
    current()
        .map_or_else(|| build(&package, verbose), Ok)
        .map(launcher)
}

fn build(package: &Package, verbose: bool) -> Result<Record> {
    let started = SystemTime::now();
    let krate = package.krate;
    let previous = Record::load(package);
    package.write(previous.as_ref().is_none_or(Record::manifests_changed))?;

    // The launcher's source lists the solvers, which are known only once the crate is compiled.
    // The last list, or a guess, is nearly always right; otherwise Cargo runs again.
    let mut list = previous.map_or_else(
        || SolverList::guess(&krate.scan),
        |record| record.launcher().list,
    );
    let mut warnings = 0;
    for _ in 0..5 {
        package.write_main(&list)?;
        let build = messages::build(package.cargo_command()?, &krate.name, verbose)?;
        let vouched = build
            .local
            .iter()
            .map(Artifact::vouch)
            .collect::<Result<Vec<bool>>>()?;
        if vouched.contains(&false) {
            continue;
        }
        let Some(library) = build.library_of(&krate.dir) else {
            return Err(build.failure(&krate.name, &krate.dir));
        };
        if !library.fresh {
            warnings = build.warnings;
        }
        let compiled = match wrapper::solver_list(&library.path) {
            Some(compiled) => compiled,
            None if library.fresh => {
                // The list was lost, and only compiling writes it.
                library.discard()?;
                continue;
            }
            None => SolverList::default(),
        };
        if compiled != list {
            list = compiled;
            continue;
        }
        let executable = build.executable(&krate.name, &krate.dir)?;
        if warnings > 0 && !verbose {
            ui::note(format!(
                "{} compiled with {}; -v shows more",
                krate.name,
                ui::count(warnings, "warning")
            ));
        }
        package.keep_lock_file()?;
        return Record::save(package, executable, list, &build, started);
    }
    Err(Error::new(
        Exit::Build,
        format!("{} kept changing during the build", krate.name),
    ))
}
