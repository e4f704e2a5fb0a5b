//! `cargo aoc status`.

use clap::Args;
use console::style;

use super::open;
use super::options::Scope;
use crate::account::progress;
use crate::error::{Exit, Result};
use crate::puzzle::Part;
use crate::report::table::{Column, Table};
use crate::store::PuzzleFiles;
use crate::{files, site, ui};

#[derive(Args)]
pub struct Status {
    #[command(flatten)]
    pub scope: Scope,
    /// First take the year's stars from the site, so that days solved in a browser count
    #[arg(long)]
    pub refresh: bool,
}

pub fn status(Status { scope, refresh }: &Status) -> Result<Exit> {
    let project = open(scope)?;
    let year = project.year(scope.year)?;
    if *refresh {
        progress::refresh(&project, year)?;
    }
    let mut table = Table::new([
        Column::right("Day"),
        Column::left("Code"),
        Column::left("Input"),
        Column::left("Stars"),
    ]);
    let (mut earned, mut possible) = (0, 0);
    let none = || style("-").dim().to_string();
    for puzzle in year.puzzles() {
        let puzzle_files = PuzzleFiles::new(&project, puzzle);
        let stars = progress::stars(&puzzle_files)?;
        (earned, possible) = (earned + stars, possible + Part::BOTH.len());
        table.row([
            puzzle.day.to_string(),
            project
                .crate_with(puzzle)
                .map_or_else(none, |krate| krate.name.clone()),
            match site::ensure_open(puzzle) {
                _ if puzzle_files.has_input() => files::name(&puzzle_files.input).into(),
                Ok(()) => none(),
                Err(_) => style("locked").dim().to_string(),
            },
            if stars == 0 {
                none()
            } else {
                style("*".repeat(stars)).yellow().bold().to_string()
            },
        ]);
    }
    ui::out(format_args!(
        "{}\n\n{year}: {earned} of {possible} stars",
        table.for_terminal()
    ));
    Ok(Exit::Success)
}
