//! Fetching a puzzle's input and page for the user, and showing them.

use crate::base::error::{Error, Result};
use crate::base::puzzle::{Part, Puzzle};
use crate::base::{files, terminal};
use crate::report;
use crate::site::download::{self, Want};
use crate::site::render::Renderer;
use crate::site::{self, Page, RequestError, Site, examples, unlock};
use crate::store::PuzzleFiles;

/// The most columns that a puzzle's text takes.
const WIDEST: usize = 80;

/// Downloads a missing input, if its puzzle is open and there is a token.
pub fn input_if_possible(puzzle_files: &PuzzleFiles) -> Result<()> {
    let is_wanted = !puzzle_files.has_input() && site::ensure_open(puzzle_files.puzzle).is_ok();
    if is_wanted && let Some(site) = Site::if_logged_in(puzzle_files.project)? {
        input(&site, puzzle_files)?;
    }
    Ok(())
}

pub fn input(site: &Site, puzzle_files: &PuzzleFiles) -> Result<(), RequestError> {
    if download::input(site, puzzle_files)? {
        report::inputs::downloaded(puzzle_files);
    }
    Ok(())
}

/// Makes a request for a puzzle that may have unlocked only a moment ago.
pub fn retrying_if_locked<T>(
    puzzle: Puzzle,
    request: impl FnMut() -> Result<T, RequestError>,
) -> Result<T> {
    let on_retry = |refusal: &Error, pause| {
        report::note(format!("{}; trying again in {pause}s", refusal.message))
    };
    Ok(unlock::retrying_if_locked(puzzle, on_retry, request)?)
}

pub fn page(puzzle_files: &PuzzleFiles, want: Want) -> Result<Page, RequestError> {
    download::page(puzzle_files, want).inspect(|_| apply_history(puzzle_files))
}

/// Updates the answers files from the history. A failure loses nothing, so it is only a warning.
pub fn apply_history(puzzle_files: &PuzzleFiles) {
    let replaced = puzzle_files.apply_history().inspect_err(report::warning);
    for answer in replaced.iter().flatten() {
        report::inputs::replaced_answer(puzzle_files, answer);
    }
}

/// Shows a puzzle that has unlocked, downloads its input and guesses its example.
pub fn whole_puzzle(puzzle_files: &PuzzleFiles) -> Result<()> {
    let page = retrying_if_locked(puzzle_files.puzzle, || page(puzzle_files, Want::Kept))?;
    report::out("");
    show(&page, None)?;
    // The input helps to tell the example, but the guess is worth making without it.
    input_if_possible(puzzle_files).unwrap_or_else(|error| report::error(&error));
    for part in Part::BOTH {
        guess_example(puzzle_files, &page, part)?;
    }
    if puzzle_files
        .load_examples()?
        .iter()
        .all(|example| example.is_placeholder())
    {
        report::note("found no example on the page; the key e adds a small one");
        report::hint(format!(
            "a larger one goes in {}",
            files::show(&puzzle_files.example(None))
        ));
    }
    Ok(())
}

/// Shows part 2, which has just opened, and guesses its example's answer.
pub fn part_two(puzzle_files: &PuzzleFiles) -> Result<()> {
    let page = page(puzzle_files, Want::PartTwo)?;
    report::out("");
    show(&page, Some(Part::Two))?;
    guess_example(puzzle_files, &page, Part::Two)
}

fn guess_example(puzzle_files: &PuzzleFiles, page: &Page, part: Part) -> Result<()> {
    let saved = examples::save_likely(puzzle_files, page, part)?;
    saved.iter().for_each(report::inputs::saved_example);
    Ok(())
}

/// Prints one part, or all that are open, with their accepted answers.
pub fn show(page: &Page, only: Option<Part>) -> Result<()> {
    if only.is_some_and(|part| page.description(part).is_none()) {
        return Err(Error::setup("part 2 opens once part 1 is solved"));
    }
    let mut renderer = Renderer::new(terminal::width().map_or(WIDEST, |width| width.min(WIDEST)));
    for part in Part::BOTH {
        // A part that is not shown is still rendered, so that its code blocks are counted.
        let text = page
            .description(part)
            .map(|description| renderer.render(description));
        if let Some(text) = text.filter(|_| only.is_none_or(|wanted| wanted == part)) {
            report::out(format_args!("{text}\n"));
            if let Some(answer) = page.accepted(part) {
                report::out(format_args!("Your accepted answer: {answer}\n"));
            }
        }
    }
    Ok(())
}
