//! `cargo aoc input`.

use std::thread;
use std::time::Duration;

use clap::Args;

use super::open;
use super::options::Which;
use crate::account::download;
use crate::error::{Exit, Result};
use crate::project::Project;
use crate::puzzle::{DAY, Day, HOUR, Puzzle};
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
            count_down(puzzle);
        }
        let puzzle_files = PuzzleFiles::new(&project, puzzle);
        if !puzzle_files.has_input() {
            site::ensure_open(puzzle)?;
            download::fetch(&Site::new(&project)?, &puzzle_files)?;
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
    let year = project.year(args.which.scope.year)?;
    let now = site::now();
    if args.all {
        site::ensure_open(Puzzle::real(year, Day::FIRST)?)?;
        return Ok(year
            .puzzles()
            .filter(|puzzle| puzzle.opens_at() <= now)
            .collect());
    }
    // Someone who waits in the morning is late for today's puzzle, not early for tomorrow's.
    let coming = year.puzzles().find(|puzzle| puzzle.opens_at() > now);
    let coming = coming.filter(|puzzle| {
        args.wait && (puzzle.day == Day::FIRST || puzzle.opens_at() - now < 12 * HOUR)
    });
    let today = year
        .puzzles()
        .find(|puzzle| (puzzle.opens_at()..puzzle.opens_at() + DAY).contains(&now));
    let by_calendar = coming.or(today).filter(|_| args.which.day.is_none());
    Ok(vec![
        by_calendar.map_or_else(|| args.which.puzzle(project), Ok)?,
    ])
}

fn count_down(puzzle: Puzzle) {
    let left = || puzzle.opens_at().saturating_sub(site::now());
    if left() == 0 {
        return;
    }
    ui::say(format_args!("Waiting {} for {puzzle}", ui::wait(left())));
    while left() > 0 {
        ui::progress(format!("Opens in {}", ui::wait(left())));
        thread::sleep(Duration::from_millis(100));
    }
    // Our clock may be a little ahead of the site's.
    thread::sleep(Duration::from_secs(1));
}
