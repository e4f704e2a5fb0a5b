//! `cargo aoc watch`: run the examples and then the input, on every save.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, mpsc};
use std::time::Duration;

use console::style;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};

use super::inputs::Inputs;
use super::open;
use super::runner::Runner;
use crate::build::Profile;
use crate::cli::Watch;
use crate::data::{Source, answers};
use crate::error::{Error, Exit, FileContext, Result};
use crate::project::Project;
use crate::puzzle::Puzzle;
use crate::report::Format;
use crate::select::Selector;
use crate::{files, site, ui};

/// One save is several events: a round starts once they pause.
const DEBOUNCE: Duration = Duration::from_millis(30);

pub fn watch(args: &Watch) -> Result<Exit> {
    let mut saves = Saves::new(&open(&args.selection.which.scope)?)?;
    match args
        .selection
        .input
        .as_deref()
        .map(Source::given)
        .transpose()?
    {
        Some(Source::Stdin) => {
            return Err(Error::setup("standard input cannot be watched").hint("give -i a file"));
        }
        Some(Source::File(path)) => saves.follow([answers::path_beside(&path), path]),
        None => {}
    }
    let mut downloads_tried = BTreeSet::new();
    loop {
        if let Err(error) = round(args, &mut saves, &mut downloads_tried) {
            ui::error(&error);
        }
        if !saves.pending.load(Relaxed) {
            ui::say(style("Waiting for a save; Ctrl-C stops").for_stderr().dim());
        }
        let saved = saves.next();
        ui::say(
            style(format!("\n── {} changed", files::show(&saved)))
                .for_stderr()
                .cyan()
                .bold(),
        );
    }
}

fn round(args: &Watch, saves: &mut Saves, downloads_tried: &mut BTreeSet<Puzzle>) -> Result<()> {
    let Watch {
        selection,
        settings,
    } = args;
    saves.cover_project()?;
    let project = open(&selection.which.scope)?;
    let day = Selector::new(&project, selection, settings, Profile::Release).one()?;
    saves.follow(day.launcher.sources.iter().cloned());

    let inputs = Inputs::new(&project, &day, settings.verbose);
    let mut runner = Runner::new(&project, settings, Format::Lines);
    runner.supervision.cancel = Some(&saves.pending);
    if selection.example {
        return runner.each(&day, &inputs.chosen(selection)?).map(drop);
    }
    runner.each(&day, &inputs.filled_examples()?)?;
    let input = match &selection.input {
        Some(path) => Some(inputs.load(Source::given(path)?)?),
        // A download that failed is not tried again on every save.
        None if site::ensure_open(day.puzzle).is_ok() && downloads_tried.insert(day.puzzle) => {
            inputs.own()?
        }
        None => inputs.own_if_present()?,
    };
    if input.is_none() {
        inputs.check_for_misnamed()?;
        ui::note(format!("{} has no input yet", day.puzzle));
        ui::hint(inputs.advice());
    }
    runner.each(&day, input.as_slice()).map(drop)
}

/// The saves that call for a new round. It watches folders, not files, since many editors save
/// by renaming a new file over the old one.
struct Saves {
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    filter: Arc<Mutex<Filter>>,
    saved: mpsc::Receiver<PathBuf>,
    /// Set by a save, to stop the solver that is running.
    pending: Arc<AtomicBool>,
}

impl Saves {
    fn new(project: &Project) -> Result<Self> {
        let target = project
            .work_dir
            .parent()
            .unwrap_or(&project.work_dir)
            .into();
        let filter = Arc::new(Mutex::new(Filter {
            root: project.root.clone(),
            target,
            followed: BTreeSet::new(),
        }));
        let pending = Arc::new(AtomicBool::new(false));
        let (sender, saved) = mpsc::channel();
        let shared = (Arc::clone(&filter), Arc::clone(&pending));
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            let (filter, pending) = &shared;
            let paths = event
                .into_iter()
                .filter(|event| !event.kind.is_access())
                .flat_map(|event| event.paths);
            for path in paths.filter(|path| filter.lock().expect("no holder panics").admits(path)) {
                pending.store(true, Relaxed);
                let _ = sender.send(path);
            }
        });
        Ok(Self {
            watcher: watcher.cannot("watch", &project.root)?,
            watched: BTreeSet::new(),
            filter,
            saved,
            pending,
        })
    }

    /// Watches the project's folders, new ones included, but not the many under `target`.
    fn cover_project(&mut self) -> Result<()> {
        let filter = self.filter.lock().expect("no holder panics");
        let root = filter.root.clone();
        let folders: Vec<PathBuf> = files::list(&root)
            .into_iter()
            .filter(|path| path.is_dir() && filter.is_in_project(path))
            .collect();
        drop(filter);
        self.watched.retain(|folder| folder.exists());
        self.add(&root, RecursiveMode::NonRecursive)?;
        folders
            .iter()
            .try_for_each(|folder| self.add(folder, RecursiveMode::Recursive))
    }

    /// Also follows these files, wherever they are and whatever they are called.
    fn follow(&mut self, paths: impl IntoIterator<Item = PathBuf>) {
        for path in paths {
            // Events name a file by the folder that is watched, with no `..` in it.
            let Some(folder) = path.parent().and_then(|folder| folder.canonicalize().ok()) else {
                continue;
            };
            let mut filter = self.filter.lock().expect("no holder panics");
            filter.followed.insert(folder.join(files::name(&path)));
            let is_covered = filter.is_in_project(&folder);
            drop(filter);
            if !is_covered {
                self.add(&folder, RecursiveMode::NonRecursive)
                    .unwrap_or_else(|error| ui::warning(&error));
            }
        }
    }

    fn add(&mut self, folder: &Path, mode: RecursiveMode) -> Result<()> {
        if self.watched.insert(folder.into()) {
            self.watcher.watch(folder, mode).cannot("watch", folder)?;
        }
        Ok(())
    }

    /// Waits for a save to be over, and returns the file.
    fn next(&self) -> PathBuf {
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
    fn admits(&self, path: &Path) -> bool {
        let name = files::name(path);
        let is_input_folder = |folder: &Path| matches!(files::name(folder), "input" | "inputs");
        let is_input = path
            .ancestors()
            .take_while(|&step| step != self.root)
            .any(is_input_folder)
            && (name.ends_with(".txt") || path.is_dir());
        let is_code = name.ends_with(".rs")
            || name.ends_with(".toml") && !name.ends_with(".history.toml")
            || path.join("Cargo.toml").exists();
        self.followed.contains(path)
            || self.is_in_project(path) && path != self.root && (is_input || is_code)
    }
}
