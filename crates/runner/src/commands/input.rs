//! `cargo aoc input`.

use clap::Args;

use super::open;
use super::options::Which;
use crate::account::day::{self, Purpose};
use crate::account::{download, unlock};
use crate::error::{Exit, Result};
use crate::project::Project;
use crate::puzzle::Puzzle;
use crate::site::{self, Site};
use crate::store::PuzzleFiles;
use crate::{files, scaffold, ui};

#[derive(Args)]
pub struct Download {
    #[command(flatten)]
    pub which: Which,
    /// Every open day of the year
    #[arg(short, long, conflicts_with_all = ["day", "wait"])]
    pub all: bool,
    /// Also create the day, if it is missing
    #[arg(short, long)]
    pub generate: bool,
    /// Count down to the unlock; without -d, to the next one
    #[arg(long)]
    pub wait: bool,
    /// Download again; if the input differs, the old files become backups
    #[arg(long)]
    pub force: bool,
}

pub fn input(args: &Download) -> Result<Exit> {
    let project = open(&args.which.scope)?;
    let puzzles = puzzles(&project, args)?;
    if args.wait {
        // Better to hear of a missing token now than at midnight.
        Site::new(&project)?;
    }
    for puzzle in puzzles {
        if args.generate {
            scaffold::add_day(&project, puzzle)?;
        }
        if args.wait {
            unlock::count_down(puzzle);
        }
        let puzzle_files = PuzzleFiles::new(&project, puzzle);
        if !puzzle_files.has_input() {
            site::ensure_open(puzzle)?;
            let site = Site::new(&project)?;
            unlock::patiently(puzzle, || download::fetch(&site, &puzzle_files))?;
        } else if args.force {
            download::fetch_again(&Site::new(&project)?, &puzzle_files)?;
        } else {
            ui::say(format_args!(
                "{} is already here; --force downloads it again",
                files::show(&puzzle_files.input)
            ));
        }
    }
    Ok(Exit::Success)
}

fn puzzles(project: &Project, args: &Download) -> Result<Vec<Puzzle>> {
    let Which { day, scope } = &args.which;
    if args.all {
        let year = project.year(scope.year)?;
        site::ensure_begun(year)?;
        let open = year
            .puzzles()
            .filter(|puzzle| puzzle.opens_at() <= site::now());
        return Ok(open.collect());
    }
    let purpose = if args.wait {
        Purpose::WaitForUnlock
    } else {
        Purpose::Download
    };
    Ok(vec![day::choose(project, scope.year, *day, purpose)?])
}
