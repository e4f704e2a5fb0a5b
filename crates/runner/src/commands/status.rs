//! `cargo aoc status`.

use clap::Args;
use console::style;

use super::open;
use super::options::Scope;
use crate::base::error::{Exit, Result};
use crate::base::files;
use crate::base::puzzle::Part;
use crate::base::table::{Column, Table};
use crate::site::download;
use crate::store::PuzzleFiles;
use crate::{report, site};

#[derive(Args)]
pub struct Overview {
    #[command(flatten)]
    pub scope: Scope,
    /// First take the year's stars from the site, so that days solved in a browser count
    #[arg(long)]
    pub refresh: bool,
}

pub fn status(Overview { scope, refresh }: &Overview) -> Result<Exit> {
    let project = open(scope)?;
    let year = project.year(scope.year)?;
    if *refresh {
        download::stars(&project, year)?;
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
        let stars = puzzle_files.load_history()?.stars();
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
    report::out(format_args!(
        "{}\n\n{year}: {earned} of {possible} stars",
        table.for_terminal()
    ));
    Ok(Exit::Success)
}
