//! Downloading a puzzle's input into the project.

use std::fs;

use crate::error::{FileContext, Result};
use crate::site::{Failure, Site, ensure_open, now};
use crate::store::PuzzleFiles;
use crate::store::backup::{self, Change};
use crate::store::history::History;
use crate::store::text::{self, LineEnds};
use crate::{files, ui};

/// Downloads a missing input, if its puzzle is open and there is a token.
pub fn fetch_if_possible(puzzle_files: &PuzzleFiles) -> Result<()> {
    if puzzle_files.has_input() || ensure_open(puzzle_files.puzzle).is_err() {
        return Ok(());
    }
    if let Some(site) = Site::if_logged_in(puzzle_files.project)? {
        fetch(&site, puzzle_files)?;
    }
    Ok(())
}

pub fn fetch(site: &Site, puzzle_files: &PuzzleFiles) -> Result<(), Failure> {
    let _turn = puzzle_files.lock()?;
    // Another run may have fetched it while we waited.
    if !puzzle_files.has_input() {
        store(puzzle_files, &site.input(puzzle_files.puzzle)?)?;
    }
    Ok(())
}

/// Downloads an input that is already here. Whatever that outdates becomes a backup.
pub fn fetch_again(site: &Site, puzzle_files: &PuzzleFiles) -> Result<()> {
    let _turn = puzzle_files.lock()?;
    let path = &puzzle_files.input;
    let new = site.input(puzzle_files.puzzle)?;
    let old = fs::read(path).cannot("read", path)?;
    if old == new {
        ui::say(format_args!(
            "{} is the same as the site's",
            files::show(path)
        ));
        return Ok(());
    }
    let decoded = |bytes: &[u8]| {
        text::from_stream(bytes, path, LineEnds::Unify)
            .ok()
            .map(|decoded| decoded.text)
    };
    let mut changes = Vec::new();
    // If an editor only saved it another way, what is known of it still holds.
    if decoded(&old) != decoded(&new) {
        changes.push(Change::Remove(puzzle_files.answers()));
        changes.push(Change::Remove(puzzle_files.page()));
        changes.push(forget_verdicts(puzzle_files));
    }
    // The input changes last, so an interruption cannot leave the new one beside old answers.
    changes.push(Change::Replace(path.clone(), new));
    puzzle_files.make_private(path)?;
    backup::apply(&changes)?;
    ui::did("Downloaded", path);
    Ok(())
}

/// Empties the history, but for a running cool-down, which does not depend on the input.
fn forget_verdicts(puzzle_files: &PuzzleFiles) -> Change {
    let path = puzzle_files.history();
    match History::load(&path) {
        Ok(old) if old.cool_down(now()).is_some() => {
            let mut new = History::default();
            new.wait_until = old.wait_until;
            Change::Replace(path, new.to_toml().into())
        }
        _ => Change::Remove(path),
    }
}

fn store(puzzle_files: &PuzzleFiles, input: &[u8]) -> Result<()> {
    puzzle_files.make_private(&puzzle_files.input)?;
    if files::create(&puzzle_files.input, input)? {
        ui::did("Downloaded", &puzzle_files.input);
    }
    Ok(())
}
