//! Earlier runs to compare with: the last one, and those that the user saved under a name.
//!
//! A machine's speed drifts between runs by more than most edits change a solver's. So a baseline
//! holds a copy of each launcher beside its figures, and the old code can be timed again.

use std::collections::{BTreeMap, BTreeSet};
use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Times;
use crate::base::error::{Error, FileContext, Result};
use crate::base::files;
use crate::build::BuildOptions;
use crate::project::Project;

/// What a run found for one solver on one input.
#[derive(Clone, Serialize, Deserialize)]
pub struct Record {
    /// The name of the launcher's copy. Equal launchers have equal names.
    pub launcher: String,
    pub medians: Times,
}

#[derive(Default, Serialize, Deserialize)]
struct Baseline {
    /// By a digest of the solver and its input.
    records: BTreeMap<String, Record>,
}

pub struct Baselines {
    folder: PathBuf,
    /// The baseline that this run is compared with.
    before: Baseline,
    /// This run's records, and the files of the baselines that they go into.
    records: BTreeMap<String, Record>,
    files: Vec<PathBuf>,
}

impl Baselines {
    /// Compares with `compared`, or else with what `saved` held so far, or else with the last
    /// run that was built with the same options.
    pub fn open(
        project: &Project,
        options: &BuildOptions,
        compared: Option<&str>,
        saved: Option<&str>,
    ) -> Result<Self> {
        let folder = super::folder(project);
        // A name may hold any character, and file systems may ignore case, so it names no file.
        let named = |name: &str| folder.join(format!("named-{}.json", files::digest(name)));
        let options = BuildOptions {
            verbose: false,
            ..options.clone()
        };
        let last = folder.join(format!("last-{}.json", files::digest(options)));

        let before = match compared {
            Some(name) => files::load_cache(&named(name)).ok_or_else(|| unknown(name))?,
            None => {
                let saved = saved.and_then(|name| files::load_cache(&named(name)));
                saved
                    .or_else(|| files::load_cache(&last))
                    .unwrap_or_default()
            }
        };
        Ok(Self {
            before,
            records: BTreeMap::new(),
            files: saved.map(named).into_iter().chain([last]).collect(),
            folder,
        })
    }

    pub(super) fn record_of(&self, key: &str) -> Option<&Record> {
        self.before.records.get(key)
    }

    pub(super) fn launcher_path(&self, name: &str) -> PathBuf {
        self.folder.join("launchers").join(name)
    }

    /// Copies a launcher, and returns the name of the copy.
    pub(super) fn keep_launcher(&self, executable: &Path) -> Result<String> {
        let bytes = fs::read(executable).cannot("read", executable)?;
        let name = files::digest(&bytes) + EXE_SUFFIX;
        let copy = self.launcher_path(&name);
        files::create_folder(&self.launcher_path(""))?;
        fs::copy(executable, &copy).cannot("write", &copy)?;
        Ok(name)
    }

    pub(super) fn add(&mut self, key: String, record: Record) {
        self.records.insert(key, record);
    }

    /// Writes the new records, and deletes the launchers that no baseline needs any more.
    pub fn save(self) -> Result<()> {
        for file in self.files.iter().filter(|_| !self.records.is_empty()) {
            let mut baseline: Baseline = files::load_cache(file).unwrap_or_default();
            baseline.records.extend(self.records.clone());
            files::save_cache(file, &baseline)?;
        }
        let records = files::list(&self.folder)
            .into_iter()
            .filter_map(|file| files::load_cache::<Baseline>(&file))
            .flat_map(|baseline| baseline.records.into_values());
        let needed: BTreeSet<PathBuf> = records
            .map(|record| self.launcher_path(&record.launcher))
            .collect();
        for copy in files::list(&self.launcher_path("")) {
            if !needed.contains(&copy) {
                // One that cannot be deleted now goes with a later run.
                let _ = fs::remove_file(copy);
            }
        }
        Ok(())
    }
}

fn unknown(name: &str) -> Error {
    Error::setup(format!("there is no baseline named {name:?}"))
        .hint("`cargo aoc bench --save-baseline NAME` saves one, which lasts until `cargo clean`")
}
