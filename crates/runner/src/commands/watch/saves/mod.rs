//! Noticing saves, by looking at the files that matter many times a second.
//!
//! Polling works where a file system sends no events, as on WSL's Windows drives and in network
//! folders.

mod stamp;
mod watched;

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant, SystemTime};
use std::{mem, thread};

use self::stamp::Stamp;
use self::watched::Watched;
use crate::base::error::Error;
use crate::base::files;
use crate::build::BuiltDay;
use crate::project::Project;
use crate::store::{InputChoice, PuzzleFiles};

/// How often [`Saves::poll`] is worth calling.
pub const TICK: Duration = Duration::from_millis(20);
/// An editor saves in several steps. The save is over once the files have rested this long.
const SETTLING: Duration = Duration::from_millis(10);
/// The pause after a look is this many times as long as the look, so that a slow disk or a large
/// workspace does not keep a core busy.
const PAUSE_PER_LOOK: u32 = 15;

pub struct Saves {
    /// What the day is built from.
    sources: Vec<Watched>,
    /// What it runs on.
    inputs: Vec<Watched>,
    stamps: BTreeMap<PathBuf, Stamp>,
    root: PathBuf,
    target: PathBuf,
    next_look: Instant,
    round_began: SystemTime,
    /// The first file that was saved since the round began.
    saved: Option<PathBuf>,
}

/// A file that was written, created or removed since the last look.
struct Touched {
    path: PathBuf,
    /// It is false if the file was written again with what it held before.
    has_new_contents: bool,
    is_new: bool,
}

impl Saves {
    pub fn new(project: &Project) -> Self {
        Self {
            sources: watched::workspace(project),
            inputs: Vec::new(),
            stamps: BTreeMap::new(),
            root: project.root.clone(),
            target: project.workspace.target_dir.clone(),
            next_look: Instant::now(),
            round_began: SystemTime::now(),
            saved: None,
        }
    }

    /// Waits until the latest save is over, and forgets it.
    pub fn begin_round(&mut self) {
        // A file that never rests must not hold up the round for ever.
        for _ in 0..20 {
            thread::sleep(SETTLING);
            if self.look().is_empty() {
                break;
            }
        }
        (self.saved, self.round_began) = (None, SystemTime::now());
    }

    /// Follows what a day was built from.
    pub fn follow_build(&mut self, day: &BuiltDay) {
        self.sources = watched::sources(day);
        self.sources.extend(watched::workspace(day.project));
        self.look_after_build();
    }

    /// Cargo does not say what a failed build needs, so this follows the files of the last good
    /// build, those that the error names, and all code in the project.
    pub fn follow_failure(&mut self, error: &Error) {
        self.sources
            .extend(watched::named_in_errors(error, &self.root));
        self.sources.push(Watched::Code(self.root.clone()));
        self.sources.sort();
        self.sources.dedup();
        self.look_after_build();
    }

    /// The build may have missed a save. Of a file that is new to us, only its time can tell.
    fn look_after_build(&mut self) {
        let mut touched = self.look().into_iter();
        let is_saved = |touched: &Touched, stamp: Option<&Stamp>| match stamp {
            Some(stamp) if touched.is_new => stamp.is_written_since(self.round_began),
            Some(_) => touched.has_new_contents,
            None => false,
        };
        let saved = touched.find(|touched| is_saved(touched, self.stamps.get(&touched.path)));
        self.saved = saved.map(|touched| touched.path);
    }

    /// Follows a puzzle's files as they are now.
    pub fn follow_inputs(&mut self, puzzle_files: &PuzzleFiles, choice: &InputChoice) {
        let old = mem::replace(&mut self.inputs, watched::inputs(puzzle_files, choice));
        let inputs = old
            .iter()
            .chain(&self.inputs)
            .flat_map(|watched| watched.paths(&self.target));
        let inputs = BTreeSet::from_iter(inputs);
        self.note(|touched| touched.has_new_contents && !inputs.contains(&touched.path));
    }

    /// Does work that a save should stop, and gives it a flag that a save sets. A solver may
    /// write a file that we follow, so meanwhile only new contents count as a save.
    pub fn while_solving<T>(&mut self, work: impl FnOnce(&AtomicBool) -> T) -> T {
        let is_saved = &AtomicBool::new(self.saved.is_some());
        let (working, end) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                let mut is_working = true;
                while is_working {
                    let pause = TICK.max(self.next_look - Instant::now());
                    is_working = end.recv_timeout(pause) == Err(RecvTimeoutError::Timeout);
                    is_saved.store(
                        self.note(|touched| touched.has_new_contents).is_some(),
                        Relaxed,
                    );
                }
            });
            let _working = working;
            work(is_saved)
        })
    }

    /// Takes the latest changes to answers and histories for the runner's own, rather than for a save.
    pub fn ignore_own_records(&mut self) {
        let is_record =
            |name: &str| name.ends_with(".answers.toml") || name.ends_with(".history.toml");
        self.note(|touched| !is_record(files::name(&touched.path)));
    }

    /// The file that was saved since the round began. It takes a new look only if one is due.
    pub fn poll(&mut self) -> Option<&Path> {
        if self.next_look <= Instant::now() {
            self.check();
        }
        self.saved.as_deref()
    }

    /// The file that was saved since the round began, after a new look.
    pub fn check(&mut self) -> Option<&Path> {
        self.note(|_| true)
    }

    fn note(&mut self, is_save: impl Fn(&Touched) -> bool) -> Option<&Path> {
        if self.saved.is_none() {
            self.saved = self
                .look()
                .into_iter()
                .find(is_save)
                .map(|touched| touched.path);
        }
        self.saved.as_deref()
    }

    fn look(&mut self) -> Vec<Touched> {
        let started = Instant::now();
        let watched = self.sources.iter().chain(&self.inputs);
        let paths = BTreeSet::from_iter(watched.flat_map(|watched| watched.paths(&self.target)));
        let stamp =
            |path: PathBuf| Stamp::of(&path, self.stamps.get(&path)).map(|stamp| (path, stamp));
        let new = paths.into_iter().filter_map(stamp).collect();
        let old = mem::replace(&mut self.stamps, new);
        self.next_look = started + started.elapsed() * PAUSE_PER_LOOK;

        let touched = |path: &PathBuf| {
            let (old, new) = (old.get(path), self.stamps.get(path));
            (old != new).then(|| Touched {
                path: path.clone(),
                has_new_contents: !Stamp::have_same_contents(old, new),
                is_new: old.is_none(),
            })
        };
        let paths = BTreeSet::from_iter(old.keys().chain(self.stamps.keys()));
        paths.into_iter().filter_map(touched).collect()
    }
}
