//! The key `e`.

use super::keyboard;
use crate::account::{guess, records};
use crate::error::{Error, Result};
use crate::puzzle::Part;
use crate::site::Page;
use crate::store::PuzzleFiles;
use crate::ui;

/// Asks for the example's block and for its answer. Either can be left as it is.
pub fn choose(puzzle_files: &PuzzleFiles, part: Part) -> Result<()> {
    if let Some(page) = records::cached_page(puzzle_files) {
        choose_block(puzzle_files, &page, part)?;
    }
    match keyboard::ask(&format!(
        "The example's answer for part {part} (Enter keeps it):"
    ))? {
        Some(answer) => guess::set_answer(puzzle_files, part, &answer),
        None => Ok(()),
    }
}

fn choose_block(puzzle_files: &PuzzleFiles, page: &Page, part: Part) -> Result<()> {
    let blocks = guess::blocks(puzzle_files, page);
    for block in &blocks {
        let lines = ui::count(block.text.lines().count(), "line");
        let line = format!(
            "{:>3}: {lines:<9} {}",
            block.number,
            ui::brief(block.text.trim())
        );
        ui::say(console::truncate_str(
            &line,
            ui::width().unwrap_or(usize::MAX),
            "…",
        ));
    }
    if !blocks.is_empty()
        && let Some(reply) = keyboard::ask("Which block is the example? (Enter keeps it):")?
    {
        let not_a_number = |_| Error::setup(format!("`{reply}` is not a block's number"));
        guess::replace_block(
            puzzle_files,
            page,
            reply.parse().map_err(not_a_number)?,
            part,
        )?;
    }
    Ok(())
}
