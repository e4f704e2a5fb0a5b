//! Beginning a puzzle: getting ready for it, and fetching it once it has unlocked.

use std::thread;

use super::{Next, Night, Plan};
use crate::account::reading::{self, Want};
use crate::account::{download, guess, unlock};
use crate::error::{Error, Result};
use crate::project::Project;
use crate::puzzle::{Part, Puzzle};
use crate::site::{self, Site};
use crate::store::PuzzleFiles;
use crate::watcher::TICK;
use crate::{files, scaffold, ui};

/// With fewer seconds to go, checking the token would only hold up the request for the puzzle.
const TIME_FOR_A_CHECK: u64 = 2;

/// Creates the day and builds it while the puzzle is locked or on its way, and then watches it.
pub fn start(project: &Project, puzzle: Puzzle, plan: Plan) -> Result<()> {
    let has_time = unlock::time_left(puzzle) >= Some(TIME_FOR_A_CHECK);
    let source = scaffold::add_day(project, puzzle)?;
    let project = Project::open(plan.manifest.as_deref())?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    let mut night = Night::new(&project, plan.clone())?;
    night.turn_to(puzzle);
    thread::scope(|scope| {
        // If it fails, the first round says why.
        let build = scope.spawn(|| drop(plan.build(&project)));
        if has_time {
            check_token(&project);
        }
        while unlock::time_left(puzzle).is_some() && !build.is_finished() {
            thread::sleep(TICK);
        }
        if unlock::time_left(puzzle).is_none() {
            night.open(&puzzle_files);
        }
    });
    if let Some(source) = source {
        ui::say(format_args!("Solve it in {}", files::show(&source)));
    }
    night.watch(project)
}

fn check_token(project: &Project) {
    match Site::new(project).and_then(|site| site.check_token()) {
        Ok(()) => ui::say("The site accepts your token"),
        Err(error) => ui::warning(
            &error
                .hint("you can do that in another terminal; this countdown will use the new token"),
        ),
    }
}

impl Night {
    /// Shows a puzzle that has unlocked, downloads its input and guesses its example.
    pub(super) fn open(&mut self, puzzle_files: &PuzzleFiles) {
        let puzzle = puzzle_files.puzzle;
        self.awaited = None;
        match Site::if_logged_in(puzzle_files.project) {
            Ok(None) if !puzzle_files.page().exists() => {
                let lack = format!("{puzzle} is open, but without a token it cannot be fetched");
                ui::warning(&Error {
                    message: lack,
                    ..site::token::missing()
                });
            }
            site => {
                if matches!(site, Ok(Some(_))) {
                    self.downloads_tried.insert(puzzle);
                }
                let retry = "the key r tries again, and so does `cargo aoc start`";
                fetch(puzzle_files).unwrap_or_else(|error| ui::error(&error.hint(retry)));
            }
        }
    }

    /// The key `r`, which also makes up for whatever could not be fetched at the unlock.
    pub(super) fn read(&mut self, puzzle_files: &PuzzleFiles) -> Result<Next> {
        site::ensure_open(puzzle_files.puzzle)?;
        let is_here = puzzle_files.page().exists() && puzzle_files.has_input();
        self.saves.while_recording(|| {
            if is_here {
                reading::show(&reading::page(puzzle_files, Want::Kept)?, None)
            } else {
                fetch(puzzle_files)
            }
        })?;
        Ok(Next::Wait)
    }
}

fn fetch(puzzle_files: &PuzzleFiles) -> Result<()> {
    let puzzle = puzzle_files.puzzle;
    let page = unlock::patiently(puzzle, || reading::page(puzzle_files, Want::Kept))?;
    ui::out("");
    reading::show(&page, None)?;
    // The input helps to tell the example, but the guess is worth making without it.
    download::fetch_if_possible(puzzle_files).unwrap_or_else(|error| ui::error(&error));
    let mut parts = Part::BOTH.into_iter();
    parts.try_for_each(|part| guess::save_likely(puzzle_files, &page, part))
}
