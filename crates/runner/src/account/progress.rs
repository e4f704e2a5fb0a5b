//! The account's stars and the puzzles' titles, as the project's files have them.

use super::records;
use crate::error::Result;
use crate::project::Project;
use crate::puzzle::{Puzzle, Year};
use crate::site::Site;
use crate::store::PuzzleFiles;
use crate::store::history::History;

/// The puzzle's stars: 0, 1 or 2.
pub fn stars(puzzle_files: &PuzzleFiles) -> Result<usize> {
    Ok(History::load(&puzzle_files.history())?.stars())
}

/// The puzzle's title, if its page has been fetched. It is free of control characters.
pub fn title(puzzle_files: &PuzzleFiles) -> Option<String> {
    records::cached_page(puzzle_files)?.title()
}

/// Learns the year's stars from the site, so that days solved in a browser count.
pub fn refresh(project: &Project, year: Year) -> Result<()> {
    for (day, stars) in Site::new(project)?.stars(year)? {
        let puzzle_files = PuzzleFiles::new(project, Puzzle { year, day });
        let _turn = puzzle_files.lock()?;
        let mut history = History::load(&puzzle_files.history())?;
        if history.stars() != stars {
            history.calendar_stars = Some(stars);
            records::save(&puzzle_files, &history)?;
        }
    }
    Ok(())
}
