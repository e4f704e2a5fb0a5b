//! Which puzzle `start` begins.

use std::fs;
use std::path::Path;

use crate::account::unlock;
use crate::error::{Error, Result};
use crate::project::Project;
use crate::project::lexer::{self, Lexeme::Word};
use crate::puzzle::{Day, HOUR, Part, Puzzle, Year};
use crate::store::PuzzleFiles;
use crate::store::answers::Answers;
use crate::store::history::History;
use crate::{files, ui};

/// Takes the puzzle that is named, or else tonight's, or else the first that is left to solve,
/// and says which it took.
pub fn choose_puzzle(project: &Project, year: Option<Year>, day: Option<Day>) -> Result<Puzzle> {
    let tonight = unlock::tonight().filter(|puzzle| year.is_none_or(|year| year == puzzle.year));
    let (puzzle, reason) = match (day, tonight) {
        (Some(day), _) => (Puzzle::real(project.year(year)?, day)?, ""),
        (None, Some(tonight)) => (
            due_before(project, tonight).unwrap_or(tonight),
            ", today's puzzle",
        ),
        (None, None) => (
            first_unsolved(project, project.year(year)?)?,
            ", the first that is left to solve",
        ),
    };
    let remark = match unlock::time_left(puzzle) {
        Some(left) => format!(", which opens in {}", ui::wait(left)),
        None => reason.into(),
    };
    ui::say(format_args!("Starting {puzzle}{remark}"));
    Ok(puzzle)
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
    let history = History::load(&puzzle_files.history())?;
    let answers = Answers::load(&puzzle_files.answers())?;
    let is_answered = |part: Part| {
        !puzzle.has(part) || history.stars() > part.index() || answers.get(part).is_some()
    };
    let is_begun = puzzle_files.history().exists() || puzzle_files.page().exists();
    let folder = krate.library.as_deref().and_then(Path::parent);
    let mut sources = folder
        .into_iter()
        .flat_map(files::walk)
        .filter(|path| files::name(path).ends_with(".rs"));
    Ok(Part::BOTH.into_iter().all(is_answered)
        || !is_begun && !sources.any(|source| has_todo(&source, puzzle.day)))
}

/// Whether a source file names the day and holds a `todo!()`.
fn has_todo(path: &Path, day: Day) -> bool {
    let source = fs::read_to_string(path).unwrap_or_default();
    let tokens = lexer::tokens(&source);
    let has = |word: &str| tokens.iter().any(|&(_, token)| token == Word(word));
    has(&format!("day{day}")) && has("todo")
}
