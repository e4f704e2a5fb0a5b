//! `cargo aoc read`.

use std::fs;

use clap::Args;

use super::open;
use super::options::Which;
use crate::account::records;
use crate::error::{Error, Exit, Result};
use crate::puzzle::Part;
use crate::site::render::Renderer;
use crate::site::{self, Page, Site};
use crate::store::PuzzleFiles;
use crate::store::history::History;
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

const WIDEST: usize = 80;

pub fn read(args: &Read) -> Result<Exit> {
    let project = open(&args.which.scope)?;
    let puzzle = args.which.puzzle(&project)?;
    let puzzle_files = PuzzleFiles::new(&project, puzzle);
    let page = page(&puzzle_files, args)?;
    if let Some(number) = args.save_example {
        return save_example(&puzzle_files, &page, number);
    }
    if args
        .part
        .is_some_and(|part| page.description(part).is_none())
    {
        return Err(Error::setup(format!(
            "part 2 of {puzzle} opens once part 1 is solved"
        )));
    }
    let mut renderer = Renderer::new(ui::width().map_or(WIDEST, |width| width.min(WIDEST)));
    for part in Part::BOTH {
        // A part that is not shown still counts its code blocks.
        let text = page
            .description(part)
            .map(|description| renderer.render(description));
        if let Some(text) = text.filter(|_| args.part.is_none_or(|wanted| wanted == part)) {
            ui::out(format_args!("{text}\n"));
            if let Some(answer) = page.accepted(part) {
                ui::out(format_args!("Your accepted answer: {answer}\n"));
            }
        }
    }
    Ok(Exit::Success)
}

/// The cached page, unless part 2 has opened since or is asked for.
fn page(puzzle_files: &PuzzleFiles, args: &Read) -> Result<Page> {
    let _turn = puzzle_files.lock()?;
    let mut history = History::load(&puzzle_files.history())?;
    let wants_more = args.part == Some(Part::Two) || history.accepted(Part::One).is_some();
    match records::cached_page(puzzle_files).filter(|_| !args.refresh) {
        Some(page) if page.description(Part::Two).is_some() => Ok(page),
        Some(page) if !wants_more => {
            if args.save_example.is_none() && args.part.is_none() {
                ui::note(
                    "this is the saved page. If you solved part 1 in the browser, -p 2 fetches part 2",
                );
            }
            Ok(page)
        }
        _ => {
            site::ensure_open(puzzle_files.puzzle)?;
            records::fetch_page(
                &Site::new(puzzle_files.project)?,
                puzzle_files,
                &mut history,
            )
        }
    }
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
