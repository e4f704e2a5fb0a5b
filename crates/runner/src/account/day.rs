//! Which puzzle a command for the site is about when `-d` is absent.
//!
//! It is the highest day with code, as for a run, until the user has begun a newer puzzle during
//! its event. Saving an example and submitting a typed answer refuse to guess.

use super::unlock;
use crate::catalog;
use crate::error::{Error, Result};
use crate::project::Project;
use crate::puzzle::{DAY, Day, Puzzle, Year};
use crate::site;
use crate::store::PuzzleFiles;
use crate::store::history::History;

/// What the puzzle is wanted for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose {
    WaitForUnlock,
    Download,
    Read,
    SaveExample,
    /// The answer comes from the day's own code, so it cannot go to another day.
    SubmitSolved,
    SubmitTyped,
}

/// The puzzle that `year` and `day` name, with defaults for those that are absent.
pub fn choose(
    project: &Project,
    year: Option<Year>,
    day: Option<Day>,
    purpose: Purpose,
) -> Result<Puzzle> {
    if year.is_none() {
        ensure_year_is_clear(project, purpose)?;
    }
    if day.is_some() {
        return catalog::puzzle(project, year, day);
    }
    let year = project.year(year)?;
    let by_calendar = match purpose {
        Purpose::WaitForUnlock => worth_waiting_for(year),
        Purpose::Download => today(year),
        Purpose::Read | Purpose::SaveExample => {
            today(year).filter(|&today| is_begun(project, today))
        }
        Purpose::SubmitSolved | Purpose::SubmitTyped => None,
    };
    let puzzle = by_calendar.map_or_else(|| catalog::puzzle(project, Some(year), None), Ok)?;

    let mut later = year.puzzles().rev().take_while(|&other| other > puzzle);
    let rival =
        later.find_map(|other| Some((other, sign_of_being_meant(project, other, purpose)?)));
    let is_typed = matches!(purpose, Purpose::SubmitTyped | Purpose::SaveExample);
    let is_rival = |&other: &Puzzle| is_typed && by_calendar.is_none() && other != puzzle;
    let in_hand = || last_read(project, year).filter(is_rival);
    match rival.or_else(|| Some((in_hand()?, "was read last"))) {
        None => Ok(puzzle),
        Some((other, sign)) => Err(Error::setup(format!(
            "the day is not clear: day {} is the highest with code, but day {} {sign}",
            puzzle.day, other.day
        ))
        .hint("name the day with -d")),
    }
}

/// `start` goes by the calendar, so the user may be at work on another year than the project's.
fn ensure_year_is_clear(project: &Project, purpose: Purpose) -> Result<()> {
    let usual = project.year(None)?;
    let could_harm = matches!(
        purpose,
        Purpose::SubmitTyped | Purpose::SubmitSolved | Purpose::SaveExample
    );
    let is_begun = |&tonight: &Puzzle| {
        project.crate_with(tonight).is_some() || PuzzleFiles::new(project, tonight).has_input()
    };
    match unlock::tonight()
        .filter(|tonight| could_harm && tonight.year != usual)
        .filter(is_begun)
    {
        None => Ok(()),
        Some(tonight) => Err(Error::setup(format!(
            "the year is not clear: the project's is {usual}, but you have begun {tonight}"
        ))
        .hint("name the year with -y")),
    }
}

/// Whether the user has fetched a puzzle's input in order to solve it. That is not so if the day
/// before has an input but no code, as after `input --all`.
fn is_begun(project: &Project, puzzle: Puzzle) -> bool {
    let has_input = |puzzle| PuzzleFiles::new(project, puzzle).has_input();
    let before = puzzle.year.puzzles().rfind(|&other| other < puzzle);
    has_input(puzzle)
        && !before.is_some_and(|before| has_input(before) && project.crate_with(before).is_none())
}

/// Why the user might mean a later puzzle than the chosen one, where a mistake would do harm.
fn sign_of_being_meant(project: &Project, later: Puzzle, purpose: Purpose) -> Option<&'static str> {
    let puzzle_files = PuzzleFiles::new(project, later);
    let is_today = today(later.year) == Some(later);
    match purpose {
        Purpose::SubmitTyped if puzzle_files.has_input() => Some("has an input"),
        Purpose::SubmitTyped if is_today => Some("is today's"),
        Purpose::SaveExample if is_today && puzzle_files.has_input() => Some("is today's"),
        Purpose::SubmitTyped | Purpose::SaveExample if puzzle_files.page().exists() => {
            Some("has been read")
        }
        _ => None,
    }
}

/// The puzzle whose page was fetched last, unless it has both stars.
fn last_read(project: &Project, year: Year) -> Option<Puzzle> {
    let fetched = |puzzle| {
        Some((
            PuzzleFiles::new(project, puzzle)
                .page()
                .metadata()
                .ok()?
                .modified()
                .ok()?,
            puzzle,
        ))
    };
    let (_, puzzle) = year.puzzles().filter_map(fetched).max()?;
    let history = History::load(&PuzzleFiles::new(project, puzzle).history()).ok()?;
    history.open_part().map(|_| puzzle)
}

/// The puzzle that opened within the last 24 hours.
fn today(year: Year) -> Option<Puzzle> {
    let now = site::now();
    year.puzzles()
        .find(|puzzle| (puzzle.opens_at()..puzzle.opens_at() + DAY).contains(&now))
}

/// The year's first puzzle until that opens, and then each night's.
fn worth_waiting_for(year: Year) -> Option<Puzzle> {
    let first = year
        .puzzles()
        .next()
        .filter(|&first| unlock::time_left(first).is_some());
    first.or(unlock::tonight().filter(|tonight| tonight.year == year))
}
