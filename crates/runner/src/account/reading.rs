//! Getting a puzzle's page, and showing it.

use super::{guess, records};
use crate::error::{Error, Result};
use crate::puzzle::Part;
use crate::site::render::Renderer;
use crate::site::{self, Failure, Page, Site};
use crate::store::PuzzleFiles;
use crate::ui;

const WIDEST: usize = 80;

/// How recent a page has to be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    /// The kept page will do, unless part 2 is known to have opened since.
    Kept,
    /// The kept page will do if it has part 2.
    PartTwo,
    Fresh,
}

/// Returns the kept page if it will do, and otherwise fetches it.
pub fn page(puzzle_files: &PuzzleFiles, want: Want) -> Result<Page, Failure> {
    let _turn = puzzle_files.lock()?;
    let mut history = records::load(puzzle_files)?;
    let will_do = |page: &Page| match want {
        Want::Fresh => false,
        Want::Kept if history.stars() == 0 => true,
        Want::Kept | Want::PartTwo => page.description(Part::Two).is_some(),
    };
    if let Some(page) = records::cached_page(puzzle_files).filter(will_do) {
        return Ok(page);
    }
    site::ensure_open(puzzle_files.puzzle)?;
    let site = Site::new(puzzle_files.project)?;
    records::fetch_page(&site, puzzle_files, &mut history)
}

/// Shows part 2, which has just opened, and guesses its example's answer. `retry` tells the user
/// what to do if the page cannot be fetched.
pub fn begin_part_two(puzzle_files: &PuzzleFiles, retry: &str) -> Result<()> {
    let page = page(puzzle_files, Want::PartTwo).map_err(|failure| failure.error.hint(retry))?;
    ui::out("");
    show(&page, Some(Part::Two))?;
    guess::save_likely(puzzle_files, &page, Part::Two)
}

/// Prints one part, or all that are open, with their accepted answers.
pub fn show(page: &Page, only: Option<Part>) -> Result<()> {
    if only.is_some_and(|part| page.description(part).is_none()) {
        return Err(Error::setup("part 2 opens once part 1 is solved"));
    }
    let mut renderer = Renderer::new(ui::width().map_or(WIDEST, |width| width.min(WIDEST)));
    for part in Part::BOTH {
        // A part that is not shown is still rendered, so that its code blocks are counted.
        let text = page
            .description(part)
            .map(|description| renderer.render(description));
        if let Some(text) = text.filter(|_| only.is_none_or(|wanted| wanted == part)) {
            ui::out(format_args!("{text}\n"));
            if let Some(answer) = page.accepted(part) {
                ui::out(format_args!("Your accepted answer: {answer}\n"));
            }
        }
    }
    Ok(())
}
