//! `cargo aoc watch`: a round on every save, and keys between the rounds. `start` ends up here too.

mod examples;
mod key_line;
mod keys;
mod results;
mod round;
mod saves;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::thread;

use clap::Args;

use self::saves::Saves;
pub use self::saves::TICK;
use super::open;
use super::options::{Selection, Settings};
use super::steps::fetching;
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{Puzzle, UnixTime};
use crate::base::terminal::keyboard::Keyboard;
use crate::base::words;
use crate::project::Project;
use crate::report;
use crate::site::{self, Site, unlock};
use crate::store::{InputChoice, PuzzleFiles, Source};

#[derive(Args)]
pub struct Watch {
    #[command(flatten)]
    pub selection: Selection,
    #[command(flatten)]
    pub settings: Settings,
}

pub fn watch(args: Watch) -> Result<Exit> {
    let project = open(&args.selection.which.scope)?;
    Session::new(&project, args)?.run(project)
}

/// What lasts from one round to the next.
pub struct Session {
    args: Watch,
    /// What runs after the examples, unless they run alone.
    input: InputChoice,
    runs_examples_alone: bool,
    saves: Saves,
    /// The puzzle of the latest round that knew its puzzle.
    puzzle: Option<Puzzle>,
    /// A puzzle that was seen locked, and has not been shown since.
    locked: Option<Puzzle>,
    /// A download that failed is not tried again on every save.
    downloads_tried: BTreeSet<Puzzle>,
    has_mentioned_params: bool,
    has_quit: bool,
}

/// What ends a wait.
#[derive(PartialEq, Eq)]
enum Event {
    Save(PathBuf),
    Key(char),
    Deadline,
    Quit,
}

impl Session {
    pub fn new(project: &Project, args: Watch) -> Result<Self> {
        let input = match args.selection.input_choice()? {
            InputChoice::Given(Source::Stdin, _) => {
                return Err(Error::setup("standard input cannot be watched").hint("give -i a file"));
            }
            InputChoice::Examples => InputChoice::Own,
            input => input,
        };
        Ok(Self {
            runs_examples_alone: args.selection.example,
            args,
            input,
            saves: Saves::new(project),
            puzzle: None,
            locked: None,
            downloads_tried: BTreeSet::new(),
            has_mentioned_params: false,
            has_quit: false,
        })
    }

    /// Goes on until the user quits.
    pub fn run(mut self, mut project: Project) -> Result<Exit> {
        while !self.has_quit {
            self.saves.begin_round();
            // If the project cannot be opened again, it stays as it was.
            let manifest = self.args.selection.which.scope.manifest_path.as_deref();
            let reopened = Project::open(manifest).map(|fresh| project = fresh);
            self.round(&project, reopened)?;
        }
        Ok(Exit::Success)
    }

    pub fn select(&mut self, puzzle: Puzzle) {
        let is_locked = self.locked == Some(puzzle) || unlock::time_left(puzzle).is_some();
        self.locked = is_locked.then_some(puzzle);
        self.puzzle = Some(puzzle);
    }

    /// Fetches and shows a puzzle that has unlocked.
    pub fn open_puzzle(&mut self, puzzle_files: &PuzzleFiles) {
        let puzzle = puzzle_files.puzzle;
        self.locked = None;
        match Site::if_logged_in(puzzle_files.project) {
            Ok(None) if !puzzle_files.page().exists() => {
                let message = format!("{puzzle} is open, but without a token it cannot be fetched");
                report::warning(&Error {
                    message,
                    ..site::token::missing()
                });
            }
            site => {
                if matches!(site, Ok(Some(_))) {
                    self.downloads_tried.insert(puzzle);
                }
                let retry = "the key r tries again, and so does `cargo aoc start`";
                fetching::whole_puzzle(puzzle_files)
                    .unwrap_or_else(|error| report::error(&error.hint(retry)));
            }
        }
    }

    /// Shows a line until something happens. A save or a `q` ends every later wait too, so a
    /// caller that cannot act on one only has to return.
    fn wait(
        &mut self,
        deadline: Option<UnixTime>,
        mut line: impl FnMut() -> String,
    ) -> Result<Event> {
        if let Some(event) = self.due_event(deadline) {
            return Ok(event);
        }
        let keyboard = Keyboard::listen();
        if keyboard.is_none() {
            let left = self
                .locked
                .and_then(|puzzle| Some((puzzle, unlock::time_left(puzzle)?)));
            let what = left.map(|(puzzle, left)| format!("{} for {puzzle}", words::wait(left)));
            let what = what.unwrap_or("for a save".into());
            report::aside(format_args!("Waiting {what}; Ctrl-C stops"));
        }
        loop {
            let line = line();
            match keyboard
                .as_ref()
                .map_or(Ok(None), |keyboard| keyboard.key(&line))?
            {
                Some('q') => self.has_quit = true,
                Some(key) => return Ok(Event::Key(key)),
                None => thread::sleep(TICK),
            }
            if let Some(event) = self.due_event(deadline) {
                return Ok(event);
            }
        }
    }

    fn due_event(&mut self, deadline: Option<UnixTime>) -> Option<Event> {
        if self.has_quit {
            Some(Event::Quit)
        } else if deadline.is_some_and(|deadline| deadline <= site::now()) {
            Some(Event::Deadline)
        } else {
            self.saves.poll().map(|path| Event::Save(path.into()))
        }
    }
}
