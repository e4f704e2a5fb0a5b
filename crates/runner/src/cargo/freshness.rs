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

use super::messages::Artifact;
use crate::files;

/// A larger file is known by its size and time, since reading it would slow every run.
const LARGEST_READ: u64 = 1 << 20;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    project: PathBuf,
    /// The files and folders that the trusted artifacts were built from.
    sources: BTreeSet<PathBuf>,
    digests: BTreeMap<PathBuf, String>,
    /// When Cargo last compiled something. It notices any file that is newer.
    last_build: Option<SystemTime>,
    trusted: BTreeSet<String>,
}

impl Ledger {
    pub fn load(path: &Path, project: &Path) -> Self {
        let stored = files::load_cache::<Self>(path).filter(|stored| stored.project == project);
        stored.unwrap_or(Self {
            project: project.into(),
            ..Self::default()
        })
    }

    pub fn trusts(&self, artifact: &Artifact) -> bool {
        self.trusted.contains(&key(artifact))
    }

    /// Notes that Cargo has just compiled these.
    pub fn trust<'a>(&mut self, compiled: impl Iterator<Item = &'a Artifact>) {
        for artifact in compiled {
            self.trusted.insert(key(artifact));
            self.last_build = Some(SystemTime::now());
        }
    }

    pub fn distrust<'a>(&mut self, artifacts: impl Iterator<Item = &'a Artifact>) {
        for artifact in artifacts {
            self.trusted.remove(&key(artifact));
        }
    }

    /// Reads the sources again. After a change that Cargo could miss, nothing is trusted.
    pub fn refresh(&mut self) {
        for (path, file) in files_in(&self.sources) {
            let digest = digest(&path, &file);
            let has_changed = self.digests.insert(path, digest.clone()) != Some(digest);
            if has_changed && file.modified().ok() <= self.last_build {
                self.trusted.clear();
            }
        }
    }

    /// Adds the sources of a build. If a new one has changed since the build `started`, there is
    /// no telling which contents were compiled, and nothing is trusted.
    pub fn add_sources(&mut self, mut sources: BTreeSet<PathBuf>, started: SystemTime) {
        sources.retain(|source| !self.sources.contains(source));
        for (path, file) in files_in(&sources) {
            if last_touched(&file) > Some(started) {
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

fn digest(path: &Path, file: &Metadata) -> String {
    if file.len() > LARGEST_READ {
        files::digest((file.len(), file.modified().ok()))
    } else {
        files::digest(fs::read(path).ok())
    }
}

/// The files that `paths` name or hold, without hidden ones and target folders.
fn files_in(paths: &BTreeSet<PathBuf>) -> Vec<(PathBuf, Metadata)> {
    let (mut found, mut queue) = (Vec::new(), Vec::from_iter(paths.iter().cloned()));
    while let Some(path) = queue.pop() {
        match path.metadata() {
            Ok(file) if file.is_file() => found.push((path, file)),
            // A link to a folder could lead in a circle, so only a named one is followed.
            Ok(_) if paths.contains(&path) || !path.is_symlink() => {
                queue.extend(files::list(&path).into_iter().filter(|inner| {
                    let name = files::name(inner);
                    !name.starts_with('.')
                        && name != "target"
                        && !inner.join("CACHEDIR.TAG").exists()
                }));
            }
            _ => {}
        }
    }
    found
}

/// On Unix this is the status time, which moving a file into place renews.
fn last_touched(file: &Metadata) -> Option<SystemTime> {
    #[cfg(unix)]
    {
        use std::os::unix::fs::MetadataExt;
        let since =
            std::time::Duration::new(file.ctime().try_into().ok()?, file.ctime_nsec() as u32);
        Some(SystemTime::UNIX_EPOCH + since)
    }
    #[cfg(not(unix))]
    file.modified().ok()
}
