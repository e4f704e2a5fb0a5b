//! `cargo aoc leaderboard`.

use clap::Args;
use console::style;

use super::open;
use super::options::Which;
use crate::base::error::{Exit, Result};
use crate::base::puzzle::Puzzle;
use crate::base::words;
use crate::report;
use crate::report::leaderboard::{standings, times};
use crate::site::leaderboard::{self, Snapshot};
use crate::site::{self, Site};

#[derive(Args)]
#[command(mut_arg("day", |arg| arg.help("Show each member's times for this day")))]
pub struct Leaderboard {
    /// The number at the end of the leaderboard's address [default: the last one shown]
    #[arg(value_parser = id)]
    pub id: Option<u64>,
    #[command(flatten)]
    pub which: Which,
}

pub fn leaderboard(Leaderboard { id, which }: &Leaderboard) -> Result<Exit> {
    let project = open(&which.scope)?;
    let year = project.year(which.scope.year)?;
    let puzzle = which.day.map(|day| Puzzle { year, day });
    puzzle.map_or(Ok(()), site::ensure_open)?;
    let id = id.map_or_else(leaderboard::remembered_id, Ok)?;
    let (Snapshot { board, fetched_at }, failure) =
        leaderboard::latest(&Site::new(&project)?, year, id)?;
    failure.iter().for_each(report::warning);

    let (subject, table) = match puzzle {
        Some(puzzle) => (puzzle.to_string(), times(&board, puzzle)),
        None => (year.to_string(), standings(&board, year, site::now())),
    };
    let age = words::wait(site::now().saturating_sub(fetched_at));
    let age = style(format!(
        "Fetched {age} ago. The site allows one request in 15 minutes."
    ))
    .dim();
    report::out(format_args!(
        "Leaderboard {id}, {subject}\n\n{table}\n\n{age}"
    ));
    Ok(Exit::Success)
}

fn id(text: &str) -> Result<u64, &'static str> {
    text.parse().or(Err("expected the number at the end of the leaderboard's address, which also starts its join code"))
}
