//! `cargo aoc read`.

use clap::Args;

use super::open;
use super::options::Which;
use super::steps::fetching;
use crate::base::error::{Exit, Result};
use crate::base::files;
use crate::base::puzzle::Part;
use crate::report;
use crate::site::download::Want;
use crate::site::examples;
use crate::store::PuzzleFiles;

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
    let puzzle = super::puzzle(&project, &args.which)?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    let want = match args.part {
        _ if args.refresh => Want::Fresh,
        Some(Part::Two) => Want::PartTwo,
        _ => Want::Kept,
    };
    let was_kept = !args.refresh && puzzle_files.page().exists();
    let page = fetching::page(&puzzle_files, want)?;
    // Looking something up in a solved puzzle is no reason to leave the one in hand.
    if args.which.day.is_some() && puzzle_files.load_history()?.open_part().is_some() {
        project.note_opened(puzzle, false)?;
    }
    if let Some(number) = args.save_example {
        let saved = examples::save_block(
            &puzzle_files,
            &examples::clues(&puzzle_files, &page),
            number,
        )?;
        if !saved.is_new {
            report::out(format_args!(
                "Block {number} is already saved as {}",
                files::show(&saved.file)
            ));
        }
        report::inputs::saved_example(&saved);
        return Ok(Exit::Success);
    }
    fetching::show(&page, args.part)?;
    if was_kept && args.part.is_none() && page.description(Part::Two).is_none() {
        report::note(
            "this is the saved page. If you solved part 1 in the browser, -p 2 fetches part 2",
        );
    }
    Ok(Exit::Success)
}
