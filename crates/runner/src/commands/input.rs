//! `cargo aoc input`.

use clap::Args;

use super::options::Which;
use super::steps::fetching;
use super::{count_down, new, open};
use crate::base::error::{Exit, Result};
use crate::base::files;
use crate::base::puzzle::{Puzzle, Year};
use crate::project::Project;
use crate::site::{self, Site, download, unlock};
use crate::store::PuzzleFiles;
use crate::{report, scaffold};

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("The day [default: today's during that year's event, or else as for a run]")))]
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
        if args.generate && args.all {
            scaffold::add_day(&project, puzzle, report::did)?;
        } else if args.generate {
            new::add_day(&project, puzzle)?;
        }
        if args.wait {
            count_down(puzzle.opens_at(), &puzzle.to_string());
        }
        let puzzle_files = PuzzleFiles::new(&project, puzzle);
        if !puzzle_files.has_input() {
            site::ensure_open(puzzle)?;
            let site = Site::new(&project)?;
            fetching::retrying_if_locked(puzzle, || fetching::input(&site, &puzzle_files))?;
        } else if args.force {
            download_again(&puzzle_files)?;
        } else {
            report::say(format_args!(
                "{} is already here; --force downloads it again",
                files::show(&puzzle_files.input)
            ));
        }
        if !args.all && !args.generate && project.crate_with(puzzle).is_none() {
            project.note_opened(puzzle, false)?;
        }
    }
    Ok(Exit::Success)
}

fn download_again(puzzle_files: &PuzzleFiles) -> Result<()> {
    let backups = download::input_again(&Site::new(puzzle_files.project)?, puzzle_files)?;
    backups
        .iter()
        .for_each(|backup| report::did("Kept the old file as", backup));
    if backups.is_empty() {
        report::say(format_args!(
            "{} is the same as the site's",
            files::show(&puzzle_files.input)
        ));
    } else {
        report::inputs::downloaded(puzzle_files);
    }
    Ok(())
}

fn puzzles(
    project: &Project,
    Download {
        which, all, wait, ..
    }: &Download,
) -> Result<Vec<Puzzle>> {
    let year = project.year(which.scope.year)?;
    if *all {
        site::ensure_begun(year)?;
        return Ok(year
            .puzzles()
            .filter(|&puzzle| unlock::time_left(puzzle).is_none())
            .collect());
    }
    let by_calendar = if *wait {
        worth_waiting_for(year)
    } else {
        unlock::today(year)
    };
    let by_calendar = by_calendar.filter(|_| which.day.is_none());
    Ok(vec![
        by_calendar.map_or_else(|| super::puzzle(project, which), Ok)?,
    ])
}

/// The year's first puzzle until that opens, and then each night's.
fn worth_waiting_for(year: Year) -> Option<Puzzle> {
    let first = year
        .puzzles()
        .next()
        .filter(|&first| unlock::time_left(first).is_some());
    first.or(unlock::tonight().filter(|tonight| tonight.year == year))
}
