//! The state of a file, to compare with its state later.

use std::fs::Metadata;
use std::path::Path;
use std::time::{Duration, SystemTime};

use crate::base::files;

/// The coarsest step of a file system's clock, which is FAT's.
const CLOCK_STEP: Duration = Duration::from_secs(2);

#[derive(Clone, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Tells a file from another that was moved into its place.
    created: Option<SystemTime>,
    contents: Option<String>,
}

impl Stamp {
    /// Stamps a file, if there is one. Its contents are read again only if they may differ from
    /// those of the `last` stamp.
    pub fn of(path: &Path, last: Option<&Self>) -> Option<Self> {
        let file = path.metadata().ok().filter(Metadata::is_file)?;
        let mut stamp = Self {
            length: file.len(),
            modified: file.modified().ok(),
            created: file.created().ok(),
            contents: last.and_then(|last| last.contents.clone()),
        };
        // Two quick saves can leave the same time and length, so a young file is always read.
        if last != Some(&stamp) || stamp.is_written_since(SystemTime::now() - CLOCK_STEP) {
            stamp.contents = files::digest_of_contents(path, &file);
        }
        Some(stamp)
    }

    /// A date in the future does not count, since it says nothing about when the file was written.
    pub fn is_written_since(&self, time: SystemTime) -> bool {
        self.modified
            .is_some_and(|modified| (time..=SystemTime::now()).contains(&modified))
    }

    pub fn have_same_contents(a: Option<&Self>, b: Option<&Self>) -> bool {
        a.zip(b)
            .is_some_and(|(a, b)| a.contents.is_some() && a.contents == b.contents)
    }
}
