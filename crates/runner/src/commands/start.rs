//! `cargo aoc start`: wait for a puzzle, get it ready, and watch it.

use std::thread;

use clap::Args;

use super::options::{Selection, Settings, Which};
use super::watch::{Session, TICK, Watch};
use super::{new, open};
use crate::base::error::{Error, Exit, Result};
use crate::base::puzzle::{HOUR, Part, Puzzle, Year};
use crate::base::{files, words};
use crate::build::{Builder, Profile, Query};
use crate::project::Project;
use crate::report;
use crate::site::{Cause, RequestError, Site, unlock};
use crate::store::PuzzleFiles;
use crate::store::answers::Answers;

/// With fewer seconds to go, checking the token would only hold up the request for the puzzle.
const TIME_FOR_A_CHECK: u64 = 2;

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("The day [default: tonight's, or the first that is left to solve]")))]
#[command(mut_arg("year", |arg| arg.help("The year [default: the running event's if -d is absent, or else the project's]")))]
pub struct Start {
    #[command(flatten)]
    pub which: Which,
    #[command(flatten)]
    pub settings: Settings,
}

/// Creates the day and builds it while the puzzle is locked or on its way, and then watches it.
pub fn start(
    Start {
        mut which,
        settings,
    }: Start,
) -> Result<Exit> {
    let project = open(&which.scope)?;
    let (puzzle, reason) = choose(&project, &which)?;
    let time_left = unlock::time_left(puzzle);
    let remark = time_left.map_or(reason.into(), |left| {
        format!(", which opens in {}", words::wait(left))
    });
    report::say(format_args!("Starting {puzzle}{remark}"));
    let source = new::add_day(&project, puzzle)?;

    let project = open(&which.scope)?;
    let mut builder = Builder::new(&project, settings.build_options(Profile::Release));
    (which.scope.year, which.day) = (Some(puzzle.year), Some(puzzle.day));
    let selection = Selection {
        which,
        ..Selection::default()
    };
    let mut session = Session::new(
        &project,
        Watch {
            selection,
            settings,
        },
    )?;
    session.select(puzzle);
    thread::scope(|scope| {
        // If it fails, the first round says why.
        let build = scope.spawn(move || drop(builder.day(puzzle, &Query::default())));
        if time_left >= Some(TIME_FOR_A_CHECK) {
            check_token(&project);
        }
        while unlock::time_left(puzzle).is_some() && !build.is_finished() {
            thread::sleep(TICK);
        }
        if unlock::time_left(puzzle).is_none() {
            session.open_puzzle(&PuzzleFiles::new(&project, puzzle));
        }
    });
    if let Some(source) = source {
        report::say(format_args!("Solve it in {}", files::show(&source)));
    }
    session.run(project)
}

fn check_token(project: &Project) {
    let elsewhere = "you can do that in another terminal; this countdown will use the new token";
    match Site::new(project).map(|site| site.check_token()) {
        Ok(Ok(())) => report::say("The site accepts your token"),
        Err(error)
        | Ok(Err(RequestError {
            cause: Cause::TokenRefused,
            error,
        })) => {
            report::warning(&error.hint(elsewhere));
        }
        Ok(Err(failed)) => report::warning(&failed.error),
    }
}

/// The puzzle that is named, or else tonight's, or else the first that is left to solve. It comes
/// with words that say which of these it is.
fn choose(project: &Project, which: &Which) -> Result<(Puzzle, &'static str)> {
    let year = which.scope.year;
    let tonight = unlock::tonight().filter(|puzzle| year.is_none_or(|year| year == puzzle.year));
    Ok(match (which.day, tonight) {
        (Some(day), _) => (Puzzle::real(project.year(year)?, day)?, ""),
        (None, Some(tonight)) => (
            due_before(project, tonight).unwrap_or(tonight),
            ", today's puzzle",
        ),
        (None, None) => (
            first_unsolved(project, project.year(year)?)?,
            ", the first that is left to solve",
        ),
    })
}

/// In the evening, tonight's puzzle is hours away, and someone who has kept up wants today's.
fn due_before(project: &Project, tonight: Puzzle) -> Option<Puzzle> {
    let first = first_unsolved(project, tonight.year).ok()?;
    (first.day.next() == tonight.day && unlock::time_left(tonight) > Some(HOUR)).then_some(first)
}

fn first_unsolved(project: &Project, year: Year) -> Result<Puzzle> {
    for puzzle in year.puzzles() {
        if !is_solved(&PuzzleFiles::new(project, puzzle))? {
            return Ok(puzzle);
        }
    }
    Err(Error::setup(format!("every day of {year} is solved"))
        .hint("-d names a day, and -y another year"))
}

/// Goes by the stars and the recorded answers. Of a puzzle that was never fetched or submitted
/// from here, only the code can tell.
fn is_solved(puzzle_files: &PuzzleFiles) -> Result<bool> {
    let puzzle = puzzle_files.puzzle;
    let Some(krate) = puzzle_files.project.crate_with(puzzle) else {
        return Ok(false);
    };
    let history = puzzle_files.load_history()?;
    let answers = Answers::load(&puzzle_files.answers())?;
    let is_answered =
        |part: Part| !puzzle.has(part) || history.has_star(part) || answers.get(part).is_some();
    let is_begun = puzzle_files.history().exists() || puzzle_files.page().exists();
    let has_todo = krate.scan.unfinished_days.contains(&puzzle.day);
    Ok(Part::BOTH.into_iter().all(is_answered) || !is_begun && !has_todo)
}
