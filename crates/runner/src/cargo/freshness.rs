//! Catching the changes that Cargo misses.
//!
//! Cargo rebuilds only for a file that is newer than its last build. It therefore misses an older
//! file that is moved into place, a link that is repointed, and a second project that shares the
//! target folder. We remember the contents of the files that Cargo says it built from. After such
//! a change, we no longer believe Cargo when it calls a library fresh.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::messages::{Artifact, Messages};
use super::{Package, Profile, Workspace};
use crate::files;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    project: PathBuf,
    /// The files and folders that the trusted artifacts were built from.
    sources: BTreeSet<PathBuf>,
    digests: BTreeMap<PathBuf, String>,
    /// When Cargo last compiled something. It notices any file that is newer.
    last_build: Option<SystemTime>,
    /// Cargo may be compiling. If we are killed meanwhile, `last_build` is too early.
    is_building: bool,
    trusted: BTreeSet<String>,
    /// What this command has compiled. It moves to `trusted` after a successful build, when Cargo
    /// lists its sources.
    #[serde(skip)]
    compiled: BTreeSet<String>,
    /// When each source that exists was modified, as of the last look.
    #[serde(skip)]
    times: Vec<Option<SystemTime>>,
    #[serde(skip)]
    file: PathBuf,
}

impl Ledger {
    /// Loads the ledger, and compares it with the sources as they are now.
    pub fn load(workspace: &Workspace, profile: Profile) -> Self {
        // Cargo keeps release and bench builds in one folder, and cleans them together.
        let file = workspace.work_dir().join(match profile {
            Profile::Dev => "sources-debug.json",
            Profile::Release | Profile::Bench => "sources-release.json",
        });
        let project = workspace.root.clone();
        let stored = files::load_cache::<Self>(&file).filter(|stored| stored.project == project);
        let mut ledger = Self {
            project,
            file,
            ..stored.unwrap_or_default()
        };
        if ledger.is_building {
            ledger.last_build = Some(SystemTime::now());
        }
        ledger.refresh();
        ledger
    }

    pub fn trusts(&self, artifact: &Artifact) -> bool {
        self.trusted.contains(&key(artifact)) || self.compiled.contains(&key(artifact))
    }

    /// Saves the sources' present state, which the next run needs if this one is killed.
    pub fn before_build(&mut self) {
        self.is_building = true;
        self.save();
    }

    fn refresh(&mut self) {
        self.times.clear();
        for (path, file) in files_in(&self.sources) {
            self.times.push(file.modified().ok());
            let digest = digest(&path, &file);
            let has_changed = self.digests.insert(path, digest.clone()) != Some(digest);
            if has_changed && file.modified().ok() <= self.last_build {
                (self.trusted, self.compiled) = Default::default();
            }
        }
    }

    /// Changes whenever a source is changed, touched or removed, or anything is compiled.
    pub fn state(&self) -> impl Hash {
        (&self.digests, &self.trusted, self.last_build, &self.times)
    }

    fn save(&self) {
        // Having no ledger only costs a build, but an outdated one could hide a change.
        if files::save_cache(&self.file, self).is_err() {
            let _ = fs::remove_file(&self.file);
        }
    }

    pub fn after_build(&mut self, messages: &Messages, packages: &[&Package], started: SystemTime) {
        for artifact in messages.artifacts.iter().filter(|artifact| !artifact.fresh) {
            self.trusted.remove(&key(artifact));
            self.compiled.insert(key(artifact));
            self.last_build = Some(SystemTime::now());
        }
        let has_compiled = !self.compiled.is_empty();
        if has_compiled && messages.is_success {
            let listed = messages.artifacts.iter().map(key);
            self.trusted
                .extend(listed.filter(|key| self.compiled.remove(key)));
            let named = packages
                .iter()
                .flat_map(|day| messages.sources(day, &self.project));
            // A build script that names no file depends on its whole package.
            self.add_sources(
                named.chain(messages.folders_with_scripts()).collect(),
                started,
            );
        }
        if has_compiled {
            self.refresh();
        }
        self.is_building = false;
        self.save();
    }

    fn add_sources(&mut self, mut sources: BTreeSet<PathBuf>, started: SystemTime) {
        sources.retain(|source| !self.sources.contains(source));
        for (path, file) in files_in(&sources) {
            // If it changed during the build, there is no telling which contents were compiled.
            if last_touched(&path) > Some(started) {
                self.trusted.clear();
            }
            let digest = digest(&path, &file);
            self.digests.entry(path).or_insert(digest);
        }
        self.sources.append(&mut sources);
    }
}

/// The names of an artifact's files tell it from builds of its package with other settings.
fn key(artifact: &Artifact) -> String {
    files::digest(&artifact.filenames)
}

/// A large file is known by its size and time.
fn digest(path: &Path, file: &Metadata) -> String {
    files::digest_of_contents(path, file)
        .unwrap_or_else(|| files::digest((file.len(), file.modified().ok())))
}

fn files_in(paths: &BTreeSet<PathBuf>) -> impl Iterator<Item = (PathBuf, Metadata)> {
    let found = paths.iter().flat_map(|path| files::walk(path));
    found.filter_map(|path| path.metadata().ok().map(|file| (path, file)))
}

/// This is the file's status time, which moving it into place renews.
#[cfg(unix)]
fn last_touched(path: &Path) -> Option<SystemTime> {
    use std::os::unix::fs::MetadataExt;
    let file = path.metadata().ok()?;
    let since = std::time::Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
    Some(SystemTime::UNIX_EPOCH + since)
}

/// Moving a file into place renews only its folder's time, so the later of the two counts.
#[cfg(not(unix))]
fn last_touched(path: &Path) -> Option<SystemTime> {
    let modified = |path: &Path| path.metadata().ok()?.modified().ok();
    modified(path).max(path.parent().and_then(modified))
}
