//! Files that are looked at together.

use std::collections::{BTreeMap, BTreeSet};
use std::mem;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use super::places::Place;
use super::stamp::Stamp;

/// After a look, a group rests this many times as long as the look took.
const REST_PER_WORK: u32 = 20;
/// The longest rest, in multiples of the shortest.
const LONGEST_REST: u32 = 16;

pub struct Group {
    pub places: Vec<Place>,
    target: PathBuf,
    /// `None` stands for a file that was looked for and is absent.
    stamps: BTreeMap<PathBuf, Option<Stamp>>,
    shortest_rest: Duration,
    due: Instant,
}

pub struct Change {
    pub path: PathBuf,
    /// False if the file was written again with what it held before.
    pub alters_contents: bool,
}

impl Group {
    pub fn new(target: &Path, shortest_rest: Duration) -> Self {
        Self {
            places: Vec::new(),
            target: target.into(),
            stamps: BTreeMap::new(),
            shortest_rest,
            due: Instant::now(),
        }
    }

    pub fn is_due(&self) -> bool {
        self.due <= Instant::now()
    }

    /// Returns what has changed since the last look.
    pub fn look(&mut self) -> Vec<Change> {
        let started = Instant::now();
        let old = self.stamp_anew();
        let rest = started.elapsed() * REST_PER_WORK;
        self.due = started + rest.clamp(self.shortest_rest, self.shortest_rest * LONGEST_REST);

        let paths: BTreeSet<&PathBuf> = old.keys().chain(self.stamps.keys()).collect();
        let change = |path: &PathBuf| {
            let [old, new] = [&old, &self.stamps].map(|stamps| stamps.get(path)?.as_ref());
            (old != new).then(|| Change {
                path: path.clone(),
                alters_contents: !Stamp::have_same_contents(old, new),
            })
        };
        paths.into_iter().filter_map(change).collect()
    }

    /// Moves to the places that a build turned out to need. Returns a file among them that was
    /// saved after the build `began`, so that the build may have missed the save.
    pub fn follow(&mut self, places: Vec<Place>, began: SystemTime) -> Option<PathBuf> {
        self.places = places;
        let old = self.stamp_anew();
        let is_saved = |path: &PathBuf, new: &Option<Stamp>| match old.get(path) {
            Some(old) => old != new && !Stamp::have_same_contents(old.as_ref(), new.as_ref()),
            None => new.as_ref().is_some_and(|new| new.is_written_since(began)),
        };
        let saved = self.stamps.iter().find(|(path, new)| is_saved(path, new));
        saved.map(|(path, _)| path.clone())
    }

    pub fn forget_stamps(&mut self) {
        self.stamps.clear();
    }

    /// Returns the old stamps.
    fn stamp_anew(&mut self) -> BTreeMap<PathBuf, Option<Stamp>> {
        let old = mem::take(&mut self.stamps);
        for path in self
            .places
            .iter()
            .flat_map(|place| place.paths(&self.target))
        {
            let last = old.get(&path).and_then(Option::as_ref);
            self.stamps
                .entry(path)
                .or_insert_with_key(|path| Stamp::of(path, last));
        }
        old
    }
}
