//! Telling, without reading them, whether files have changed since a result was cached.

use std::fs::Metadata;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

/// The state of one file or folder. Being absent is a state too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Stamp(u64);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self::of_metadata(path.metadata().ok().as_ref())
    }

    fn of_metadata(file: Option<&Metadata>) -> Self {
        let mut hasher = DefaultHasher::new();
        file.map(|file| (file.len(), file.modified().ok(), last_touched(file)))
            .hash(&mut hasher);
        Self(hasher.finish())
    }
}

/// The files that a result was made from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Stamps {
    files: Vec<(PathBuf, Stamp)>,
    /// False if a file changed during the work or just before it, too close for a file
    /// system's coarse clock to tell which came first.
    settled: bool,
}

impl Stamps {
    /// Stamps the files used by work that began at `started`.
    pub fn take(paths: impl IntoIterator<Item = PathBuf>, started: SystemTime) -> Self {
        let mut stamps = Self {
            files: Vec::new(),
            settled: true,
        };
        for path in paths {
            let file = path.metadata().ok();
            if let Some(touched) = file.as_ref().map(last_touched) {
                let whole_seconds = touched.subsec_nanos() == 0;
                let tick = Duration::from_millis(if whole_seconds { 2000 } else { 20 });
                stamps.settled &= UNIX_EPOCH + touched + tick < started;
            }
            stamps.files.push((path, Stamp::of_metadata(file.as_ref())));
        }
        stamps
    }

    pub fn hold(&self) -> bool {
        self.settled && !self.any_changed()
    }

    pub fn any_changed(&self) -> bool {
        self.files
            .iter()
            .any(|(path, stamp)| Stamp::of(path) != *stamp)
    }

    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().map(|(path, _)| path.as_path())
    }
}

/// The status time, which unlike the modification time cannot be set back.
#[cfg(unix)]
fn last_touched(file: &Metadata) -> Duration {
    use std::os::unix::fs::MetadataExt;
    Duration::new(file.ctime().max(0) as u64, file.ctime_nsec() as u32)
}

#[cfg(not(unix))]
fn last_touched(file: &Metadata) -> Duration {
    file.modified()
        .ok()
        .and_then(|time| time.duration_since(UNIX_EPOCH).ok())
        .unwrap_or_default()
}
