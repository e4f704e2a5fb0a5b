//! Downloading a puzzle's input into the project.

use std::fs;
use std::path::{Path, PathBuf};

use super::records;
use crate::error::{FileContext, Result};
use crate::site::{Failure, Site, ensure_open, now};
use crate::store::PuzzleFiles;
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
    if decoded(&old) == decoded(&new) {
        // An editor only saved it another way, so what is known of it still holds.
        set_aside(std::slice::from_ref(path))?;
        return store(puzzle_files, &new);
    }

    let wait_until = History::load(&puzzle_files.history())
        .ok()
        .and_then(|history| history.wait_until);
    // The input moves last, so an interruption cannot leave the new one beside old answers.
    set_aside(&[
        puzzle_files.answers(),
        puzzle_files.history(),
        puzzle_files.page(),
        path.clone(),
    ])?;
    store(puzzle_files, &new)?;
    // A cool-down is the account's, not the input's.
    if wait_until > Some(now()) {
        let mut history = History::default();
        history.wait_until = wait_until;
        records::save(puzzle_files, &history)?;
    }
    Ok(())
}

/// Renames those of `paths` that exist to `NAME.N.bak`, with the first N that is free for all.
fn set_aside(paths: &[PathBuf]) -> Result<()> {
    let backup = |path: &Path, number: u32| path.with_added_extension(format!("{number}.bak"));
    let mut number = 1;
    while paths
        .iter()
        .any(|path| files::exists(&backup(path, number)))
    {
        number += 1;
    }
    for path in paths.iter().filter(|path| files::exists(path)) {
        fs::rename(path, backup(path, number)).cannot("set aside", path)?;
        ui::did("Kept the old file as", &backup(path, number));
    }
    Ok(())
}

fn store(puzzle_files: &PuzzleFiles, input: &[u8]) -> Result<()> {
    puzzle_files.make_private(&puzzle_files.input)?;
    if files::create(&puzzle_files.input, input)? {
        ui::did("Downloaded", &puzzle_files.input);
    }
    Ok(())
}
