//! What a launcher was last built from, so that running it again need not wait for Cargo.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::messages::Build;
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
    /// Manifests, the lock file and Cargo's configuration.
    manifests: Stamps,
    /// Every file that rustc read for a local package.
    sources: Stamps,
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
        let (mut sources, mut variables) = (Vec::new(), Vec::new());
        let mut is_complete = true;
        for artifact in &build.local {
            if artifact.manifest.starts_with(&package.project.work_dir) {
                continue;
            }
            manifests.extend([
                artifact.manifest.clone(),
                artifact.manifest.with_file_name("build.rs"),
            ]);
            let ingredients = artifact.ingredients();
            is_complete &= ingredients.is_some();
            let mut ingredients = ingredients.unwrap_or_default();
            sources.append(&mut ingredients.files);
            variables.append(&mut ingredients.variables);
        }
        let record = Self {
            executable_stamp: Stamp::of(&executable),
            executable,
            list,
            manifests: Stamps::take(manifests, started),
            sources: Stamps::take(sources, started),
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
            variables: Default::default(),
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
}

fn environment(variables: &[String]) -> String {
    let values: Vec<Option<OsString>> = variables.iter().map(env::var_os).collect();
    files::digest((values, config::fingerprint()))
}
