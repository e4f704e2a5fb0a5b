//! Keeping a puzzle's page, and what the site has accepted.

use crate::error::Result;
use crate::puzzle::Part;
use crate::site::{Page, Site};
use crate::store::PuzzleFiles;
use crate::store::answers::{self, Answers};
use crate::store::history::{History, Submission, Verdict};
use crate::{files, ui};

/// What the site's own button sends for a year's last star.
pub const LAST_STAR: &str = "0";

pub fn cached_page(puzzle_files: &PuzzleFiles) -> Option<Page> {
    Page::parse(&std::fs::read_to_string(puzzle_files.page()).ok()?)
}

/// Fetches and keeps the page, and adds the answers that it shows to `history`.
pub fn fetch_page(site: &Site, puzzle_files: &PuzzleFiles, history: &mut History) -> Result<Page> {
    let (page, html) = site.page(puzzle_files.puzzle)?;
    puzzle_files.store(&puzzle_files.page(), html.as_bytes())?;
    for part in Part::BOTH {
        let accepted = if puzzle_files.puzzle.has(part) {
            page.accepted(part)
        } else {
            page.is_complete().then(|| LAST_STAR.into())
        };
        if let Some(answer) = accepted.filter(|answer| history.accepted(part) != Some(answer)) {
            record(
                puzzle_files,
                history,
                Submission {
                    part,
                    answer,
                    verdict: Verdict::Right,
                    time: None,
                },
            )?;
        }
    }
    Ok(page)
}

/// Adds to the history. A right answer also goes into the answers file, for `check` to guard.
pub fn record(
    puzzle_files: &PuzzleFiles,
    history: &mut History,
    submission: Submission,
) -> Result<()> {
    let (part, answer) = (submission.part, submission.answer.clone());
    let is_right = submission.verdict == Verdict::Right;
    history.submissions.push(submission);
    save(puzzle_files, history)?;
    if !is_right || !puzzle_files.puzzle.has(part) {
        return Ok(());
    }
    let path = puzzle_files.answers();
    match Answers::load(&path)?.get(part) {
        Some(old) if old == answer => return Ok(()),
        // The drawing itself is the stricter record of letters that we cannot read.
        Some(old) if answers::matches(old, &answer).is_none() => return Ok(()),
        Some(old) => ui::note(format!(
            "the accepted answer {answer} replaces the one in {}, which was:\n{old}",
            files::show(&path)
        )),
        None => {}
    }
    answers::record(&path, part, &answer)
}

pub fn save(puzzle_files: &PuzzleFiles, history: &History) -> Result<()> {
    puzzle_files.store(&puzzle_files.history(), history.to_toml().as_bytes())
}
