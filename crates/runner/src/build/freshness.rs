//! Catching the changes that Cargo misses.
//!
//! Cargo rebuilds only for a file that is newer than its last build. It therefore misses an older
//! file that is moved into place, a link that is repointed, and a second project that shares the
//! target folder. We remember the contents of the files that Cargo says it built from. After such
//! a change, we no longer believe Cargo when it calls a library fresh.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::Profile;
use super::messages::{Artifact, Messages};
use crate::base::files;
use crate::project::{DayCrate, Workspace};

#[derive(Default, Serialize, Deserialize)]
pub struct Freshness {
    project: PathBuf,
    /// The files and folders that the trusted artifacts were built from.
    sources: BTreeSet<PathBuf>,
    digests: BTreeMap<PathBuf, String>,
    /// When the latest build began. Cargo notices any file that is newer.
    last_build: Option<SystemTime>,
    trusted: BTreeSet<String>,
    /// What this command has compiled. It moves to `trusted` after a successful build, when Cargo
    /// lists its sources.
    #[serde(skip)]
    compiled: BTreeSet<String>,
    #[serde(skip)]
    file: PathBuf,
}

impl Freshness {
    /// Loads what the last build saved, and compares it with the sources as they are now.
    pub fn load(workspace: &Workspace, profile: Profile) -> Self {
        let name = format!("freshness-{}.json", profile.folder());
        let file = workspace.work_dir().join(name);
        let project = workspace.root.clone();
        let stored = files::load_cache::<Self>(&file).filter(|stored| stored.project == project);
        let mut freshness = Self {
            project,
            file,
            ..stored.unwrap_or_default()
        };
        freshness.refresh();
        freshness
    }

    pub fn trusts(&self, artifact: &Artifact) -> bool {
        self.trusted.contains(&key(artifact)) || self.compiled.contains(&key(artifact))
    }

    /// Saves the sources' present state, which the next run needs if this one is killed.
    pub fn before_build(&mut self) {
        self.last_build = Some(SystemTime::now());
        self.save();
    }

    fn refresh(&mut self) {
        for (path, file) in files_in(&self.sources) {
            let digest = digest(&path, &file);
            let has_changed = self.digests.insert(path, digest.clone()) != Some(digest);
            if has_changed && file.modified().ok() <= self.last_build {
                (self.trusted, self.compiled) = Default::default();
            }
        }
    }

    fn save(&self) {
        // Having no record only costs a build, but an outdated one could hide a change.
        if files::save_cache(&self.file, self).is_err() {
            let _ = fs::remove_file(&self.file);
        }
    }

    pub fn after_build(&mut self, messages: &Messages, crates: &[&DayCrate]) {
        for artifact in messages
            .local_artifacts()
            .filter(|artifact| !artifact.fresh)
        {
            self.trusted.remove(&key(artifact));
            self.compiled.insert(key(artifact));
        }
        let has_compiled = !self.compiled.is_empty();
        if has_compiled && messages.is_success {
            let listed = messages.local_artifacts().map(key);
            self.trusted
                .extend(listed.filter(|key| self.compiled.remove(key)));
            let named = crates
                .iter()
                .flat_map(|day| messages.sources(&day.package, &self.project));
            // A build script that names no file depends on its whole package.
            self.add_sources(named.chain(messages.folders_with_scripts()).collect());
        }
        if has_compiled {
            self.refresh();
        }
        self.save();
    }

    fn add_sources(&mut self, mut sources: BTreeSet<PathBuf>) {
        sources.retain(|source| !self.sources.contains(source));
        for (path, file) in files_in(&sources) {
            // If it changed during the build, there is no telling which contents were compiled.
            if last_touched(&path) > self.last_build {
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
