//! Noticing saves, by looking at the few files that matter many times a second.
//!
//! Polling works where a file system sends no events, as on WSL's Windows drives and in network
//! folders. The pause between two looks grows with the time that a look takes, so a slow disk or
//! a large workspace does not keep a core busy.

mod group;
mod places;
mod stamp;

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, SystemTime};
use std::{mem, thread};

use self::group::{Change, Group};
use self::places::Place;
use crate::catalog::BuiltDay;
use crate::error::Error;
use crate::files;
use crate::project::Project;
use crate::store::{PuzzleFiles, answers};

/// How often [`Saves::poll`] is worth calling.
pub const TICK: Duration = Duration::from_millis(20);
/// An editor saves in several steps. The save is over once the files have rested this long.
const SETTLING: Duration = Duration::from_millis(10);

pub struct Saves {
    /// What the day was built from.
    sources: Group,
    /// What it runs on.
    inputs: Group,
    /// Files that are many or seldom change, and so are looked at less often.
    surroundings: Group,
    root: PathBuf,
    round_began: SystemTime,
    /// The first file that was saved since the round began.
    saved: Option<PathBuf>,
}

impl Saves {
    pub fn new(project: &Project) -> Self {
        let target = project.work_dir.parent().unwrap_or(&project.work_dir);
        let mut surroundings = Group::new(target, 25 * TICK);
        surroundings.places = places::workspace(project);
        Self {
            sources: Group::new(target, TICK),
            inputs: Group::new(target, TICK),
            surroundings,
            root: project.root.clone(),
            round_began: SystemTime::now(),
            saved: None,
        }
    }

    /// Waits until the latest save is over, and forgets it.
    pub fn begin_round(&mut self) {
        // A file that never rests must not hold up the round for ever.
        for _ in 0..20 {
            thread::sleep(SETTLING);
            if self.sources.look().len() + self.inputs.look().len() == 0 {
                break;
            }
        }
        self.surroundings.forget_stamps();
        self.saved = None;
        self.round_began = SystemTime::now();
    }

    /// Follows what a day was built from.
    pub fn follow_build(&mut self, project: &Project, day: &BuiltDay) {
        self.follow(places::sources(day), places::workspace(project));
    }

    /// Cargo does not say what a failed build needs, so this follows the files of the last good
    /// build, those that the error names, and all code in the project.
    pub fn follow_failure(&mut self, error: &Error) {
        let mut sources = mem::take(&mut self.sources.places);
        sources.extend(places::blamed(error, &self.root));
        let mut surroundings = mem::take(&mut self.surroundings.places);
        surroundings.retain(|place| !matches!(place, Place::Code(_)));
        surroundings.push(Place::Code(self.root.clone()));
        self.follow(sources, surroundings);
    }

    fn follow(&mut self, sources: Vec<Place>, surroundings: Vec<Place>) {
        let source = self.sources.follow(sources, self.round_began);
        let other = self.surroundings.follow(surroundings, self.round_began);
        self.saved = source.or(other);
    }

    /// Follows a puzzle's files as they are now, and the file `given` in place of its input.
    pub fn follow_inputs(&mut self, puzzle_files: &PuzzleFiles, given: Option<&Path>) {
        let given = given.map(|path| [path.into(), answers::path_beside(path)]);
        self.inputs.places = places::puzzle(puzzle_files);
        self.inputs
            .places
            .extend(given.into_iter().flatten().map(Place::File));
        self.inputs.look();
    }

    /// Does work that a save should stop, and gives it a flag that a save sets. A solver may
    /// write a file that we follow, so meanwhile only new contents count as a save.
    pub fn while_solving<T>(&mut self, work: impl FnOnce(&AtomicBool) -> T) -> T {
        let alters_contents = |change: &Change| change.alters_contents;
        let is_saved = &AtomicBool::new(self.saved.is_some());
        let (working, end) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while end.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    is_saved.store(self.look(Group::is_due, alters_contents).is_some(), Relaxed);
                }
                self.look(|_| true, alters_contents);
            });
            let _working = working;
            work(is_saved)
        })
    }

    /// Does work that keeps records of a puzzle, without taking those for a save.
    pub fn while_recording<T>(&mut self, work: impl FnOnce() -> T) -> T {
        const RECORDS: [&str; 3] = [".answers.toml", ".history.toml", ".html"];
        self.check();
        let result = work();
        self.look(|_| true, |change| !has_ending(&change.path, &RECORDS));
        result
    }

    /// The file that was saved since the round began, going by the looks that are due.
    pub fn poll(&mut self) -> Option<&Path> {
        self.look(Group::is_due, |_| true)
    }

    /// The file that was saved since the round began, after a look at every file.
    pub fn check(&mut self) -> Option<&Path> {
        self.look(|_| true, |_| true)
    }

    fn look(
        &mut self,
        is_wanted: impl Fn(&Group) -> bool,
        is_save: impl Fn(&Change) -> bool,
    ) -> Option<&Path> {
        for group in [&mut self.sources, &mut self.inputs, &mut self.surroundings] {
            if self.saved.is_none() && is_wanted(group) {
                let save = group.look().into_iter().find(&is_save);
                self.saved = save.map(|change| change.path);
            }
        }
        self.saved.as_deref()
    }
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let name = files::name(path);
    endings.iter().any(|ending| name.ends_with(ending))
}
