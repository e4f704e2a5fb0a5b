//! How far the account has come, as far as the project's files know.

use super::records;
use crate::error::Result;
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
