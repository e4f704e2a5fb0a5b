//! `cargo aoc read`.

use clap::Args;

use super::open;
use super::options::Which;
use crate::account::day::{self, Purpose};
use crate::account::guess;
use crate::account::reading::{self, Want};
use crate::error::{Exit, Result};
use crate::puzzle::Part;
use crate::store::PuzzleFiles;
use crate::ui;

#[derive(Args)]
pub struct Read {
    #[command(flatten)]
    pub which: Which,
    /// Only this part: 1 or 2
    #[arg(short, long)]
    pub part: Option<Part>,
    /// Store code block N as an example of the day, and guess its answers
    #[arg(long, value_name = "N")]
    pub save_example: Option<usize>,
    /// Fetch the page again, as after solving a part in the browser
    #[arg(long)]
    pub refresh: bool,
}

pub fn read(args: &Read) -> Result<Exit> {
    let project = open(&args.which.scope)?;
    let purpose = args
        .save_example
        .map_or(Purpose::Read, |_| Purpose::SaveExample);
    let puzzle = day::choose(&project, args.which.scope.year, args.which.day, purpose)?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    let want = match args.part {
        _ if args.refresh => Want::Fresh,
        Some(Part::Two) => Want::PartTwo,
        _ => Want::Kept,
    };
    let was_kept = !args.refresh && puzzle_files.page().exists();
    let page = reading::page(&puzzle_files, want)?;
    if let Some(number) = args.save_example {
        guess::save_block(&puzzle_files, &page, number)?;
        return Ok(Exit::Success);
    }
    reading::show(&page, args.part)?;
    if was_kept && args.part.is_none() && page.description(Part::Two).is_none() {
        ui::note(
            "this is the saved page. If you solved part 1 in the browser, -p 2 fetches part 2",
        );
    }
    Ok(Exit::Success)
}
