//! Keeping what the site sends in the project: a puzzle's input and page, and a year's stars.

use std::fs;
use std::path::PathBuf;

use super::{Page, RequestError, Site, ensure_open, now};
use crate::base::error::{FileContext, Result};
use crate::base::files;
use crate::base::puzzle::{Part, Puzzle, Year};
use crate::project::Project;
use crate::store::PuzzleFiles;
use crate::store::backup;
use crate::store::history::{History, LAST_STAR, Submission, Verdict};
use crate::store::text::{self, LineEnds};

/// Downloads the input if it is missing, and says whether it did.
pub fn input(site: &Site, puzzle_files: &PuzzleFiles) -> Result<bool, RequestError> {
    let _lock = puzzle_files.lock()?;
    // Another run may have fetched it while we waited.
    if puzzle_files.has_input() {
        return Ok(false);
    }
    let input = site.input(puzzle_files.puzzle)?;
    puzzle_files.create_private_folder(&puzzle_files.input)?;
    Ok(files::create(&puzzle_files.input, input)?)
}

/// Downloads an input that is already here, and returns the backups of whatever that outdates.
/// There are none if the input is the same.
pub fn input_again(site: &Site, puzzle_files: &PuzzleFiles) -> Result<Vec<PathBuf>> {
    let _lock = puzzle_files.lock()?;
    let path = &puzzle_files.input;
    let new = site.input(puzzle_files.puzzle)?;
    let old = fs::read(path).cannot("read", path)?;
    if old == new {
        return Ok(Vec::new());
    }
    let decoded = |bytes: &[u8]| text::from_stream(bytes, path, LineEnds::Lf).ok();
    // If an editor only saved it another way, what is known of it still holds.
    if decoded(&old) == decoded(&new) {
        return backup::replace(path, &new, &[]);
    }
    let history_file = puzzle_files.history();
    let old_history = History::load(&history_file).unwrap_or_default();
    let outdated = [
        puzzle_files.answers(),
        puzzle_files.page(),
        history_file.clone(),
    ];
    let backups = backup::replace(path, &new, &outdated)?;
    // A cool-down does not depend on the input, so it goes on.
    if old_history.cool_down(now()).is_some() {
        let mut history = History::default();
        history.wait_until = old_history.wait_until;
        files::replace(&history_file, history.to_toml())?;
    }
    Ok(backups)
}

/// How recent a page has to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    /// The kept page will do, unless part 2 may have opened since.
    Kept,
    /// The kept page will do if part 2 is open on it.
    PartTwo,
    Fresh,
}

/// Returns the kept page if it will do, and otherwise fetches it.
pub fn page(puzzle_files: &PuzzleFiles, want: Want) -> Result<Page, RequestError> {
    let _lock = puzzle_files.lock()?;
    let mut history = puzzle_files.load_history()?;
    let will_do = |page: &Page| match want {
        Want::Fresh => false,
        Want::Kept if history.stars() == 0 => true,
        Want::Kept | Want::PartTwo => page.description(Part::Two).is_some() && !page.lacks_stars(),
    };
    if let Some(page) = kept_page(puzzle_files).filter(will_do) {
        return Ok(page);
    }
    ensure_open(puzzle_files.puzzle)?;
    fresh_page(
        &Site::new(puzzle_files.project)?,
        puzzle_files,
        &mut history,
    )
}

pub fn kept_page(puzzle_files: &PuzzleFiles) -> Option<Page> {
    Page::parse(&fs::read_to_string(puzzle_files.page()).ok()?)
}

/// Fetches and keeps the page, and adds the answers that it shows to `history`. The caller holds
/// the lock of the project's records.
pub fn fresh_page(
    site: &Site,
    puzzle_files: &PuzzleFiles,
    history: &mut History,
) -> Result<Page, RequestError> {
    let (page, html) = site.page(puzzle_files.puzzle)?;
    for part in Part::BOTH {
        let accepted = if puzzle_files.puzzle.has(part) {
            page.accepted(part)
        } else {
            page.is_complete().then(|| LAST_STAR.into())
        };
        if let Some(answer) = accepted.filter(|answer| history.accepted(part) != Some(answer)) {
            history.add(Submission {
                part,
                answer,
                verdict: Verdict::Right,
                time: None,
            });
            puzzle_files.save_history(history)?;
        }
    }
    // The page is written last, so that a command that is cut short fetches it again.
    puzzle_files.store(&puzzle_files.page(), html.as_bytes())?;
    Ok(page)
}

/// Learns the year's stars from the site's calendar, so that days solved in a browser count.
pub fn stars(project: &Project, year: Year) -> Result<()> {
    for (day, stars) in Site::new(project)?.stars(year)? {
        let puzzle_files = PuzzleFiles::new(project, Puzzle { year, day });
        let _lock = puzzle_files.lock()?;
        let mut history = puzzle_files.load_history()?;
        if history.stars() != stars {
            history.calendar_stars = Some(stars);
            puzzle_files.save_history(&history)?;
        }
    }
    Ok(())
}
