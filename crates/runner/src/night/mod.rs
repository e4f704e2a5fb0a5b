//! `watch` and `start`: a round on every save, and keys between the rounds.

mod choice;
mod example;
mod keyboard;
mod opening;
mod round;
mod sending;
mod status;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::thread;

use console::style;

pub use self::choice::choose_puzzle;
use self::keyboard::{Key, Listening};
pub use self::opening::start;
use self::round::Screen;
use self::status::Status;
use crate::account::unlock;
use crate::cargo::Recipe;
use crate::error::{Error, Result};
use crate::project::Project;
use crate::puzzle::{Puzzle, UnixTime};
use crate::select::Query;
use crate::session::{InputChoice, RunOptions};
use crate::store::{PuzzleFiles, Source};
use crate::watcher::{Saves, TICK};
use crate::{files, site, ui};

/// What each round builds and runs.
#[derive(Clone)]
pub struct Plan {
    pub manifest: Option<PathBuf>,
    pub query: Query,
    pub recipe: Recipe,
    pub input: InputChoice,
    pub options: RunOptions,
}

pub struct Night {
    plan: Plan,
    /// The file that `-i` names.
    given: Option<PathBuf>,
    saves: Saves,
    /// The puzzle of the latest round that knew its puzzle.
    puzzle: Option<Puzzle>,
    /// A puzzle that was seen locked, and has not been shown since.
    awaited: Option<Puzzle>,
    /// A download that failed is not tried again on every save.
    downloads_tried: BTreeSet<Puzzle>,
    /// The mismatch with a guess that the user has chosen to ignore, in words.
    ignored_mismatch: Option<String>,
    has_quit: bool,
}

/// What ends a wait.
#[derive(PartialEq, Eq)]
enum Event {
    Save(PathBuf),
    Key(Key),
    Deadline,
    Quit,
}

/// What should follow an action.
#[derive(PartialEq, Eq)]
enum Next {
    Wait,
    Round,
}

impl Night {
    pub fn new(project: &Project, plan: Plan) -> Result<Self> {
        let given = match &plan.input {
            InputChoice::Given { path, .. } => match Source::given(path)? {
                Source::File(path) => Some(path),
                Source::Stdin => {
                    let error = Error::setup("standard input cannot be watched");
                    return Err(error.hint("give -i a file"));
                }
            },
            InputChoice::Own | InputChoice::Examples => None,
        };
        Ok(Self {
            plan,
            given,
            saves: Saves::new(project),
            puzzle: None,
            awaited: None,
            downloads_tried: BTreeSet::new(),
            ignored_mismatch: None,
            has_quit: false,
        })
    }

    /// Goes on until the user quits.
    pub fn watch(mut self, mut project: Project) -> Result<()> {
        // The puzzle may unlock during the first build.
        self.turn_to_likely_puzzle(&project);
        while !self.has_quit {
            let mut screen = self.round(&mut project);
            let puzzle_files = self.puzzle.map(|puzzle| PuzzleFiles::new(&project, puzzle));
            while self.attend(puzzle_files.as_ref(), &mut screen)? == Next::Wait {}
        }
        Ok(())
    }

    /// Waits for one event between two rounds, and acts on it.
    fn attend(&mut self, puzzle_files: Option<&PuzzleFiles>, screen: &mut Screen) -> Result<Next> {
        let status = Status::new(puzzle_files, self.plan.query.part, screen);
        let unlock = self.awaited.map(Puzzle::opens_at);
        let outcome = match (self.wait(unlock, || status.line())?, puzzle_files) {
            (Event::Quit, _) => Ok(Next::Round),
            (Event::Save(path), _) => {
                let heading = format!("\n── {} changed", files::show(&path));
                ui::say(style(heading).for_stderr().cyan().bold());
                Ok(Next::Round)
            }
            (Event::Deadline, Some(puzzle_files)) => {
                self.open(puzzle_files);
                Ok(Next::Round)
            }
            (Event::Key(Key::Letter(letter)), Some(puzzle_files)) => match letter {
                's' => self.submit(puzzle_files, status.part, screen),
                'e' => example::choose(puzzle_files, status.part).map(|()| Next::Wait),
                'r' => self.read(puzzle_files),
                _ => Ok(Next::Wait),
            },
            _ => Ok(Next::Wait),
        };
        Ok(outcome.unwrap_or_else(|error| {
            ui::error(&error);
            Next::Wait
        }))
    }

    /// Shows a line until something happens. A save or a `q` ends every later wait too, so a
    /// caller that cannot act on one only has to return.
    fn wait(&mut self, deadline: Option<UnixTime>, line: impl Fn() -> String) -> Result<Event> {
        if let Some(event) = self.due_event(deadline) {
            return Ok(event);
        }
        let keyboard = Listening::start()?;
        if keyboard.is_none() {
            ui::say(style(self.plain_line()).for_stderr().dim());
        }
        let mut shown = String::new();
        loop {
            match &keyboard {
                None => thread::sleep(TICK),
                Some(keyboard) => {
                    let line = line();
                    if line != shown {
                        ui::progress(&line);
                        shown = line;
                    }
                    match keyboard.key(TICK)? {
                        Some(Key::Letter('q')) => self.has_quit = true,
                        Some(key) => return Ok(Event::Key(key)),
                        None => {}
                    }
                }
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

    /// What stands in for the status line where there are no keys.
    fn plain_line(&self) -> String {
        let locked = self
            .awaited
            .and_then(|puzzle| Some((puzzle, unlock::time_left(puzzle)?)));
        match locked {
            Some((puzzle, left)) => {
                format!("Waiting {} for {puzzle}; Ctrl-C stops", ui::wait(left))
            }
            None => "Waiting for a save; Ctrl-C stops".into(),
        }
    }
}
