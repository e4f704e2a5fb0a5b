//! Saying why a day, a solver or a feature was not found.

use super::cargo::Built;
use super::{BuiltDay, Query};
use crate::base::error::{Error, Result};
use crate::base::puzzle::{Day, Puzzle, Year};
use crate::base::{files, words};
use crate::project::Project;

fn in_words(query: &Query) -> String {
    let variant = query.variant.as_ref().map(|name| format!(" named {name}"));
    let part = query.part.map(|part| format!(" for part {part}"));
    variant.into_iter().chain(part).collect()
}

pub fn any_solver(query: &Query) -> Error {
    Error::setup(format!("no day has a solver{}", in_words(query)))
}

pub fn solver(day: &BuiltDay, query: &Query) -> Error {
    let solvers = day.launcher.list.solvers.iter();
    let of_day = solvers.filter(|solver| solver.day == day.puzzle.day);
    let names = of_day.map(|solver| format!("part {} {}", solver.part, solver.variant()));
    Error::setup(format!("{} has no solver{}", day.puzzle, in_words(query)))
        .hint(format!("it has {}", words::commas(names)))
}

pub fn sole_crate(puzzle: Puzzle, holders: &[&Built]) -> Error {
    let places = words::commas(holders.iter().map(|built| files::show(&built.krate.dir)));
    Error::setup(format!("{puzzle} is in more than one crate: {places}"))
        .hint("correct the day in `#[aoc(..)]` or the year in `aoc_lib!` of all but one")
}

pub fn day(project: &Project, year: Year, day: Option<Day>) -> Error {
    let what = day.map_or("day".into(), |day| format!("day {day}"));
    let error = Error::setup(format!("this project has no {what} of {year}"));
    match Puzzle::real(year, day.unwrap_or(Day::FIRST)) {
        Err(no_such_puzzle) => no_such_puzzle,
        Ok(puzzle) if project.crate_with(puzzle).is_some() => {
            error.hint("if a feature holds the day, turn it on with --features")
        }
        Ok(puzzle) => error.hint(format!(
            "`cargo aoc new {}` adds one",
            project.flags_for(puzzle)
        )),
    }
}

/// A feature goes to the crates that have it. One that no crate has is a mistake.
pub fn check_features(project: &Project, features: &[String]) -> Result<()> {
    let packages = || project.crates.iter().map(|krate| &krate.package);
    let is_unknown = |given: &&String| packages().all(|package| package.feature(given).is_none());
    match features.iter().find(is_unknown) {
        Some(unknown) => Err(Error::setup(format!("there is no feature `{unknown}`"))),
        None => Ok(()),
    }
}
