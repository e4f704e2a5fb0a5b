//! `cargo aoc read`.

use std::fs;

use clap::Args;

use super::open;
use super::options::Which;
use crate::account::reading::{self, Want};
use crate::error::{Error, Exit, Result};
use crate::puzzle::Part;
use crate::site::Page;
use crate::store::PuzzleFiles;
use crate::{files, ui};

#[derive(Args)]
pub struct Read {
    #[command(flatten)]
    pub which: Which,
    /// Only this part: 1 or 2
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Store code block N as an example of the day
    #[arg(long, value_name = "N")]
    pub save_example: Option<usize>,
    /// Fetch the page again, as after solving a part in the browser
    #[arg(long)]
    pub refresh: bool,
}

pub fn read(args: &Read) -> Result<Exit> {
    let project = open(&args.which.scope)?;
    let puzzle = args.which.puzzle(&project)?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    let want = match args.part {
        _ if args.refresh => Want::Fresh,
        Some(Part::Two) => Want::PartTwo,
        _ => Want::Kept,
    };
    let was_kept = !args.refresh && puzzle_files.page().exists();
    let page = reading::page(&puzzle_files, want)?;
    if let Some(number) = args.save_example {
        return save_example(&puzzle_files, &page, number);
    }
    reading::show(&page, args.part)?;
    if was_kept && args.part.is_none() && page.description(Part::Two).is_none() {
        ui::note(
            "this is the saved page. If you solved part 1 in the browser, -p 2 fetches part 2",
        );
    }
    Ok(Exit::Success)
}

/// Fills the day's empty example, or else adds a further one.
fn save_example(puzzle_files: &PuzzleFiles, page: &Page, number: usize) -> Result<Exit> {
    let blocks = page.code_blocks();
    let block = number.checked_sub(1).and_then(|index| blocks.get(index));
    let block = block.ok_or_else(|| {
        Error::setup(format!(
            "there is no block {number}: the page has {}",
            ui::count(blocks.len(), "code block")
        ))
    })?;
    let block = format!("{}\n", block.trim_end_matches('\n'));

    if let Some(same) = puzzle_files
        .examples()
        .iter()
        .find(|path| fs::read(path).is_ok_and(|old| old == block.as_bytes()))
    {
        ui::out(format_args!(
            "Block {number} is already saved as {}",
            files::show(same)
        ));
        return Ok(Exit::Success);
    }
    let mut path = puzzle_files.example(None);
    let mut suffix = number;
    while files::exists(&path) && !fs::read(&path).is_ok_and(|old| old.trim_ascii().is_empty()) {
        path = puzzle_files.example(Some(&suffix.to_string()));
        suffix += 1;
    }
    puzzle_files.create_year_folder()?;
    files::replace(&path, block)?;
    ui::out(format_args!(
        "Saved block {number} as {}",
        files::show(&path)
    ));
    ui::note(format!(
        "its answers go in {}",
        files::show(&crate::store::answers::path_beside(&path))
    ));
    Ok(Exit::Success)
}
