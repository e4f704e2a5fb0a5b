//! Noticing saves of source, inputs and answers. It watches folders, not files, since many
//! editors save by renaming a new file over the old one.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::Duration;

use notify::event::ModifyKind;
use notify::{Event, EventKind, RecommendedWatcher, RecursiveMode, Watcher};

use crate::error::{FileContext, Result};
use crate::project::{CLASSIC_INPUTS, INPUTS, Project};
use crate::{files, ui};

/// One save is several events: it is over once they pause.
const DEBOUNCE: Duration = Duration::from_millis(30);

pub struct Saves {
    watcher: RecommendedWatcher,
    filter: Arc<Mutex<Filter>>,
    saved: mpsc::Receiver<PathBuf>,
    /// Set by a save, to stop the solver that is running.
    pub pending: Arc<AtomicBool>,
}

impl Saves {
    pub fn new(project: &Project) -> Result<Self> {
        // Events name files by the folder that is watched, so all paths are in one form.
        let resolved = |path: &Path| path.canonicalize().unwrap_or(path.into());
        let filter = Arc::new(Mutex::new(Filter {
            root: resolved(&project.root),
            target: resolved(project.work_dir.parent().unwrap_or(&project.work_dir)),
            followed: BTreeSet::new(),
        }));
        let pending = Arc::new(AtomicBool::new(false));
        let (sender, saved) = mpsc::channel();
        let shared = (Arc::clone(&filter), Arc::clone(&pending));
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let (filter, pending) = &shared;
            let Ok(Event { kind, paths, .. }) = event else {
                return;
            };
            for path in paths
                .into_iter()
                .filter(|path| lock(filter).admits(kind, path))
            {
                pending.store(true, Relaxed);
                let _ = sender.send(path);
            }
        });
        Ok(Self {
            watcher: watcher.cannot("watch", &project.root)?,
            filter,
            saved,
            pending,
        })
    }

    /// Watches the project's folders, but not the many under `target`. Calling it again takes in
    /// folders that are new or were replaced.
    pub fn cover_project(&mut self) -> Result<()> {
        let root = lock(&self.filter).root.clone();
        self.watcher
            .watch(&root, RecursiveMode::NonRecursive)
            .cannot("watch", &root)?;
        for folder in files::list(&root) {
            if folder.is_dir() && lock(&self.filter).is_in_project(&folder) {
                self.watch_or_warn(&folder, RecursiveMode::Recursive);
            }
        }
        Ok(())
    }

    /// Also follows these files, wherever they are or lead to, and whatever they are called.
    pub fn follow(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            let absent = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
            let Some(file) = path.canonicalize().ok().or_else(absent) else {
                continue;
            };
            let folder = file.parent().unwrap_or(&file).to_path_buf();
            let is_new = lock(&self.filter).followed.insert(file);
            if is_new && !lock(&self.filter).is_in_project(&folder) {
                self.watch_or_warn(&folder, RecursiveMode::NonRecursive);
            }
        }
    }

    fn watch_or_warn(&mut self, folder: &Path, mode: RecursiveMode) {
        let result = self.watcher.watch(folder, mode).cannot("watch", folder);
        result.unwrap_or_else(|error| ui::warning(&error));
    }

    /// Waits for a save to be over, and returns the file.
    pub fn next(&self) -> PathBuf {
        let saved = self
            .saved
            .recv()
            .expect("the watcher lives as long as we do");
        loop {
            self.pending.store(false, Relaxed);
            if self.saved.recv_timeout(DEBOUNCE).is_err() {
                return saved;
            }
        }
    }
}

fn lock(filter: &Mutex<Filter>) -> MutexGuard<'_, Filter> {
    filter.lock().expect("no holder panics")
}

struct Filter {
    root: PathBuf,
    target: PathBuf,
    followed: BTreeSet<PathBuf>,
}

impl Filter {
    fn is_in_project(&self, path: &Path) -> bool {
        let is_ours = |step: &str| step == ".cargo" || !step.starts_with('.') && step != "target";
        !path.starts_with(&self.target)
            && path
                .strip_prefix(&self.root)
                .is_ok_and(|inside| inside.iter().all(|step| step.to_str().is_some_and(is_ours)))
    }

    /// Source, inputs and answers count. What a solver or an editor writes beside them does not.
    fn admits(&self, kind: EventKind, path: &Path) -> bool {
        let name = files::name(path);
        let mut folders = path.ancestors().take_while(|&folder| folder != self.root);
        let is_among_inputs =
            folders.any(|folder| [INPUTS, CLASSIC_INPUTS].contains(&files::name(folder)));
        if kind.is_access() {
            false
        } else if path.is_dir() {
            let has_arrived = matches!(
                kind,
                EventKind::Create(_) | EventKind::Modify(ModifyKind::Name(_))
            );
            let holds_code = ["src", "crates"].contains(&name) || path.join("Cargo.toml").exists();
            has_arrived && self.is_in_project(path) && (is_among_inputs || holds_code)
        } else {
            let is_input = is_among_inputs && name.starts_with("day") && name.ends_with(".txt");
            let is_code = name.ends_with(".rs")
                || name.ends_with(".toml") && !name.ends_with(".history.toml");
            self.followed.contains(path) || self.is_in_project(path) && (is_input || is_code)
        }
    }
}
