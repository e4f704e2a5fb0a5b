//! Keeping what the site has said: a puzzle's page, its verdicts, and the accepted answers.

use crate::error::Result;
use crate::puzzle::Part;
use crate::site::{Failure, Page, Site};
use crate::store::PuzzleFiles;
use crate::store::answers::{self, Answers};
use crate::store::history::{History, Submission, Verdict};
use crate::{files, ui};

/// What the site's own button sends for a year's last star.
pub const LAST_STAR: &str = "0";

/// Reads the history, and finishes the work of a command that ended between writing it and writing
/// the answers file. The caller holds the puzzle's lock.
pub fn load(puzzle_files: &PuzzleFiles) -> Result<History> {
    let history = History::load(&puzzle_files.history())?;
    copy_accepted(puzzle_files, &history)?;
    Ok(history)
}

pub fn cached_page(puzzle_files: &PuzzleFiles) -> Option<Page> {
    Page::parse(&std::fs::read_to_string(puzzle_files.page()).ok()?)
}

/// Fetches and keeps the page, and adds the answers that it shows to `history`. The caller holds
/// the puzzle's lock.
pub fn fetch_page(
    site: &Site,
    puzzle_files: &PuzzleFiles,
    history: &mut History,
) -> Result<Page, Failure> {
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
            save(puzzle_files, history)?;
        }
    }
    copy_accepted(puzzle_files, history)?;
    // The page is written last, so that a command that is cut short fetches it again.
    puzzle_files.store(&puzzle_files.page(), html.as_bytes())?;
    Ok(page)
}

pub fn save(puzzle_files: &PuzzleFiles, history: &History) -> Result<()> {
    puzzle_files.store(&puzzle_files.history(), history.to_toml().as_bytes())
}

/// Puts the accepted answers that the answers file lacks into it, so that `check` guards them.
pub fn copy_accepted(puzzle_files: &PuzzleFiles, history: &History) -> Result<()> {
    let path = puzzle_files.answers();
    for part in Part::BOTH {
        let Some(answer) = history
            .accepted(part)
            .filter(|_| puzzle_files.puzzle.has(part))
        else {
            continue;
        };
        match Answers::load(&path)?.get(part) {
            Some(old) if old == answer => continue,
            // A drawing with letters that we cannot read is the only thing a run can match.
            Some(old) if answers::matches(old, answer).is_none() => continue,
            Some(old) => ui::note(format!(
                "{} had the answer {}, which the accepted {answer} replaces",
                files::show(&path),
                if old.contains('\n') {
                    format!("\n{old}\n")
                } else {
                    old.into()
                }
            )),
            None => {}
        }
        answers::record(&path, part, answer)?;
    }
    Ok(())
}
