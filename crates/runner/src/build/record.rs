//! What a launcher was last built from, so that running it again need not wait for Cargo.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use serde::{Deserialize, Serialize};

use super::cargo::{Artifact, Build};
use super::package::Package;
use super::{Launcher, SolverList};
use crate::error::Result;
use crate::files;
use crate::project::config;
use crate::stamps::{Stamp, Stamps};

const FILE: &str = "record.json";

#[derive(Serialize, Deserialize)]
pub struct Record {
    executable: PathBuf,
    executable_stamp: Stamp,
    list: SolverList,
    started: SystemTime,
    /// Manifests, the lock file and Cargo's configuration.
    manifests: Stamps,
    /// Every file that rustc read for a local package, `include_str!` and all.
    sources: Stamps,
    libraries: Vec<PathBuf>,
    /// The variables that `env!` read.
    variables: Vec<String>,
    environment: String,
    /// False if only Cargo can tell what else matters, as with a build script.
    is_complete: bool,
}

impl Record {
    pub fn load(package: &Package) -> Option<Self> {
        files::load_cache(&package.dir.join(FILE))
    }

    pub fn save(
        package: &Package,
        executable: PathBuf,
        list: SolverList,
        build: &Build,
        started: SystemTime,
    ) -> Result<Self> {
        let mut manifests = config::files(&package.krate.dir);
        manifests.extend([package.project.manifest(), package.project_lock_file()]);
        let (mut sources, mut variables, mut libraries) = (Vec::new(), Vec::new(), Vec::new());
        let mut is_complete = true;
        for artifact in &build.local {
            if artifact.manifest.starts_with(&package.project.work_dir) {
                continue;
            }
            manifests.extend([
                artifact.manifest.clone(),
                artifact.manifest.with_file_name("build.rs"),
            ]);
            let Some(listing) = dependency_listing(artifact) else {
                is_complete = false;
                continue;
            };
            for line in listing.lines() {
                if let Some(variable) = line.strip_prefix("# env-dep:") {
                    variables.extend(variable.split('=').next().map(String::from));
                } else if let Some(file) = line.strip_suffix(':') {
                    sources.push(artifact.manifest.with_file_name(file.replace("\\ ", " ")));
                }
            }
            libraries.push(artifact.path.clone());
        }
        let record = Self {
            executable_stamp: Stamp::of(&executable),
            executable,
            list,
            started,
            manifests: Stamps::take(manifests, started),
            sources: Stamps::take(sources, started),
            libraries,
            environment: environment(&variables),
            variables,
            is_complete,
        };
        files::save_cache(&package.dir.join(FILE), &record)?;
        Ok(record)
    }

    pub fn launcher(self) -> Launcher {
        Launcher {
            sources: self.sources.paths().map(PathBuf::from).collect(),
            executable: self.executable,
            list: self.list,
        }
    }

    pub fn is_current(&self) -> bool {
        self.is_complete
            && self.environment == environment(&self.variables)
            && self.executable_stamp == Stamp::of(&self.executable)
            && self.manifests.hold()
            && self.sources.hold()
    }

    pub fn manifests_changed(&self) -> bool {
        !self.manifests.hold()
    }

    /// Cargo looks only for files newer than its last build, so it would miss an older copy moved
    /// into place, and the answer would be stale. Without its libraries it has to compile.
    pub fn discard_libraries_if_backdated(&self) {
        let is_old = |path: &Path| {
            path.metadata()
                .and_then(|file| file.modified())
                .is_ok_and(|time| time <= self.started)
        };
        if self.sources.changed().any(is_old) {
            self.libraries
                .iter()
                .for_each(|library| drop(fs::remove_file(library)));
        }
    }
}

/// rustc's list of what it read: `NAME.d`, beside `libNAME.rlib`.
fn dependency_listing(artifact: &Artifact) -> Option<String> {
    let name = files::name(&artifact.path)
        .strip_prefix("lib")
        .filter(|_| !artifact.is_build_script)?;
    fs::read_to_string(artifact.path.with_file_name(name).with_extension("d")).ok()
}

fn environment(variables: &[String]) -> String {
    let values: Vec<Option<OsString>> = variables.iter().map(env::var_os).collect();
    files::digest((values, config::fingerprint()))
}
